#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "checks/race/record_pool.hpp"
#include "order/access_record.hpp"
#include "order/block_order.hpp"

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
///
/// A page starts out *packed*, with no room for records. It stays so while threads touch fresh words one after
/// another, as most kernels write their results, and each stores at most to what it has just loaded. It must be
/// unpacked for anything else. Later its records may be *compressed*, until it is next unpacked.
class shadow_page {
 public:
  static constexpr std::size_t words = record_pool::layer_records;

  explicit shadow_page(record_pool& pool) : pool_(&pool) {}

  void unpack() {
    ++uses_;
    if (records_ == nullptr) [[unlikely]]
      compressed_.empty() ? expand_runs() : decompress();
  }

  /// Does nothing unless a word has several records, and the page has been used enough to repay the time.
  void compress();

  /// Null unless the word has overflowed.
  overflow_records* overflow_of(word_index word) {
    return counts_[word % words] == overflowed ? &overflow_at(word % words) : nullptr;
  }

  /// The records of a word that has not overflowed.
  std::span<access_record> records(word_index word) {
    return {records_ + word % words * depth_, counts_[word % words]};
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

  [[nodiscard]] bool is_fresh(word_index word) const { return counts_[word % words] == 0; }

  /// Makes `added` the only record of a word that has not overflowed.
  [[gnu::always_inline]] void set(word_index word, const access_record& added) {
    // Field by field: g++ would put it together on the stack, and its load of the whole would wait for those stores.
    access_record& only = records_[word % words * depth_];
    only.block = added.block;
    only.when = added.when;
    only.site = added.site;
    only.threads = added.threads;
    only.row = added.row;
    only.overwritten = added.overwritten;
    only.observed = added.observed;
    only.bytes = added.bytes;
    only.atomicity = added.atomicity;
    only.writes = added.writes;
    counts_[word % words] = 1;
  }

  /// Whether the page is packed, and the only access to these words is one of the thread's latest loads.
  [[nodiscard, gnu::always_inline]] bool has_only_load(word_index word, unsigned count, block_serial block,
                                                       unsigned thread) const {
    const auto at = static_cast<unsigned>(word % words);
    if (latest_[0] == no_run) return false;
    const run& loads = runs_[latest_[0]];
    const unsigned index = thread - loads.first_thread;
    return loads.block == block && loads.words_each == count && index < loads.threads &&
           at == loads.first_word + index * count &&
           std::all_of(&counts_[at], &counts_[at] + count, [](std::uint8_t records) { return records == 1; });
  }

  [[nodiscard]] bool can_pack() const {
    return records_ == nullptr && run_count_ < runs_.size() && compressed_.empty();
  }

  /// Adds a thread's plain access to words that are fresh, or its store to what it alone has loaded.
  [[gnu::always_inline]] void pack(word_index word, unsigned count, const access_record& access, unsigned thread) {
    const auto at = static_cast<unsigned>(word % words);
    std::uint8_t& latest = latest_[access.writes ? 1 : 0];
    if (latest == no_run || !runs_[latest].goes_on_with(at, count, access, thread)) {
      latest = run_count_++;
      runs_[latest] = {.block = access.block,
                       .when = access.when,
                       .site = access.site,
                       .first_thread = static_cast<std::uint16_t>(thread),
                       .threads = 0,
                       .first_word = static_cast<std::uint8_t>(at),
                       .words_each = static_cast<std::uint8_t>(count),
                       .writes = access.writes};
    }
    ++runs_[latest].threads;
    ++counts_[at];
    for (unsigned more = 1; more < count; ++more) ++counts_[at + more];
  }

  /// For shared memory: drops all records at once if the block has changed, or a barrier has made them history. They
  /// then need not be read, and the page is compact again.
  void catch_up_with(const block_order& order) {
    if (block_ != order.serial() || horizon_ != order.horizon(true)) [[unlikely]]
      reset(order);
  }

  void forget(word_index word);

  /// Records that include all the word's writes.
  std::span<const access_record> writes_among(word_index word) {
    const overflow_records* const many = overflow_of(word);
    return many ? std::span<const access_record>{many->writes.records} : records(word);
  }

 private:
  static constexpr std::size_t max_depth = record_pool::most_layers;
  static constexpr std::uint8_t overflowed = 0xff;
  static constexpr std::uint8_t no_run = 0xff;
  /// Accesses all over a large array would otherwise each decompress a page.
  static constexpr std::uint64_t uses_per_compression = 128;

  /// Plain accesses by one thread after another, each to the whole words that follow the last one's.
  struct run {
    block_serial block;
    moment when;
    call_chain site;
    std::uint16_t first_thread;
    std::uint16_t threads;
    std::uint8_t first_word;
    std::uint8_t words_each;
    bool writes;

    [[nodiscard]] bool goes_on_with(unsigned at, unsigned count, const access_record& access, unsigned thread) const {
      return at == first_word + threads * count && thread == unsigned{first_thread} + threads && count == words_each &&
             access.site == site && access.when == when && access.block == block;
    }
  };

  void expand_runs();
  void decompress();
  void take_records();
  overflow_records& overflow_at(std::size_t at);
  void deepen();
  void reset(const block_order& order);
  void make_overflow(std::size_t at, const access_record& added);

  std::uint32_t depth_ = 1;
  std::uint32_t layers_ = 1;  ///< The depth that it has room for.
  block_serial block_ = 0;
  moment horizon_ = 0;
  access_record* records_ = nullptr;
  std::uint64_t uses_ = uses_per_compression;  ///< Those that no compression has spent.
  std::vector<std::uint8_t> compressed_;
  std::uint8_t run_count_ = 0;
  std::array<std::uint8_t, 2> latest_{no_run, no_run};  ///< The last run of loads, and that of stores.
  std::array<std::uint8_t, words> counts_{};
  record_pool* pool_;
  boost::unordered_flat_map<std::size_t, overflow_records> overflows_;
  std::array<run, 17> runs_{};  ///< Enough for blocks that are 16 threads wide, with the spare that `can_pack` wants.
};

/// The access records of all memory, in pages that are made when first touched.
class shadow_memory {
 public:
  /// This may compress every other page.
  shadow_page& page_of(word_index word) {
    const std::uintptr_t number = word / shadow_page::words;
    recent_page& recent = recent_[(number ^ number / recent_.size()) % recent_.size()];
    if (recent.number != number) [[unlikely]]
      recent = {number, &find_or_make(number)};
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
      if (const auto found = pages_.find(number); found != pages_.end()) {
        compress_if_grown();
        for (; word < stop; ++word) {
          found->second->unpack();
          visit(*found->second, word);
        }
      }
      word = stop;
    }
  }

  /// Whether it has so many pages that redundant records are worth looking for.
  [[nodiscard]] bool is_large() const { return pages_.size() > recent_.size(); }

  void clear();

 private:
  struct recent_page {
    std::uintptr_t number = UINTPTR_MAX;
    shadow_page* page = nullptr;
  };

  shadow_page& find_or_make(std::uintptr_t number);
  void compress_if_grown();

  record_pool pool_;
  boost::unordered_flat_map<std::uintptr_t, std::unique_ptr<shadow_page>> pages_;
  std::array<recent_page, 256> recent_{};
};

/// The bytes of `word` that lie in [begin, end), one bit each.
constexpr unsigned bytes_within(word_index word, std::uintptr_t begin, std::uintptr_t end) {
  const std::uintptr_t base = word * word_bytes;
  const std::uintptr_t from = std::max(begin, base) - base;
  const std::uintptr_t to = std::min(end, base + word_bytes) - base;
  return (1U << to) - (1U << from);
}

}  // namespace lanewise::sim::detail::race
