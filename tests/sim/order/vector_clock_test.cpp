#include "order/vector_clock.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <utility>

namespace lanewise::sim::detail::race {
namespace {

/// A clock, and a plain map that should hold the same.
struct twin {
  vector_clock clock;
  std::map<std::pair<vector_clock::row_key, unsigned>, moment> plain;
};

TEST(vector_clock, joins_as_a_plain_map_does_and_leaves_its_copies_alone) {
  std::mt19937_64 random{1};
  std::array<twin, 8> twins;
  for (unsigned round = 0; round < 3000; ++round) {
    twin added = twins.at(random() % twins.size());
    if (random() % 2 == 0) {
      const vector_clock::row_key key = (random() % 8) << (random() % 60);
      const auto column = static_cast<unsigned>(random() % row_width);
      const auto until = static_cast<moment>(1 + random() % 100);
      added = {{key, static_cast<row_mask>(1U << column), until}, {{{key, column}, until}}};
    }
    twin& joined = twins.at(random() % twins.size());
    joined.clock.join(added.clock);
    for (const auto& [entry, until] : added.plain) joined.plain[entry] = std::max(joined.plain[entry], until);
  }

  twin& last = twins.back();
  ASSERT_GT(last.plain.size(), 500U);
  for (const twin& each : twins) {
    for (const auto& [entry, ignored] : last.plain) {
      const moment until = each.plain.contains(entry) ? each.plain.at(entry) : 0;
      const auto column = static_cast<row_mask>(1U << entry.second);
      ASSERT_EQ(each.clock.unknown(entry.first, column, until), column);
      ASSERT_TRUE(until == 0 || each.clock.unknown(entry.first, column, until - 1) == 0);
    }
  }
}

}  // namespace
}  // namespace lanewise::sim::detail::race
