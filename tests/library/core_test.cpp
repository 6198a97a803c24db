// Operators and iterators on the host. The properties use them on the device.

#include <lanewise/core/iterators.hpp>
#include <lanewise/core/key_value_pair.hpp>
#include <lanewise/core/operators.hpp>
#include <lanewise/core/segmented_operator.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

namespace lanewise {
namespace {

TEST(operators, convert_to_their_type_or_take_operands_as_they_come) {
  constexpr std::uint8_t large = 200;
  EXPECT_EQ(plus<std::uint8_t>{}(large, large), 144);
  EXPECT_EQ(plus<>{}(large, large), 400);
  EXPECT_EQ(minimum<>{}(2, 1.5), 1.5);
  EXPECT_EQ(maximum<>{}(2, 2.5), 2.5);
  EXPECT_TRUE(equal_to<>{}(2, 2.0));
  EXPECT_FALSE(equal_to<int>{}(2, 3));
}

TEST(operators, a_segmented_one_starts_anew_at_each_head) {
  const std::vector<headed_item<int>> items{{3, false}, {4, false}, {5, true}, {6, false}, {7, true}};
  const segmented_operator<plus<int>> op{};
  std::vector<int> sums;
  headed_item<int> so_far{0, false};
  for (const auto& item : items) sums.push_back((so_far = op(so_far, item)).value);
  EXPECT_EQ(sums, (std::vector{3, 7, 5, 11, 7}));
  // A scan may combine later items first.
  EXPECT_EQ(op(items[1], op(items[2], items[3])).value, 11);
}

TEST(operators, minimum_and_maximum_give_the_first_of_equivalent_operands) {
  EXPECT_TRUE(std::signbit(minimum<double>{}(-0.0, 0.0)));
  EXPECT_TRUE(std::signbit(maximum<double>{}(-0.0, 0.0)));
}

TEST(operators, subtract_multiply_and_pass_through) {
  EXPECT_EQ(minus<std::uint8_t>{}(1, 2), 255);
  EXPECT_EQ(minus<>{}(1, 2.5), -1.5);
  EXPECT_EQ(multiplies<std::uint8_t>{}(20, 13), 4);
  EXPECT_EQ(multiplies<>{}(3, 0.5), 1.5);
  EXPECT_EQ(identity<int>{}(3), 3);
  EXPECT_EQ(identity<>{}(0.5), 0.5);
}

/// What a relation says of a smaller, an equal and a larger first operand.
template <template <class> class Relation>
void expect_verdicts(const std::array<bool, 3>& expected) {
  const auto verdicts = [](auto holds, auto low, auto high) {
    return std::array{holds(low, high), holds(low, low), holds(high, low)};
  };
  EXPECT_EQ(verdicts(Relation<int>{}, 1, 2), expected);
  EXPECT_EQ(verdicts(Relation<void>{}, 1, 1.5), expected);
  EXPECT_EQ(verdicts(Relation<void>{}, lanewise::make_tuple(1, 9), lanewise::make_tuple(2, 0)), expected);
  EXPECT_EQ(verdicts(Relation<void>{}, lanewise::make_tuple(1, 'a', 5), lanewise::make_tuple(1, 'a', 6)), expected);
}

TEST(operators, compare_numbers_and_tuples) {
  expect_verdicts<less>({true, false, false});
  expect_verdicts<less_equal>({true, true, false});
  expect_verdicts<greater>({false, false, true});
  expect_verdicts<greater_equal>({false, true, true});
  expect_verdicts<not_equal_to>({true, false, true});
}

TEST(operators, arg_min_and_arg_max_give_the_lowest_index_among_equals) {
  using pair = key_value_pair<int, float>;
  static_assert(item<pair> && std::is_trivial_v<pair>);
  constexpr float inf = std::numeric_limits<float>::infinity();
  for (const auto& [a, b] : {std::pair(pair(0, inf), pair(1, inf)), std::pair(pair(1, inf), pair(0, inf))}) {
    EXPECT_EQ(arg_min{}(a, b), pair(0, inf));
    EXPECT_EQ(arg_max{}(a, b), pair(0, inf));
  }
  for (const auto& [a, b] : {std::pair(pair(0, 2), pair(1, 3)), std::pair(pair(1, 3), pair(0, 2))}) {
    EXPECT_EQ(arg_min{}(a, b), pair(0, 2));
    EXPECT_EQ(arg_max{}(a, b), pair(1, 3));
  }
  EXPECT_EQ(arg_min{}(pair(0, 3), pair(1, 2)), pair(1, 2));
}

template <class Iterator>
void expect_random_access(const Iterator first) {
  Iterator moved = first;
  EXPECT_EQ(moved++ - first, 0);
  EXPECT_EQ(++moved - first, 2);
  EXPECT_EQ(moved-- - first, 2);
  EXPECT_TRUE(first < moved && moved > first && first <= moved && moved >= first && first != moved);
  EXPECT_TRUE(--moved == first);
  EXPECT_TRUE((2 + first) - 1 == first + 1);
  moved += 3;
  moved -= 1;
  EXPECT_EQ(first - moved, -2);
}

TEST(iterators, all_move_and_compare_as_pointers_do) {
  std::array items{1, 2, 3, 4};
  expect_random_access(make_counting_iterator(5));
  expect_random_access(make_constant_iterator(5));
  expect_random_access(make_discard_iterator());
  expect_random_access(lanewise::make_reverse_iterator(items.data() + items.size()));
  expect_random_access(make_transform_iterator(items.data(), [](int item) { return -item; }));
  expect_random_access(make_zip_iterator(lanewise::make_tuple(items.data(), make_counting_iterator(0))));
  expect_random_access(make_arg_index_iterator(items.data(), 7));
  expect_random_access(make_transform_output_iterator(items.data(), identity<>{}));
  expect_random_access(make_mask_iterator(items.data(), items.data()));
  for (const int stride : {-2, 0, 3}) expect_random_access(make_strided_iterator(items.data(), stride));
}

TEST(iterators, arg_index_counts_from_its_offset) {
  const std::array items{'a', 'b', 'c'};
  auto indexed = make_arg_index_iterator(items.data(), 10) + 1;
  EXPECT_EQ(indexed[1], (key_value_pair<std::ptrdiff_t, char>(12, 'c')));
  indexed.normalize();
  EXPECT_EQ(indexed[1], (key_value_pair<std::ptrdiff_t, char>(1, 'c')));
}

TEST(iterators, a_predicate_hides_reads_and_drops_writes) {
  std::array items{1, 2, 3};
  const auto odd = make_predicate_iterator(items.data(), [](int item) { return item % 2 == 1; });
  EXPECT_EQ(std::vector<int>(odd, odd + 3), (std::vector{1, 0, 3}));
  odd[0] = odd[2];
  odd[1] = 9;
  EXPECT_EQ(items, (std::array{3, 2, 3}));
}

TEST(iterators, counting_wraps_round_but_keeps_its_distance) {
  const auto first = make_counting_iterator(std::uint8_t{254});
  EXPECT_EQ(std::vector(first, first + 3), (std::vector<std::uint8_t>{254, 255, 0}));
  EXPECT_EQ((first + 1000) - first, 1000);
}

TEST(iterators, zip_assigns_through_to_each_field) {
  std::array numbers{1, 2};
  std::array letters{'a', 'b'};
  const auto both = make_zip_iterator(lanewise::make_tuple(numbers.data(), letters.data()));
  both[0] = both[1];
  both[1] = lanewise::make_tuple(3, 'c');
  EXPECT_EQ(numbers, (std::array{2, 3}));
  EXPECT_EQ(letters, (std::array{'b', 'c'}));
  EXPECT_EQ(get<1>(*both), 'b');
}

}  // namespace
}  // namespace lanewise
