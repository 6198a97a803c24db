// Faults that other libraries' radix sorts have shipped.

#include <lanewise/device/radix_sort.hpp>
#include <lanewise/device/segmented_radix_sort.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "properties/support/arrays.hpp"
#include "tests/library/simulated_test.hpp"

namespace lanewise::properties {
namespace {

using std::uint32_t, std::uint64_t;

/// The path follows the size: tiles hold 8 items, and up to 16 of them are merged.
using tiny = radix_sort_config<4, 2, 4, block_radix_rank_algorithm::basic>;

/// How often a list of up to 8 keys is repeated to reach one block, the merge and onesweep.
constexpr std::array<std::size_t, 3> copies_for_each_path{1, 9, 50};

template <class Key>
struct sorted {
  std::vector<Key> keys;
  std::vector<uint32_t> sources;
};

/// Values come from an iterator and keys go to one, so that neither is a plain array.
template <class Key>
sorted<Key> sort_with_positions(const std::vector<Key>& keys, unsigned begin_bit = 0,
                                unsigned end_bit = key_bits<Key>) {
  const device_array<Key> input(keys);
  const device_array<Key> output(keys.size());
  const device_array<uint32_t> sources(keys.size());
  call_with_scratch([&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return radix_sort_pairs<tiny>(
        scratch, bytes, input.data(), lanewise::make_reverse_iterator(output.data() + keys.size()),
        counting_iterator<uint32_t>(0), sources.data(), keys.size(), begin_bit, end_bit, stream);
  });
  const std::vector<Key> reversed = output.read();
  return {{reversed.rbegin(), reversed.rend()}, sources.read()};
}

/// On every path, copies of `keys` must come out bit for bit, group after group, and in input order within a group.
template <class Key>
void expect_groups(const std::vector<Key>& keys, const std::vector<unsigned>& group_of, unsigned begin_bit = 0,
                   unsigned end_bit = key_bits<Key>) {
  for (const std::size_t copies : copies_for_each_path) {
    std::vector<Key> input;
    for (std::size_t copy = 0; copy < copies; ++copy) input.insert(input.end(), keys.begin(), keys.end());
    sorted<Key> expected;
    for (unsigned group = 0; group < keys.size(); ++group) {
      for (uint32_t index = 0; index < input.size(); ++index) {
        if (group_of[index % keys.size()] != group) continue;
        expected.keys.push_back(input[index]);
        expected.sources.push_back(index);
      }
    }
    const sorted<Key> found = sort_with_positions(input, begin_bit, end_bit);
    EXPECT_EQ(found.sources, expected.sources) << copies << " copies";
    expect_items("keys", expected.keys, found.keys);
  }
}

class known_sort_fault : public simulated_test {};

TEST_P(known_sort_fault, zeros_of_both_signs_tie_and_keep_their_bits) {
  simulate({}, [] { expect_groups<float>({0.0F, -0.0F, 0.0F}, {0, 0, 0}); });
}

TEST_P(known_sort_fault, nans_lie_at_the_end_of_their_sign) {
  simulate({}, [] {
    const auto of = [](uint32_t bits) { return std::bit_cast<float>(bits); };
    expect_groups<float>(
        {of(0x7fc00001), 1, of(0xffc00000), of(0x7f800000), of(0x7fc00000), of(0xff800000), -1, of(0xffc00001)},
        {7, 4, 1, 5, 6, 2, 3, 0});
  });
}

TEST_P(known_sort_fault, the_upper_half_of_a_64_bit_key) {
  simulate({}, [] {
    expect_groups<uint64_t>({0xffffffff00000000, 0x100000009, 0xffffffff, 0x100000002, 0}, {2, 1, 0, 1, 0}, 32, 64);
  });
}

TEST_P(known_sort_fault, an_empty_bit_range_copies) {
  simulate({}, [] {
    for (const unsigned bit : {0U, 5U, 64U}) expect_groups<uint64_t>({3, 1, 2}, {0, 0, 0}, bit, bit);
  });
}

TEST_P(known_sort_fault, no_keys) {
  simulate({}, [] { EXPECT_TRUE(sort_with_positions<float>({}).keys.empty()); });
}

TEST_P(known_sort_fault, an_impossible_bit_range_is_refused_with_nothing_written) {
  simulate({}, [] {
    const device_array<float> keys(std::vector{2.0F, 1.0F});
    const device_array<uint32_t> sources(2);
    for (const auto& [begin_bit, end_bit] : {std::pair{9U, 8U}, std::pair{0U, 33U}}) {
      EXPECT_EQ(radix_sort_pairs<tiny>(keys.data(), lanewise::make_reverse_iterator(keys.data() + 2),
                                       counting_iterator<uint32_t>(0), sources.data(), 2, begin_bit, end_bit),
                hipErrorInvalidValue);
    }
    EXPECT_EQ(keys.read(), (std::vector{2.0F, 1.0F}));
    EXPECT_EQ(sources.read(), std::vector(2, detail::poison<uint32_t>()));
  });
}

TEST_P(known_sort_fault, iterators_are_not_written_outside_the_segments) {
  simulate({}, [] {
    const device_array<int> offsets(std::vector{1, 6, 4, 17});
    const device_array<int> output(18);
    expect_success(segmented_radix_sort_keys_desc<tiny>(counting_iterator<int>(0),
                                                        lanewise::make_reverse_iterator(output.data() + 18), 18, 2,
                                                        offsets.data(), offsets.data() + 2),
                   "sorting");
    const int gap = detail::poison<int>();
    EXPECT_EQ(output.read(), (std::vector{gap, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, gap, gap, 1, 2, 3, gap}));
  });
}

INSTANTIATE_TEST_SUITE_P(on, known_sort_fault, both_widths(), target_name);

}  // namespace
}  // namespace lanewise::properties
