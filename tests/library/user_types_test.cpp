// Users' types that are easy for a template to mistake.

#include <lanewise/lanewise.hpp>

#include <hip/hip_bf16.h>

#include <array>
#include <string>
#include <utility>

#include "properties/support/arrays.hpp"
#include "properties/support/launch.hpp"
#include "tests/library/simulated_test.hpp"

namespace user {

/// x -> scale * x + shift. It can be called with itself, as a prefix source could.
struct affine {
  int scale;
  int shift;

  affine operator()(affine inner) const { return {scale * inner.scale, (scale * inner.shift) + shift}; }
  bool operator==(const affine&) const = default;
};

struct then {
  affine operator()(affine first, affine second) const { return second(first); }
};

// The library has helpers of these names, which these must not replace.
// NOLINTBEGIN(misc-use-internal-linkage): argument-dependent look-up must find them.
template <class Out>
void write(Out, int, const affine&) = delete;
template <class Op, class T>
T combine(Op, const T&, const T&) = delete;
// NOLINTEND(misc-use-internal-linkage)

/// Converts to and from float, as half does, so that the two have no common type.
struct tenths {
  std::int8_t count;

  tenths(float value) : count(static_cast<std::int8_t>(value * 10)) {}  // NOLINT(google-explicit-constructor)
  operator float() const { return static_cast<float>(count) / 10; }     // NOLINT(google-explicit-constructor)
};

}  // namespace user

namespace lanewise::properties {
namespace {

class user_types : public simulated_test {};

INSTANTIATE_TEST_SUITE_P(on, user_types, both_widths(), target_name);

using small = reduce_config<4, 1>;

TEST_P(user_types, functions_beside_the_item_type_are_not_called) {
  simulate({}, [] {
    const device_array<user::affine> maps(std::vector<user::affine>{{2, 1}, {3, 0}});
    const device_array<user::affine> result(1);
    ASSERT_EQ(lanewise::reduce<small>(maps.data(), result.data(), 2, user::then{}), hipSuccess);
    EXPECT_EQ(result.read().front(), (user::affine{6, 3}));
  });
}

TEST_P(user_types, a_sum_with_no_common_type_is_taken_in_the_outputs) {
  simulate({}, [] {
    const device_array<user::tenths> items(std::vector<user::tenths>(3, 12.5F));
    const device_array<float> result(1);
    ASSERT_EQ(lanewise::reduce<small>(items.data(), result.data(), 3), hipSuccess);
    EXPECT_EQ(result.read().front(), 37.5F);
  });
}

struct scan_from_a_callable_item {
  user::affine* output;

  template <class Block>
  void operator()(Block block) const {
    __shared__ scan_scratch<Block, user::affine> scratch;
    output[block.rank()] = exclusive_scan(block, user::affine{2, 0}, user::then{}, scratch, user::affine{1, 5}).item;
  }
};

TEST_P(user_types, a_callable_item_is_an_initial_value) {
  simulate({}, [] {
    const device_array<user::affine> output(2);
    launch<shape<2>>(wave_size(), 1, scan_from_a_callable_item{output.data()});
    EXPECT_EQ(output.read(), (std::vector<user::affine>{{1, 5}, {2, 10}}));
  });
}

TEST_P(user_types, integers_summed_into_floats_are_rounded_once) {
  simulate({}, [] {
    const device_array<int> items(std::vector{1 << 24, 1, 1});
    const device_array<float> sums(3);
    ASSERT_EQ((lanewise::inclusive_scan<scan_config<4, 1>>(items.data(), sums.data(), 3)), hipSuccess);
    EXPECT_EQ(sums.read().back(), 16'777'218.0F);

    // By way of a float, this would become a tie between two bfloat16s, and round down.
    const device_array<int> past_a_tie(std::vector{1 << 30, 1 << 22, 1});
    const device_array<__hip_bfloat16> total(1);
    ASSERT_EQ(lanewise::reduce<small>(past_a_tie.data(), total.data(), 3), hipSuccess);
    EXPECT_EQ(static_cast<float>(total.read().front()), 0x1.02p30F);
  });
}

TEST_P(user_types, the_padding_of_a_pair_is_no_finding) {
  simulate({}, [] {
    using padded = std::pair<char, long>;
    const device_array<long> items(std::vector{5L, 9L, 2L, 4L, 7L, 1L});
    const device_array<std::byte> largest(sizeof(padded));
    const auto pairs = make_transform_iterator(items.data(), [](long value) { return padded{'a', value}; });
    auto* const result = reinterpret_cast<padded*>(largest.data());
    ASSERT_EQ(lanewise::reduce<small>(pairs, result, 6, maximum<padded>{}), hipSuccess);
    long found = 0;
    ASSERT_EQ(hipMemcpy(&found, &result->second, sizeof found, hipMemcpyDeviceToHost), hipSuccess);
    EXPECT_EQ(found, 9);
  });
}

static_assert(item<std::pair<int, std::array<std::pair<char, float>, 2>>>);
static_assert(!item<std::string> && !item<std::pair<int, std::string>> && !item<std::pair<int&, int>>);

struct sort_then_count {
  int* fives;

  template <class Block>
  void operator()(Block block) const {
    __shared__ union {
      sort_scratch<Block, unsigned, 1, std::pair<int, int>> pair_sort;
      sort_scratch<Block, unsigned, 1> sort;
      scan_scratch<Block, user::tenths> scan;
      exchange_scratch<Block, user::tenths, 2> exchange;
      discontinuity_scratch<Block, user::tenths> flags;
      rank_scratch<Block, 4> rank;
      reduce_scratch<Block, int> reduce;
      ticket_scratch ticket;
    } shared;
    const auto sorted = radix_sort(block, item_array<unsigned, 1>(block.rank() % 8), shared.sort);
    block.sync();
    const int total = lanewise::reduce(block, sorted[0] == 5 ? 1 : 0, plus<int>{}, shared.reduce);
    if (block.rank() == 0) *fives = total;
  }
};

TEST_P(user_types, scratch_sits_in_a_plain_union) {
  simulate({}, [] {
    const device_array<int> fives(1);
    launch<shape<128>>(wave_size(), 1, sort_then_count{fives.data()});
    EXPECT_EQ(fives.read().front(), 16);
  });
}

constexpr tuple<long, int> widened = lanewise::make_tuple(1, 2);
static_assert(get<0>(widened) == 1 && get<1>(widened) == 2);

// A sort of wide values shrinks its block, which must stay a whole number of waves.
static_assert(detail::fitted<detail::tile_sort_kernel, detail::array_ends<int, std::array<char, 512>>, target::gfx90a,
                             detail::tuning{.threads = 384, .items = 4}>()
                  .threads == 64);

}  // namespace
}  // namespace lanewise::properties
