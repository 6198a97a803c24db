// Arg-index, strided, transform-output and predicate iterators in device-level calls, and what the overlap check sees.

#include <lanewise/core/iterators.hpp>
#include <lanewise/device/detail/call_arrays.hpp>
#include <lanewise/device/reduce.hpp>
#include <lanewise/device/scan.hpp>

#include <array>
#include <set>

#include "properties/support/arrays.hpp"
#include "tests/library/simulated_test.hpp"

namespace lanewise::properties {
namespace {

class iterator_calls : public simulated_test {};

INSTANTIATE_TEST_SUITE_P(on, iterator_calls, both_widths(), target_name);

struct negated {
  int operator()(int value) const { return -value; }
};

TEST_P(iterator_calls, arg_max_finds_the_first_largest_item) {
  simulate({}, [] {
    const device_array<int> items(std::vector{3, 9, 1, 4, 2, 9, 0, 9, 5});
    const device_array<key_value_pair<int, int>> found(1);
    EXPECT_EQ(
        (lanewise::reduce<reduce_config<4, 1>>(make_arg_index_iterator(items.data()), found.data(), 9, arg_max{})),
        hipSuccess);
    EXPECT_EQ(found.read().front(), key_value_pair(1, 9));
  });
}

TEST_P(iterator_calls, a_scan_goes_from_one_column_of_a_matrix_to_another) {
  simulate({}, [] {
    const device_array<int> matrix(std::vector{1, 0, 2, 0, 3, 0, 4, 0, 5, 0});
    const device_array<char> mask(std::vector<char>{1, 1, 0, 1, 1});
    const auto in = make_mask_iterator(make_strided_iterator(matrix.data(), 2), mask.data());
    const auto out = make_transform_output_iterator(make_strided_iterator(matrix.data() + 1, 2), negated{});
    EXPECT_EQ((lanewise::inclusive_scan<scan_config<4, 1>>(in, out, 5)), hipSuccess);
    EXPECT_EQ(matrix.read(), (std::vector{1, -1, 2, -3, 3, -3, 4, -7, 5, -12}));
  });
}

constexpr std::size_t size = 4;

template <class In, class Out>
bool clash(In input, Out output) {
  detail::call_arrays arrays;
  arrays.input(input, size);
  arrays.output(output, size);
  return arrays.clash();
}

TEST(overlap_check, sees_through_each_iterator) {
  std::array<int, 12> items{};
  int* const first = items.data();
  for (const int shift : {0, 1, 4}) {
    int* const second = first + shift;
    EXPECT_EQ(clash(make_arg_index_iterator(first), second), shift == 1);
    EXPECT_EQ(clash(first, make_transform_output_iterator(second, negated{})), shift == 1);
    EXPECT_EQ(clash(make_mask_iterator(first, first + 8), second), shift == 1);
    EXPECT_EQ(clash(make_mask_iterator(first + 8, first), second), shift == 1);
    EXPECT_EQ(clash(first + 8, make_mask_iterator(second, first)), shift == 1);
  }
}

/// Arrays of one stride are judged exactly. Others may be refused although they are apart.
template <class In, class Out>
void expect_verdict(In input, Out output, bool exact) {
  std::set<const int*> read;
  bool in_place = true;
  bool shared = false;
  for (std::ptrdiff_t i = 0; i < std::ptrdiff_t{size}; ++i) read.insert(&input[i]);
  for (std::ptrdiff_t i = 0; i < std::ptrdiff_t{size}; ++i) {
    in_place = in_place && &input[i] == &output[i];
    shared = shared || read.contains(&output[i]);
  }
  if (exact || shared) {
    EXPECT_EQ(clash(input, output), shared && !in_place);
  }
}

TEST(overlap_check, agrees_with_the_addresses_of_strided_items) {
  std::array<int, 100> items{};
  int* const middle = items.data() + 50;
  for (const int read_stride : {-3, -2, -1, 0, 1, 2, 3}) {
    for (const int write_stride : {-3, -2, -1, 1, 2, 3}) {
      for (int shift = -20; shift <= 20; ++shift) {
        SCOPED_TRACE(testing::Message() << read_stride << ' ' << write_stride << ' ' << shift);
        const auto input = make_strided_iterator(middle, read_stride);
        const auto output = make_strided_iterator(middle + shift, write_stride);
        const bool exact = std::abs(read_stride) == std::abs(write_stride);
        expect_verdict(input, output, exact);
        expect_verdict(lanewise::make_reverse_iterator(input), output, exact);
        expect_verdict(make_strided_iterator(lanewise::make_reverse_iterator(middle), read_stride), output, exact);
      }
    }
  }
}

TEST(overlap_check, a_strided_selection_has_room_up_to_the_next_array) {
  std::array<int, 20> items{};
  for (const auto& [gap, room] : {std::pair{6, 2U}, std::pair{7, 3U}, std::pair{9, 3U}}) {
    detail::call_arrays arrays;
    arrays.compacted_output(make_strided_iterator(items.data(), 3), 5, 0);
    arrays.input(items.data() + gap, 5);
    EXPECT_EQ(arrays.room_for(0), room);
  }
}

}  // namespace
}  // namespace lanewise::properties
