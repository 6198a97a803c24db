#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "checks/race/grid_history.hpp"
#include "checks/race/race_judge.hpp"
#include "checks/race/shadow_memory.hpp"
#include "checks/race/thread_access.hpp"
#include "order/release_sequences.hpp"

namespace lanewise::sim::detail::race {

/// Whether a record of shared memory is so old that nothing in the block can race with it any more.
inline bool is_history(const access_record& record, const block_order& order) {
  return record.block != order.serial() || record.when < order.horizon(record.writes);
}

/// Checks each access against the records of its words, then records it and drops what it makes redundant.
class access_checker {
 public:
  access_checker(const grid_history& history, release_sequences& sequences, race_judge& judge)
      : history_{history}, sequences_{sequences}, judge_{judge} {}

  /// Every block below `ordered_below` happens before the whole of the launch that now begins, but for those of
  /// the launches that it overlaps.
  void begin_launch(block_serial ordered_below);

  void begin_block(unsigned slot) {
    while (shared_shadows_.size() <= slot) shared_shadows_.push_back(std::make_unique<shadow_memory>());
  }

  /// The page of a word, which may be packed. For shared memory, `order` is its block's.
  [[gnu::always_inline]] shadow_page& find_page(word_index word, const block_order* order) {
    if (order == nullptr) return shadow_.page_of(word);
    shadow_page& page = shared_shadow_of(*order).page_of(word);
    page.catch_up_with(*order);
    return page;
  }

  /// The same, unpacked.
  [[gnu::always_inline]] shadow_page& page_of(word_index word, const block_order* order) {
    shadow_page& page = find_page(word, order);
    page.unpack();
    return page;
  }

  void check(thread_access& access);

  /// Records a load that is known to conflict with no record. For shared memory, `order` is its block's. If it
  /// `supersedes`, it takes the place of its own thread's earlier loads. A load of global memory must be of a launch
  /// that has no compare-and-swap, and that follows all earlier work but what it overlaps.
  void add_load(access_record load, std::uintptr_t address, std::size_t size, const block_order* order,
                bool supersedes = false);

  /// A store is announced before it lands, so one whose verdict depends on its value waits for this call. It must
  /// come once the bytes are in memory, and before any other store or any synchronisation.
  void settle() {
    if (is_unsettled()) settle_words();
  }
  [[nodiscard]] bool is_unsettled() const { return !unsettled_words_.empty(); }

  /// Checks a copy, a free or the host's access, which are not recorded here. Reports at most one race, and
  /// returns whether it did.
  bool check(const range_access& range, atomicity mode, const vector_clock& known, const place& where);

  /// Calls `visit(store, address)` for this launch's stores that happen before the access and whose values it meets,
  /// until that returns false.
  void visit_stores_before(const thread_access& access,
                           const std::function<bool(access_record, std::uintptr_t)>& visit);

  void forget(std::uintptr_t begin, std::uintptr_t end);
  void clear() {
    shadow_.clear();
    for (const auto& each : shared_shadows_) each->clear();
  }

 private:
  struct unsettled_word {
    word_index word;
    std::uint32_t old_value;
  };

  /// One word of the access being checked.
  struct word_access {
    const thread_access& access;
    word_index word;
    unsigned changed_bytes;  ///< Of a store, where that was needed.
  };

  shadow_memory& shared_shadow_of(const block_order& order) { return *shared_shadows_[order.slot()]; }
  void defer(const thread_access& access, word_index word);
  void settle_words();
  [[nodiscard]] bool needs_value(shadow_page& page, word_index word, const thread_access& access) const;
  [[nodiscard]] row_mask unordered_threads(const access_record& record, const thread_access& access) const;
  [[nodiscard]] bool has_stand_in(std::span<const access_record> records, const access_record& load,
                                  bool at_any_site) const;
  void drop_earlier_launches_loads(std::span<access_record> records, const access_record& load) const;
  void update(shadow_page& page, const word_access& at);
  void update(overflow_records& many, const word_access& at);
  std::size_t sweep(std::span<access_record> records, const word_access& at);
  void compare(access_record& earlier, const access_record& later, row_mask unordered, const word_access& at);
  void report(access_record& earlier, row_mask unordered, bool is_same_value, const word_access& at);
  void meet_signal(access_record& store, const word_access& at);

  const grid_history& history_;
  release_sequences& sequences_;
  race_judge& judge_;
  shadow_memory shadow_;
  /// By slot, since two blocks' memories may lie on one page, and each drops its pages' records at its own barriers.
  std::vector<std::unique_ptr<shadow_memory>> shared_shadows_;
  block_serial ordered_below_ = 0;
  block_serial first_block_ = 0;
  block_serial first_overlapped_ = 0;
  block_serial overlapped_blocks_ = 0;

  access_event unsettled_event_;
  thread_access unsettled_;
  std::vector<unsettled_word> unsettled_words_;
};

}  // namespace lanewise::sim::detail::race
