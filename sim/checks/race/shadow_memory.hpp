#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "order/access_record.hpp"

namespace lanewise::sim::detail::race {

/// An address divided by `word_bytes`.
using word_index = std::uintptr_t;

/// The reads or the writes of a word that many threads use at once.
struct record_list {
  static constexpr std::size_t slack = 8;

  std::vector<access_record> records;
  std::size_t thin_at = slack;  ///< The size at which to look for redundant records.
  std::size_t observed = 0;     ///< At least this many at the front are observed.
  bool device_wide = true;      ///< All are atomics of device scope or wider.

  void push_back(const access_record& added) {
    records.push_back(added);
    device_wide = device_wide && added.device_wide();
  }
};

struct overflow_records {
  record_list reads;
  record_list writes;

  record_list& list_for(const access_record& access) { return access.writes ? writes : reads; }
};

/// The records of a run of words. Each word has room for as many as the page's busiest needs, up to `max_depth`. A
/// word that needs more overflows into lists of its own.
class shadow_page {
 public:
  static constexpr std::size_t words = 256;

  /// Null unless the word has overflowed.
  overflow_records* overflow_of(word_index word) {
    return counts_[word % words] == overflowed ? &overflow_at(word % words) : nullptr;
  }

  /// The records of a word that has not overflowed.
  std::span<access_record> records(word_index word) {
    return {records_.data() + word % words * depth_, counts_[word % words]};
  }

  void truncate(word_index word, std::size_t count) { counts_[word % words] = static_cast<std::uint8_t>(count); }

  /// Adds to a word that has not overflowed.
  void add(word_index word, const access_record& added) {
    const std::size_t at = word % words;
    if (counts_[at] == max_depth) {
      make_overflow(at, added);
      return;
    }
    if (counts_[at] == depth_) deepen();
    records_[at * depth_ + counts_[at]++] = added;
  }

  void forget(word_index word);

  /// Records that include all the word's writes.
  std::span<const access_record> writes_among(word_index word) {
    const overflow_records* const many = overflow_of(word);
    return many ? std::span<const access_record>{many->writes.records} : records(word);
  }

 private:
  static constexpr std::size_t max_depth = 8;
  static constexpr std::uint8_t overflowed = 0xff;

  overflow_records& overflow_at(std::size_t at);
  void deepen();
  void make_overflow(std::size_t at, const access_record& added);

  std::size_t depth_ = 1;
  std::vector<access_record> records_{words};
  std::array<std::uint8_t, words> counts_{};
  boost::unordered_flat_map<std::size_t, overflow_records> overflows_;
};

/// The access records of all memory, in pages that are made when first touched.
class shadow_memory {
 public:
  shadow_page& page_of(word_index word) {
    const std::uintptr_t number = word / shadow_page::words;
    recent_page& recent = recent_[(number ^ number / recent_.size()) % recent_.size()];
    if (!recent.page || recent.number != number) recent = {number, &find_or_make(number)};
    return *recent.page;
  }

  /// Calls `visit(page, word)` for each word of the bytes [begin, end) that lies on a page in use.
  template <class Visit>
  void for_each_word(std::uintptr_t begin, std::uintptr_t end, Visit visit) {
    if (pages_.empty()) return;
    const word_index past = (end + word_bytes - 1) / word_bytes;
    for (word_index word = begin / word_bytes; word < past;) {
      const std::uintptr_t number = word / shadow_page::words;
      const word_index stop = std::min(past, (number + 1) * shadow_page::words);
      if (const auto found = pages_.find(number); found != pages_.end())
        for (; word < stop; ++word) visit(*found->second, word);
      word = stop;
    }
  }

  void clear();

 private:
  struct recent_page {
    std::uintptr_t number = 0;
    shadow_page* page = nullptr;
  };

  shadow_page& find_or_make(std::uintptr_t number);

  boost::unordered_flat_map<std::uintptr_t, std::unique_ptr<shadow_page>> pages_;
  std::array<recent_page, 64> recent_{};
};

/// The bytes of `word` that lie in [begin, end), one bit each.
constexpr unsigned bytes_within(word_index word, std::uintptr_t begin, std::uintptr_t end) {
  const std::uintptr_t base = word * word_bytes;
  const std::uintptr_t from = std::max(begin, base) - base;
  const std::uintptr_t to = std::min(end, base + word_bytes) - base;
  return (1U << to) - (1U << from);
}

}  // namespace lanewise::sim::detail::race
