// Faults that shipped in other libraries' scans. Those that need a GPU are the properties under large/.

#include <lanewise/lanewise.hpp>

#include <numeric>

#include "properties/device/scan_call.hpp"
#include "properties/support/launch.hpp"
#include "tests/library/simulated_test.hpp"

namespace lanewise::properties {
namespace {

class known_scan_fault : public simulated_test {
 protected:
  /// Scans `size` checked items in place, and compares with the oracle.
  template <class Call, class Algebra, class Config>
  static void scan_in_place(std::size_t size, std::size_t scratch_offset = 0) {
    const sequence<Algebra> data(1);
    const device_array<item_of<Algebra>> items(data.items(1, size));
    const sequence_arguments<Algebra> given{items.data(), items.data(), data.at(0), nullptr, size, data.op()};
    call_with_scratch([&](void* scratch, std::size_t& bytes,
                          hipStream_t stream) { return Call::template call<Config>(given, stream, scratch, bytes); },
                      scratch_offset);
    data.check_operands();
    expect_items("output", Call::expected(data, size), items.read());
  }
};

INSTANTIATE_TEST_SUITE_P(on, known_scan_fault, both_widths(), target_name);

using inclusive = scan_call<initial_value::none, false>;
using exclusive = scan_call<initial_value::given, false>;
using deterministic = scan_call<initial_value::none, true>;

constexpr std::size_t tile = 16;
using one_launch = small_scan<8, 2, 1000 * tile, 4>;
using three_tiles_a_launch = small_scan<8, 2, 3 * tile, 4>;

TEST_P(known_scan_fault, exclusive_scan_in_place_carries_across_launches) {
  simulate({}, [] { scan_in_place<exclusive, checked<8>, three_tiles_a_launch>(10 * tile + 1); });
}

TEST_P(known_scan_fault, look_back_finishes_with_one_resident_block_and_the_last_started_first) {
  simulate({.schedule = sim::schedule::reverse, .resident = 1}, [] {
    scan_in_place<inclusive, checked<8>, one_launch>(20 * tile);
    scan_in_place<deterministic, checked<8>, one_launch>(20 * tile);
  });
}

/// A value that was read without acquiring its flag would be a global-race.
TEST_P(known_scan_fault, many_tiles_of_a_type_too_wide_to_share_a_word_with_its_flag) {
  for (const sim::schedule order : {sim::schedule::random, sim::schedule::pct, sim::schedule::stall}) {
    simulate({.schedule = order, .seed = 1, .resident = 16}, [] {
      scan_in_place<inclusive, checked<8>, one_launch>(60 * tile);
      scan_in_place<inclusive, checked<68>, one_launch>(60 * tile);
    });
  }
}

TEST_P(known_scan_fault, narrow_items_sum_in_the_outputs_type) {
  simulate({}, [] {
    const device_array<std::uint8_t> ones(std::vector<std::uint8_t>(260, 1));
    const device_array<std::uint64_t> sums(260);
    ASSERT_EQ(lanewise::inclusive_scan(ones.data(), sums.data(), 260), hipSuccess);
    std::vector<std::uint64_t> expected(260);
    std::iota(expected.begin(), expected.end(), 1);
    EXPECT_EQ(sums.read(), expected);
  });
}

TEST_P(known_scan_fault, narrow_items_sum_in_the_operators_type) {
  simulate({}, [] {
    const device_array<std::int16_t> items(std::vector<std::int16_t>{30000, 30000});
    const device_array<int> sums(2);
    ASSERT_EQ(lanewise::inclusive_scan<one_launch>(items.data(), sums.data(), 2, plus<int>{}), hipSuccess);
    EXPECT_EQ(sums.read(), (std::vector{30000, 60000}));
  });
}

TEST_P(known_scan_fault, the_operator_sees_neither_poisoned_scratch_nor_a_partial_tiles_padding) {
  simulate({.schedule = sim::schedule::random}, [] {
    for (std::size_t last = 1; last < tile; ++last) scan_in_place<inclusive, checked<8>, one_launch>(3 * tile + last);
  });
}

struct counting_sum {
  unsigned* calls;

  LANEWISE_DEVICE unsigned operator()(unsigned left, unsigned right) const {
    atomic_add<memory_order::relaxed, memory_scope::device>(calls, 1);
    return left + right;
  }
};

TEST_P(known_scan_fault, warp_reduce_of_one_valid_lane_never_calls_the_operator) {
  simulate({}, [] {
    const device_flag called;
    const device_array<unsigned> totals(64);
    launch<shape<64>>(wave_size(), 1, [op = counting_sum{called.data()}, out = totals.data()](auto block) {
      out[block.rank()] = lanewise::reduce(block.wave(), 42 + block.wave().rank(), op, valid_items{1});
    });
    EXPECT_FALSE(called.is_set());
    EXPECT_EQ(totals.read(), std::vector<unsigned>(64, 42));
  });
}

TEST_P(known_scan_fault, exclusive_block_scan_with_a_prefix_source_has_no_unwritten_operand_in_thread_0) {
  simulate({}, [] {
    using item = item_of<checked<8>>;
    constexpr unsigned threads = 96;
    const sequence<checked<8>> data(1);
    const device_array<item> input(data.items(0, threads + 1));
    const device_array<item> output(threads);
    launch<shape<threads>>(wave_size(), 1, [op = data.op(), in = input.data(), out = output.data()](auto block) {
      __shared__ scan_scratch<decltype(block), item> scratch;
      const auto source = [&](const item& /*total*/) { return in[0]; };
      out[block.rank()] = lanewise::exclusive_scan(block, in[block.rank() + 1], op, scratch, source).item;
    });
    data.check_operands();
    expect_items("output", data.exclusive(1, threads), output.read());
  });
}

TEST_P(known_scan_fault, every_call_succeeds_on_no_items) {
  simulate({}, [] {
    const int* const none = nullptr;
    const device_array<int> untouched(1);
    const device_array<int> reduced(1);
    int* const out = untouched.data();
    using reduce_tiles = reduce_config<8, 2>;
    EXPECT_EQ(lanewise::inclusive_scan<one_launch>(none, out, 0), hipSuccess);
    EXPECT_EQ(lanewise::exclusive_scan<one_launch>(none, out, 5, 0), hipSuccess);
    EXPECT_EQ(lanewise::deterministic_inclusive_scan<one_launch>(none, out, 0), hipSuccess);
    EXPECT_EQ(lanewise::deterministic_exclusive_scan<one_launch>(none, out, 5, 0), hipSuccess);
    EXPECT_EQ(lanewise::transform(none, out, 0, [](int value) { return value; }), hipSuccess);
    EXPECT_EQ(lanewise::reduce<reduce_tiles>(none, out, std::size_t{0}), hipSuccess);
    EXPECT_EQ(lanewise::reduce<reduce_tiles>(none, reduced.data(), 5, 0), hipSuccess);
    EXPECT_EQ(untouched.read().front(), detail::poison<int>());
    EXPECT_EQ(reduced.read().front(), 5);
  });
}

TEST_P(known_scan_fault, scratch_of_exactly_the_size_asked_for_is_enough_at_any_alignment) {
  simulate({}, [] {
    for (std::size_t offset = 0; offset <= 32; ++offset)
      scan_in_place<inclusive, checked<68>, one_launch>(3 * tile, offset);
  });
}

TEST_P(known_scan_fault, an_item_needs_no_default_constructor) {
  static_assert(!std::is_default_constructible_v<item_of<checked<68>>>);
  simulate({}, [] { scan_in_place<inclusive, checked<68>, one_launch>(5 * tile + 3); });
}

/// 128 items of 512 bytes are all 64 KiB, which leaves no room for the rest of the kernel's scratch.
TEST_P(known_scan_fault, an_item_whose_tile_just_fills_shared_memory) {
  using filling =
      scan_config<64, 2, block_load_method::block_load_transpose, block_store_method::block_store_transpose>;
  simulate({}, [] { scan_in_place<inclusive, checked<512>, filling>(300); });
}

TEST_P(known_scan_fault, deterministic_scan_of_doubles_has_the_same_bits_under_two_schedules) {
  constexpr std::size_t size = 250'000;
  std::vector<std::vector<double>> runs;
  for (const sim::schedule order : {sim::schedule::in_order, sim::schedule::random, sim::schedule::stall}) {
    simulate({.schedule = order, .seed = 1, .resident = 16}, [&] {
      const device_array<double> items(std::vector(size, 0.1));
      ASSERT_EQ(lanewise::deterministic_inclusive_scan(items.data(), items.data(), size), hipSuccess);
      runs.push_back(items.read());
    });
  }
  ASSERT_EQ(runs.size(), 3U);
  EXPECT_NEAR(runs[0].back(), 25'000, 1e-6);
  EXPECT_TRUE(runs[1] == runs[0]);
  EXPECT_TRUE(runs[2] == runs[0]);
}

}  // namespace
}  // namespace lanewise::properties
