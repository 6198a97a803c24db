// The shipping protocols, under every start order, interleaving and stale read. A tile has two threads, which is all
// that a window of two needs.

#include <lanewise/device/radix_sort.hpp>
#include <lanewise/device/scan.hpp>
#include <lanewise/device/select.hpp>
#include <lanewise/sim/explore.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <vector>

#include "oracle/scan.hpp"
#include "oracle/select.hpp"
#include "properties/support/arrays.hpp"
#include "tests/library/simulated_test.hpp"

namespace lanewise::properties {
namespace {

using std::uint32_t;

constexpr unsigned tile = 2;
constexpr unsigned window = 2;
constexpr auto direct = block_load_method::block_load_direct;
constexpr auto any_scan = block_scan_algorithm::default_algorithm;
constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

/// Digits to append, so that the result spells out the order of its operands.
template <std::size_t Words>
struct digits {
  uint32_t of[Words];

  friend bool operator==(const digits&, const digits&) = default;
};

struct append {
  template <std::size_t Words>
  digits<Words> operator()(digits<Words> left, const digits<Words>& right) const {
    for (std::size_t word = 0; word < Words; ++word) {
      for (uint32_t rest = right.of[word]; rest != 0; rest /= 10) left.of[word] *= 10;
      left.of[word] += right.of[word];
    }
    return left;
  }
};

sim::protocol_counts expect_complete(const std::function<bool()>& gives_right_result) {
  sim::protocol_counts most;
  const auto test = [&](const sim::scope& run) {
    const bool right = gives_right_result();
    most.deepest_look_back = std::max(most.deepest_look_back, run.protocol().deepest_look_back);
    most.empty_polls += run.protocol().empty_polls;
    return right;
  };
  const sim::exploration search = sim::explore({.strict = true}, test, {.max_executions = 10'000'000});
  std::printf("%lu executions\n", search.executions);
  EXPECT_TRUE(search.complete) << search.reason << ": " << search.replay;
  for (const sim::finding& found : search.findings) ADD_FAILURE() << name(found.kind) << ": " << found.message;
  EXPECT_GT(most.empty_polls, 0);
  return most;
}

class long_search : public testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("LANEWISE_LONG_SEARCHES") == nullptr) GTEST_SKIP() << "set LANEWISE_LONG_SEARCHES to run this";
  }
};

template <std::size_t Words, bool Grouped = false>
void explore_scan(unsigned tiles) {
  using config = scan_config<tile, 1, direct, block_store_method::block_store_direct, any_scan, no_limit, window>;
  std::vector<digits<Words>> items(tiles * tile);
  for (uint32_t index = 0; index < items.size(); ++index) std::ranges::fill(items[index].of, index + 1);
  const auto expected = oracle::inclusive_scan(items, append{});
  const sim::protocol_counts reached = expect_complete([&] {
    const device_array<digits<Words>> data(items);
    call_with_scratch([&](void* scratch, std::size_t& bytes, hipStream_t stream) {
      // The public call would group every type that is no integer.
      using T = digits<Words>;
      using job = detail::scan_job<Grouped, T, T*, T*, no_prefix, append, detail::scan_kind::inclusive>;
      return detail::dispatch<config>(job{data.data(), data.data(), {}, {}, items.size()},
                                      {scratch, bytes, stream, false});
    });
    return data.read() == expected;
  });
  EXPECT_EQ(reached.deepest_look_back, tiles - 1);
}

TEST(every_interleaving, packed_look_back_on_3_tiles) { explore_scan<1>(3); }
TEST(every_interleaving, packed_look_back_of_two_words_on_2_tiles) { explore_scan<2>(2); }
TEST(every_interleaving, wide_look_back_on_3_tiles) { explore_scan<5>(3); }
TEST(every_interleaving, grouped_look_back_on_3_tiles) { explore_scan<1, true>(3); }
TEST_F(long_search, packed_look_back_on_4_tiles) { explore_scan<1>(4); }
TEST_F(long_search, packed_look_back_of_two_words_on_3_tiles) { explore_scan<2>(3); }
TEST_F(long_search, wide_look_back_on_4_tiles) { explore_scan<5>(4); }

TEST(every_interleaving, select_in_place_on_3_tiles) {
  using config = select_config<tile, 1, direct, direct, direct, any_scan, no_limit, window>;
  // The last tile writes over both of the others.
  const std::vector<uint32_t> items{2, 4, 6, 1, 3, 5};
  const auto odd = [](uint32_t item) { return item % 2 == 1; };
  const std::vector<uint32_t> expected = oracle::select(items, oracle::flags_of(items, odd));
  expect_complete([&] {
    const device_array<uint32_t> data(items);
    const device_array<std::size_t> count(1);
    call_with_scratch([&](void* scratch, std::size_t& bytes, hipStream_t stream) {
      return lanewise::select<config>(scratch, bytes, data.data(), data.data(), count.data(), items.size(), odd,
                                      stream);
    });
    return count.read()[0] == expected.size() && std::equal(expected.begin(), expected.end(), data.read().begin());
  });
}

void explore_onesweep(const std::vector<uint32_t>& keys, const std::vector<uint32_t>& expected) {
  using config =
      radix_sort_config<tile, 1, 1, block_radix_rank_algorithm::basic, radix_sort_path::onesweep, no_limit, window>;
  expect_complete([&] {
    const device_array<uint32_t> input(keys);
    const device_array<uint32_t> output(keys.size());
    call_with_scratch([&](void* scratch, std::size_t& bytes, hipStream_t stream) {
      return radix_sort_keys<config>(scratch, bytes, input.data(), output.data(), keys.size(), 0, 1, stream);
    });
    return output.read() == expected;
  });
}

TEST(every_interleaving, onesweep_pass_of_one_bit_on_2_tiles) { explore_onesweep({11, 20, 31, 41}, {20, 11, 31, 41}); }

TEST_F(long_search, onesweep_pass_of_one_bit_on_3_tiles) {
  explore_onesweep({11, 20, 31, 41, 50, 61}, {20, 50, 11, 31, 41, 61});
}

}  // namespace
}  // namespace lanewise::properties
