#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <random>
#include <vector>

#include "checks/race/shadow_memory.hpp"

namespace lanewise::sim::detail::race {
namespace {

using record_bytes = std::array<std::uint8_t, sizeof(access_record)>;

std::vector<std::vector<record_bytes>> contents_of(shadow_page& page) {
  std::vector<std::vector<record_bytes>> lists;
  const auto add = [&](std::span<const access_record> records) {
    lists.emplace_back();
    for (const access_record& each : records) lists.back().push_back(std::bit_cast<record_bytes>(each));
  };
  for (word_index word = 0; word < shadow_page::words; ++word) {
    add(page.writes_among(word));
    if (const overflow_records* const many = page.overflow_of(word)) add(many->reads.records);
  }
  return lists;
}

TEST(shadow_page, loses_nothing_by_compression) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    record_pool pool;
    shadow_page page(pool);
    page.unpack();
    record_bytes bytes{};
    for (word_index word = 0; word < shadow_page::words; ++word) {
      for (auto count = word == seed ? 1000 : random() % (3 + seed); count > 0; --count) {
        bytes.at(random() % bytes.size()) = static_cast<std::uint8_t>(1U << random() % 12);
        const auto record = std::bit_cast<access_record>(bytes);
        overflow_records* const many = page.overflow_of(word);
        many != nullptr ? many->list_for(record).push_back(record) : page.add(word, record);
      }
    }
    const auto before = contents_of(page);
    page.compress();
    EXPECT_FALSE(page.can_pack());
    pool.compressible_bytes = 0;
    page.unpack();
    EXPECT_NE(pool.compressible_bytes, 0U) << "it was not compressed";
    EXPECT_EQ(contents_of(page), before) << "seed " << seed;
  }
}

}  // namespace
}  // namespace lanewise::sim::detail::race
