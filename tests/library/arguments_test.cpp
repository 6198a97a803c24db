// Arguments that once lost data in silence: overlaps, narrow counts and impossible sizes.

#include <lanewise/lanewise.hpp>

#include <gmock/gmock.h>

#include <iterator>
#include <numeric>
#include <span>

#include "properties/support/arrays.hpp"
#include "tests/library/simulated_test.hpp"

namespace lanewise::properties {
namespace {

class arguments : public simulated_test {};

INSTANTIATE_TEST_SUITE_P(on, arguments, both_widths(), target_name);

using ints = std::vector<int>;
using scan_tiles = scan_config<4, 1>;
using select_tiles = select_config<4, 1>;
using transform_tiles = transform_config<4, 1>;

ints counted(std::size_t size) {
  ints items(size);
  std::iota(items.begin(), items.end(), 0);
  return items;
}

struct below {
  int limit;
  bool operator()(int value) const { return value < limit; }
};

struct twice {
  int operator()(int value) const { return 2 * value; }
};

TEST_P(arguments, a_partition_in_place_is_refused_at_every_size) {
  simulate({}, [] {
    for (const std::size_t size : {1U, 1000U, 10'000U}) {
      const device_array<int> items(counted(size));
      const device_array<std::size_t> count(1);
      EXPECT_EQ(lanewise::partition<select_tiles>(items.data(), items.data(), count.data(), size, below{5}),
                hipErrorInvalidValue);
      EXPECT_EQ(items.read(), counted(size));
      EXPECT_EQ(count.read().front(), detail::poison<std::size_t>());
    }
  });
}

TEST_P(arguments, a_scan_onto_its_input_shifted_by_one_is_refused) {
  simulate({}, [] {
    const device_array<int> items(counted(101));
    EXPECT_EQ(lanewise::inclusive_scan<scan_tiles>(items.data(), items.data() + 1, 100), hipErrorInvalidValue);
    EXPECT_EQ(lanewise::inclusive_scan<scan_tiles>(items.data() + 1, items.data(), 100), hipErrorInvalidValue);
    EXPECT_EQ(items.read(), counted(101));
  });
}

TEST_P(arguments, an_overlap_is_seen_through_iterators) {
  simulate({}, [] {
    const device_array<int> items(counted(20));
    int* const first = items.data();
    const auto refused = [&](auto input) {
      return lanewise::transform<transform_tiles>(input, first, 10, twice{}) == hipErrorInvalidValue;
    };
    EXPECT_TRUE(refused(lanewise::make_reverse_iterator(first + 10)));
    EXPECT_TRUE(refused(std::make_reverse_iterator(first + 19)));
    EXPECT_TRUE(refused(lanewise::make_transform_iterator(first + 9, twice{})));
    EXPECT_TRUE(refused(std::span(first + 1, 10).begin()));
    EXPECT_EQ(lanewise::transform<transform_tiles>(first + 10, first + 1, first, 9, plus<int>{}), hipErrorInvalidValue);
    EXPECT_EQ(lanewise::exclusive_scan<scan_tiles>(first + 10, first, future_value(first + 9), 10),
              hipErrorInvalidValue);
    EXPECT_EQ(items.read(), counted(20));

    EXPECT_FALSE(refused(std::make_reverse_iterator(first + 20)));
    EXPECT_EQ(items.read().front(), 38);
  });
}

TEST_P(arguments, an_output_of_another_width_cannot_replace_its_input) {
  simulate({}, [] {
    const device_array<int> items(counted(20));
    EXPECT_EQ(lanewise::transform<transform_tiles>(items.data(), reinterpret_cast<short*>(items.data()), 20, twice{}),
              hipErrorInvalidValue);
  });
}

TEST_P(arguments, a_null_array_is_refused_unless_it_stays_empty) {
  simulate({}, [] {
    const device_array<int> items(counted(10));
    const device_array<std::size_t> count(1);
    int* const nothing = nullptr;
    EXPECT_EQ(lanewise::inclusive_scan<scan_tiles>(nothing, items.data(), 10), hipErrorInvalidValue);
    EXPECT_EQ(lanewise::inclusive_scan<scan_tiles>(nothing, nothing, 0), hipSuccess);
    EXPECT_EQ(lanewise::select<select_tiles>(items.data(), nothing, count.data(), 10, below{1}), hipErrorInvalidValue);
    EXPECT_EQ(lanewise::select<select_tiles>(items.data(), nothing, count.data(), 10, below{0}), hipSuccess);
    EXPECT_EQ(count.read().front(), 0U);
  });
}

TEST_P(arguments, outputs_that_lie_side_by_side_work_whatever_their_lengths) {
  simulate({.schedule = sim::schedule::reverse}, [] {
    const device_array<int> items(counted(20));
    const device_array<std::size_t> count(1);
    for (int kept = 0; kept <= 20; ++kept) {
      const device_array<int> both(20);
      ASSERT_EQ(lanewise::partition_two_way<select_tiles>(items.data(), both.data(), both.data() + kept, count.data(),
                                                          20, below{kept}),
                hipSuccess);
      EXPECT_EQ(both.read(), counted(20));
    }
  });
}

TEST_P(arguments, outputs_that_grow_towards_each_other_must_not_meet) {
  simulate({}, [] {
    const device_array<int> items(counted(6));
    const device_array<std::size_t> count(1);
    const auto split_into = [&](const device_array<int>& both, std::size_t size) {
      return lanewise::partition_two_way<select_tiles>(
          items.data(), both.data(), lanewise::make_reverse_iterator(both.data() + size), count.data(), 6, below{2});
    };
    const device_array<int> both(6);
    EXPECT_EQ(split_into(both, 5), hipErrorInvalidValue);
    EXPECT_EQ(both.read(), ints(6, detail::poison<int>()));
    EXPECT_EQ(split_into(both, 6), hipSuccess);
    EXPECT_EQ(both.read(), (ints{0, 1, 5, 4, 3, 2}));
  });
}

TEST_P(arguments, one_array_for_both_outputs_is_refused_also_under_capture) {
  simulate({}, [] {
    const device_array<int> items(counted(20));
    const device_array<int> both(20);
    const device_array<std::size_t> count(1);
    const auto call = [&](hipStream_t stream) {
      return lanewise::partition_two_way<select_tiles>(items.data(), both.data(), both.data(), count.data(), 20,
                                                       below{7}, stream);
    };
    EXPECT_EQ(call(nullptr), hipErrorInvalidValue);
    captured_graph([&](hipStream_t stream) {
      return call(stream) == hipErrorInvalidValue ? hipSuccess : hipErrorUnknown;
    }).replay();
    EXPECT_EQ(both.read(), ints(20, detail::poison<int>()));
    EXPECT_EQ(count.read().front(), detail::poison<std::size_t>());
  });
}

void expect_stopped(const sim::scope& checks, const char* why) {
  EXPECT_EQ(hipDeviceSynchronize(), hipErrorLaunchFailure);
  ASSERT_EQ(checks.findings().size(), 1U);
  EXPECT_EQ(checks.findings().front().kind, sim::finding_kind::bad_launch);
  EXPECT_THAT(checks.findings().front().message, testing::HasSubstr(why));
}

TEST_P(arguments, an_output_that_runs_into_another_stops_the_kernel) {
  const sim::scope checks({.target = GetParam()});
  const device_array<int> items(counted(20));
  const device_array<int> both(23);
  const device_array<std::size_t> count(1);
  static_cast<void>(lanewise::partition_two_way<select_tiles>(items.data(), both.data(), both.data() + 3, count.data(),
                                                              20, below{4}));
  expect_stopped(checks, "runs into another array of the same call");
}

TEST_P(arguments, a_segment_that_runs_into_the_output_or_lies_in_no_array_stops_the_kernel) {
  // Few segments and many are checked by different kernels.
  for (const unsigned segments : {1U, 30U}) {
    for (const bool is_null : {false, true}) {
      const sim::scope checks({.target = GetParam()});
      const device_array<int> items(counted(50));
      std::vector<int> bounds(segments + 1, 20);
      bounds.front() = 0;
      const device_array<int> offsets(bounds);
      static_cast<void>(lanewise::segmented_reduce<tile_config<8, 2, 100, 1, 2>>(
          is_null ? nullptr : items.data(), items.data() + 10, segments, offsets.data(), offsets.data() + 1));
      expect_stopped(checks, "lies in a null array, or runs into another array");
    }
  }
}

TEST_P(arguments, a_segment_of_a_widely_strided_column_that_runs_into_the_offsets_stops_the_kernel) {
  constexpr std::size_t stride = 20'000;
  const sim::scope checks({.target = GetParam()});
  std::vector<int> matrix(4 * stride);
  matrix[(2 * stride) + 1] = 4;
  const device_array<int> items(counted(4));
  const device_array<int> all(matrix);
  const int* const offsets = all.data() + (2 * stride);
  static_cast<void>(lanewise::segmented_inclusive_scan<tile_config<8, 2, 100, 1, 2>>(
      items.data(), lanewise::make_strided_iterator(all.data(), stride), 1, offsets, offsets + 1));
  expect_stopped(checks, "runs into another array");
}

TEST_P(arguments, a_segment_outside_its_array_stops_the_kernel) {
  const sim::scope checks({.target = GetParam()});
  const device_array<int> items(counted(20));
  const device_array<int> best(2);
  const device_array<int> offsets(std::vector{15, 21});
  static_cast<void>(lanewise::segmented_topk<tile_config<8, 2>>(items.data(), best.data(), 20, 2, 1, offsets.data(),
                                                                offsets.data() + 1));
  expect_stopped(checks, "a segment lies outside its array");
}

struct third {
  int operator()(int value) const { return value / 3; }
};

TEST_P(arguments, values_can_be_sorted_in_place_by_keys_computed_from_them) {
  simulate({.schedule = sim::schedule::reverse}, [] {
    using tiles = radix_sort_config<4, 1, 2, block_radix_rank_algorithm::basic, radix_sort_path::onesweep>;
    const ints given{9, 3, 10, 0, 4, 6, 1, 7, 5};
    const ints sorted{0, 1, 3, 4, 5, 6, 7, 9, 10};
    for (const unsigned end_bit : {4U, 6U}) {
      const device_array<int> values(given);
      const device_array<int> other(given.size());
      const auto thirds = make_transform_iterator(values.data(), third{});
      ASSERT_EQ(radix_sort_pairs<tiles>(thirds, other.data(), values.data(), values.data(), 9, 0, end_bit), hipSuccess);
      EXPECT_EQ(values.read(), sorted);

      for (const bool keys_in_place : {false, true}) {
        const device_array<int> both(given);
        ASSERT_EQ(radix_sort_pairs<tiles>(both.data(), (keys_in_place ? both : other).data(), both.data(),
                                          (keys_in_place ? other : both).data(), 9, 0, end_bit),
                  hipSuccess);
        EXPECT_EQ(both.read(), sorted);
        EXPECT_EQ(other.read(), sorted);
      }
      EXPECT_EQ(radix_sort_pairs<tiles>(values.data(), other.data(), other.data(), values.data(), 9),
                hipErrorInvalidValue);
    }
  });
}

TEST_P(arguments, values_can_be_made_unique_in_place_by_keys_computed_from_them) {
  simulate({.schedule = sim::schedule::random, .seed = 1, .resident = 8}, [] {
    // The first tiles keep everything, so each would store onto the key that the next one reads.
    const device_array<int> values(ints{0, 3, 6, 9, 12, 15, 18, 21, 24, 25, 26, 27});
    const device_array<std::size_t> count(1);
    ASSERT_EQ(unique_by_key<select_tiles>(make_transform_iterator(values.data(), third{}), values.data(),
                                          discard_iterator(), values.data(), count.data(), 12),
              hipSuccess);
    EXPECT_EQ(count.read().front(), 10U);
    EXPECT_EQ(values.read(), (ints{0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 26, 27}));
  });
}

struct wrapped_pointer {
  using value_type = int;
  using difference_type = std::ptrdiff_t;
  using reference = int&;
  using pointer = int*;
  using iterator_category = std::random_access_iterator_tag;

  int* address;

  int& operator[](std::ptrdiff_t offset) const { return address[offset]; }
  wrapped_pointer operator+(std::ptrdiff_t offset) const { return {address + offset}; }
  wrapped_pointer& operator+=(std::ptrdiff_t offset) { return *this = *this + offset; }
};

TEST_P(arguments, a_partition_in_place_is_refused_through_a_users_iterator) {
  simulate({}, [] {
    const device_array<int> items(counted(20));
    const auto split = [&](int* output) {
      return lanewise::partition<select_tiles>(wrapped_pointer{items.data()}, wrapped_pointer{output},
                                               discard_iterator(), 10, below{3});
    };
    EXPECT_EQ(split(items.data()), hipErrorInvalidValue);
    EXPECT_EQ(items.read(), counted(20));
    EXPECT_EQ(split(items.data() + 10), hipSuccess);
    EXPECT_EQ(items.read().back(), 3);
  });
}

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): hiding them is its purpose.
struct unsteppable_pointer : wrapped_pointer {
  unsteppable_pointer operator+(std::ptrdiff_t offset) const { return {{address + offset}}; }
  void operator+=(std::ptrdiff_t) = delete;
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

TEST_P(arguments, find_end_needs_only_an_iterators_subscript_and_sum) {
  simulate({}, [] {
    const device_array<int> items(ints{0, 1, 2, 0, 1, 2, 0});
    const device_array<int> found(1);
    const unsteppable_pointer first{{items.data()}};
    EXPECT_EQ(lanewise::find_end(first, first + 1, found.data(), 7, 2), hipSuccess);
    EXPECT_EQ(found.read(), ints{4});
  });
}

template <class Count>
bool counts_to(std::size_t size) {
  std::size_t bytes = 0;
  int* const items = nullptr;
  return lanewise::select<select_tiles>(nullptr, bytes, items, items, static_cast<Count*>(nullptr), size, below{0}) ==
         hipSuccess;
}

TEST_P(arguments, a_count_must_hold_the_size) {
  simulate({}, [] {
    EXPECT_TRUE(counts_to<unsigned short>(65'535));
    EXPECT_FALSE(counts_to<unsigned short>(65'536));
    EXPECT_TRUE(counts_to<int>(INT32_MAX));
    EXPECT_FALSE(counts_to<int>(std::size_t{INT32_MAX} + 1));
    EXPECT_TRUE(counts_to<float>(1U << 24U));
    EXPECT_FALSE(counts_to<float>((1U << 24U) + 1));
  });
}

TEST_P(arguments, a_size_must_be_within_reach_of_the_iterators) {
  simulate({}, [] {
    const device_array<int> items(1);
    EXPECT_EQ(lanewise::transform<transform_tiles>(items.data(), items.data(), std::size_t{0} - 1, twice{}),
              hipErrorInvalidValue);
    const counting_iterator<int, std::int8_t> narrow(0);
    EXPECT_EQ(lanewise::transform<transform_tiles>(narrow, discard_iterator(), 127, twice{}), hipSuccess);
    EXPECT_EQ(lanewise::transform<transform_tiles>(narrow, discard_iterator(), 128, twice{}), hipErrorInvalidValue);
    EXPECT_EQ(lanewise::transform<transform_tiles>(counting_iterator<int>(0), discard_iterator(), std::size_t{4} << 32U,
                                                   twice{}),
              hipErrorInvalidValue);
  });
}

TEST_P(arguments, a_segmented_sort_of_a_double_buffer_keeps_the_items_between_segments) {
  simulate({}, [] {
    const device_array<int> current(ints{9, 3, 2, 8, 7});
    const device_array<int> alternate(5);
    const device_array<int> offsets(ints{1, 3});
    double_buffer keys(current.data(), alternate.data());
    using tiles = radix_sort_config<4, 1, 8, block_radix_rank_algorithm::basic>;
    const int* const begins = offsets.data();
    EXPECT_EQ(segmented_radix_sort_keys<tiles>(keys, 5, std::size_t{0} - 1, begins, begins + 1), hipErrorInvalidValue);
    ASSERT_EQ(segmented_radix_sort_keys<tiles>(keys, 5, 1, begins, begins + 1, 0, 24), hipSuccess);
    EXPECT_EQ((keys.current() == current.data() ? current : alternate).read(), (ints{9, 2, 3, 8, 7}));
  });
}

}  // namespace
}  // namespace lanewise::properties
