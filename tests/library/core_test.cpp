// Operators and iterators on the host. The properties use them on the device.

#include <lanewise/core/iterators.hpp>
#include <lanewise/core/operators.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstdint>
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

TEST(operators, minimum_and_maximum_give_the_first_of_equivalent_operands) {
  EXPECT_TRUE(std::signbit(minimum<double>{}(-0.0, 0.0)));
  EXPECT_TRUE(std::signbit(maximum<double>{}(-0.0, 0.0)));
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
