// The oracle against results worked out on paper.

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "oracle/arrangements.hpp"
#include "oracle/float_sum.hpp"
#include "oracle/scan.hpp"
#include "oracle/select.hpp"
#include "oracle/shuffles.hpp"
#include "oracle/votes.hpp"

namespace {

using words = std::vector<std::string>;
using hands = std::vector<std::vector<std::size_t>>;

const words abc{"a", "b", "c"};
const std::string start = ">";

TEST(oracle, scans_combine_from_the_left) {
  EXPECT_EQ(oracle::inclusive_scan(abc, std::plus<>()), (words{"a", "ab", "abc"}));
  EXPECT_EQ(oracle::inclusive_scan(abc, start, std::plus<>()), (words{">a", ">ab", ">abc"}));
  EXPECT_EQ(oracle::exclusive_scan(abc, start, std::plus<>()), (words{">", ">a", ">ab"}));
  EXPECT_EQ(oracle::exclusive_scan(words{}, start, std::plus<>()), words{});
}

TEST(oracle, reductions_combine_from_the_left) {
  EXPECT_EQ(oracle::reduce(abc, std::plus<>()), "abc");
  EXPECT_EQ(oracle::reduce(abc, start, std::plus<>()), ">abc");
  EXPECT_EQ(oracle::reduce(words{}, start, std::plus<>()), ">");
}

TEST(oracle, a_shuffle_from_nowhere_keeps_the_item) {
  EXPECT_EQ(oracle::shuffle(abc, [](std::size_t lane) { return lane + 1; }), (words{"b", "c", "c"}));
  EXPECT_EQ(oracle::shuffle(abc, [](std::size_t lane) { return lane - 1; }), (words{"a", "a", "b"}));
  EXPECT_EQ(oracle::scatter(abc, std::vector<unsigned>{1, 2, 0}), (words{"c", "a", "b"}));
}

TEST(oracle, selects_and_partitions_by_flags) {
  const words letters{"a", "B", "c", "D", "e"};
  const std::vector<bool> capital = oracle::flags_of(letters, [](const std::string& word) { return word < "a"; });
  EXPECT_EQ(oracle::select(letters, capital), (words{"B", "D"}));
  EXPECT_EQ(oracle::select(letters, capital, false), (words{"a", "c", "e"}));
  EXPECT_EQ(oracle::partition(letters, capital), (words{"B", "D", "e", "c", "a"}));
}

TEST(oracle, flags_both_ends_of_each_run) {
  const std::vector runs{4, 4, 4, 9, 4, 4};
  EXPECT_EQ(oracle::run_heads(runs, std::equal_to<>()), (std::vector{true, false, false, true, true, false}));
  EXPECT_EQ(oracle::run_tails(runs, std::equal_to<>()), (std::vector{false, false, true, true, false, true}));
}

TEST(oracle, votes_put_lane_0_lowest) {
  const std::vector labels{5, 7, 5, 5};
  EXPECT_EQ(oracle::ballot(labels, [](int label) { return label == 7; }), 0b0010U);
  EXPECT_EQ(oracle::match(labels, 2), 0b1101U);
}

TEST(oracle, deals_each_arrangement) {
  EXPECT_EQ(oracle::deal(3, 2, 1, 1), (hands{{0, 1}, {2, 3}, {4, 5}}));
  EXPECT_EQ(oracle::deal(3, 2, 3, 1), (hands{{0, 3}, {1, 4}, {2, 5}}));
  EXPECT_EQ(oracle::deal(3, 4, 2, 2), (hands{{0, 1, 4, 5}, {2, 3, 6, 7}, {8, 9, 10, 11}}));
}

TEST(oracle, a_float_sum_admits_rounding_and_no_more) {
  using sum = oracle::float_sum<float>;
  const sum three = sum(1e6F) + sum(0.1F) + sum(-1e6F);
  EXPECT_TRUE(three.admits((1e6F + 0.1F) - 1e6F));
  EXPECT_TRUE(three.admits(0.1F));
  EXPECT_FALSE(three.admits(0.5F));
  EXPECT_FALSE(three.admits(std::numeric_limits<float>::quiet_NaN()));
  EXPECT_FALSE(sum(0.1F).admits(std::nextafter(0.1F, 1.0F)));
}

TEST(oracle, a_sum_of_small_whole_floats_must_be_exact) {
  using sum = oracle::float_sum<float>;
  const sum whole = sum(1e6F) + sum(3.0F) + sum(-1e6F);
  EXPECT_TRUE(whole.admits(3.0F));
  EXPECT_FALSE(whole.admits(std::nextafter(3.0F, 4.0F)));
}

}  // namespace
