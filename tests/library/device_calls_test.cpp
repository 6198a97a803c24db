// The promises of the device-level calls that are not about their results.

#include <lanewise/lanewise.hpp>

#include <gmock/gmock.h>

#include <string>

#include "properties/support/arrays.hpp"
#include "tests/library/simulated_test.hpp"

namespace lanewise::properties {
namespace {

class device_calls : public simulated_test {};

INSTANTIATE_TEST_SUITE_P(on, device_calls, both_widths(), target_name);

using two_tiles_a_launch = scan_config<8, 2, block_load_method::default_method, block_store_method::default_method,
                                       block_scan_algorithm::default_algorithm, 32>;

TEST_P(device_calls, debug_synchronous_prints_each_kernels_name_grid_and_time) {
  simulate({}, [] {
    const device_array<int> items(std::vector(40, 1));
    testing::internal::CaptureStdout();
    const hipError_t error =
        lanewise::inclusive_scan<two_tiles_a_launch>(items.data(), items.data(), 40, {}, nullptr, true);
    EXPECT_THAT(testing::internal::GetCapturedStdout(),
                testing::MatchesRegex("(lanewise: clear, .* ms\n)?"
                                      "lanewise: scan, 2 blocks of 8 threads, [0-9.]+ ms\n"
                                      "lanewise: scan, 1 blocks? of 8 threads, [0-9.]+ ms\n"));
    EXPECT_EQ(error, hipSuccess);
    EXPECT_EQ(items.read().back(), 40);
  });
}

TEST_P(device_calls, a_scope_counts_look_backs_and_split_grids) {
  const sim::scope run({.target = GetParam(), .resident = 1, .checks = false});
  const device_array<int> items(std::vector(40, 1));
  EXPECT_EQ(lanewise::inclusive_scan<two_tiles_a_launch>(items.data(), items.data(), 40), hipSuccess);
  EXPECT_EQ(run.protocol(), (sim::protocol_counts{.look_backs = 2, .deepest_look_back = 1, .split_grids = 1}));
}

TEST_P(device_calls, the_other_spellings_do_as_their_names_say) {
  simulate({}, [] {
    using tiles = tile_config<8, 2>;
    const device_array<int> keys(std::vector{7, 7, 2, 2, 2});
    const device_array<int> items(std::vector{1, 2, 4, 8, 16});
    const device_array<int> out(std::vector(5, 0));
    const device_array<int> runs(1);
    EXPECT_EQ(lanewise::deterministic_inclusive_scan_by_key<tiles>(keys.data(), items.data(), out.data(), 5),
              hipSuccess);
    EXPECT_EQ(out.read(), (std::vector{1, 3, 4, 12, 28}));
    EXPECT_EQ(lanewise::deterministic_reduce_by_key<tiles>(keys.data(), items.data(), 5, keys.data(), out.data(),
                                                           runs.data()),
              hipSuccess);
    EXPECT_EQ(runs.read().front(), 2);
    EXPECT_EQ(out.read(), (std::vector{3, 28, 4, 12, 28}));
    EXPECT_EQ(lanewise::adjacent_difference_right_inplace<tiles>(items.data(), 5), hipSuccess);
    EXPECT_EQ(items.read(), (std::vector{-1, -2, -4, -8, 16}));
  });
}

TEST_P(device_calls, print_nothing_unasked) {
  simulate({}, [] {
    const device_array<int> items(std::vector(40, 1));
    testing::internal::CaptureStdout();
    const hipError_t error = lanewise::inclusive_scan<two_tiles_a_launch>(items.data(), items.data(), 40);
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
    EXPECT_EQ(error, hipSuccess);
  });
}

TEST_P(device_calls, debug_synchronous_returns_a_kernels_own_failure) {
  const sim::scope checks({.target = GetParam()});
  const device_array<int> too_short(std::vector(8, 1));
  EXPECT_NE(lanewise::inclusive_scan<two_tiles_a_launch>(too_short.data(), too_short.data(), 9, {}, nullptr, true),
            hipSuccess);
  ASSERT_EQ(checks.findings().size(), 1U);
  EXPECT_EQ(checks.findings().front().kind, sim::finding_kind::out_of_bounds);
}

TEST_P(device_calls, a_short_form_returns_a_failure_to_allocate) {
  const sim::scope checks({.target = GetParam(), .device_memory = 1U << 20U});
  EXPECT_EQ(lanewise::inclusive_scan<two_tiles_a_launch>(make_constant_iterator(1), make_discard_iterator(), 1U << 24U),
            hipErrorOutOfMemory);
}

TEST_P(device_calls, scratch_is_under_one_percent_of_a_large_input) {
  simulate({}, [] {
    constexpr std::size_t size = std::size_t{1} << 28U;
    std::uint8_t* const narrowest = nullptr;
    std::size_t bytes = 0;
    ASSERT_EQ(lanewise::inclusive_scan(nullptr, bytes, narrowest, narrowest, size), hipSuccess);
    EXPECT_LT(bytes, size / 100);
    ASSERT_EQ(lanewise::reduce(nullptr, bytes, narrowest, narrowest, size), hipSuccess);
    EXPECT_LT(bytes, size / 100);
    ASSERT_EQ(lanewise::unique(nullptr, bytes, narrowest, narrowest, make_discard_iterator(), size), hipSuccess);
    EXPECT_LT(bytes, size / 100);
  });
}

TEST_P(device_calls, a_tuned_row_applies_to_its_own_table_target_and_item_size) {
  using config = tuned_config<tuned_row<tables::scan, tuning_row{target::gfx90a, 4, {.threads = 64, .items = 2}}>,
                              tuned_row<tables::scan, tuning_row{target::gfx90a, 8, {.threads = 128, .items = 2}}>,
                              tuned_row<tables::reduce, tuning_row{target::gfx1030, 4, {.threads = 32, .items = 2}}>>;
  simulate({}, [] {
    const device_array<int> items(std::vector(40, 1));
    testing::internal::CaptureStdout();
    const hipError_t error = lanewise::inclusive_scan<config>(items.data(), items.data(), 40, {}, nullptr, true);
    EXPECT_THAT(testing::internal::GetCapturedStdout(),
                testing::HasSubstr(GetParam() == target::gfx90a ? "of 64 threads" : "of 256 threads"));
    EXPECT_EQ(error, hipSuccess);
    EXPECT_EQ(items.read().back(), 40);
  });
}

static_assert(!scan_configuration<reduce_config<4, 1>> && reduce_configuration<tuned_config<>>);

}  // namespace
}  // namespace lanewise::properties
