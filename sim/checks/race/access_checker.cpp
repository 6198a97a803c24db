#include "checks/race/access_checker.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "checks/race/thinning.hpp"

namespace lanewise::sim::detail::race {
namespace {

/// The newest overflow records are the likely ones to coalesce with; thinning finds the rest.
constexpr std::size_t coalescing_reach = 4;

void select_word(thread_access& access, word_index word) {
  const access_event& event = *access.event;
  access.record.bytes = bytes_within(word, event.address, event.address + event.size) & all_bytes;
}

/// The word's bytes in `selected`, with zeros for the others.
std::uint32_t peek(word_index word, unsigned selected) {
  std::uint32_t value = 0;
  if (selected == all_bytes) {
    std::memcpy(&value, reinterpret_cast<const void*>(word * word_bytes), sizeof value);
    return value;
  }
  for (unsigned byte = 0; byte < word_bytes; ++byte)
    if ((selected >> byte & 1U) != 0)
      value |= std::uint32_t{*reinterpret_cast<const std::uint8_t*>(word * word_bytes + byte)} << 8 * byte;
  return value;
}

unsigned nonzero_bytes(std::uint32_t value) {
  unsigned bytes = 0;
  for (unsigned byte = 0; byte < word_bytes; ++byte) bytes |= ((value >> 8 * byte & 0xffU) != 0 ? 1U : 0U) << byte;
  return bytes;
}

bool coalesce_into(std::span<access_record> records, const access_record& added) {
  return std::ranges::any_of(records, [&](access_record& record) { return coalesce(record, added); });
}

bool stores_value(const access_record& record) { return record.writes && !record.atomic(); }

void drop_ordered_part(access_record& earlier, const access_record& later, row_mask unordered) {
  if (later.covers(earlier)) {
    earlier.threads = unordered;
  } else if (unordered == 0) {
    earlier.keep_bytes(~unsigned{later.bytes});
  }
}

/// For a load that no other thread's access of its interval happens before.
void drop_own_loads(std::span<access_record> records, const access_record& load) {
  for (access_record& earlier : records) {
    if (earlier.writes || earlier.row != load.row || (earlier.bytes & load.bytes) == 0) continue;
    drop_ordered_part(earlier, load, earlier.threads & static_cast<row_mask>(~load.threads));
  }
}

const block_order* shared_order(const thread_access& access) {
  return is_shared(access.event->place) ? &access.block->order : nullptr;
}

}  // namespace

void access_checker::begin_launch(block_serial ordered_below) {
  ordered_below_ = ordered_below;
  const launch_summary& launch = history_.launches.back();
  first_overlapped_ = history_.first_unfinished().first_block;
  first_block_ = launch.first_block;
  overlapped_blocks_ = launch.first_block - first_overlapped_;
}

// This runs on the lane's stack, where each frame costs cache misses. So the common path is one small function.
[[gnu::flatten]] void access_checker::check(thread_access& access) {
  const access_event& event = *access.event;
  const word_index last = (event.address + event.size - 1) / word_bytes;
  for (word_index word = event.address / word_bytes; word <= last; ++word) {
    select_word(access, word);
    shadow_page& page = page_of(word, shared_order(access));
    if (stores_value(access.record) && needs_value(page, word, access)) {
      defer(access, word);
    } else {
      update(page, {access, word, 0});
    }
  }
}

void access_checker::add_load(access_record load, std::uintptr_t address, std::size_t size, const block_order* order,
                              bool supersedes) {
  const auto is_old = [&](const access_record& earlier) {
    return earlier.empty() || (order != nullptr && is_history(earlier, *order));
  };
  for (word_index word = address / word_bytes; word <= (address + size - 1) / word_bytes; ++word) {
    load.bytes = bytes_within(word, address, address + size) & all_bytes;
    shadow_page& page = page_of(word, order);
    overflow_records* const many = page.overflow_of(word);
    if (many == nullptr) {
      if (supersedes) drop_own_loads(page.records(word), load);
      if (order == nullptr && shadow_.is_large()) {
        if (has_stand_in(page.records(word), load, true)) continue;
        drop_earlier_launches_loads(page.records(word), load);
      }
      page.truncate(word, page.records(word).size() - std::ranges::remove_if(page.records(word), is_old).size());
      if (!coalesce_into(page.records(word), load)) page.add(word, load);
      continue;
    }
    record_list& list = many->reads;
    if (coalesce_into(std::span{list.records}.last(std::min(coalescing_reach, list.records.size())), load)) continue;
    if (list.records.size() >= list.thin_at) {
      std::erase_if(list.records, is_old);
      thin(list.records, history_);
      list.thin_at = 2 * list.records.size() + record_list::slack;
    }
    list.push_back(load);
  }
}

/// A load that a finished block never released races with every store that its whole launch does not precede. Sites
/// matter only in a kernel where a load may be forgiven, as the first guess of a compare-and-swap is.
[[gnu::noinline]] bool access_checker::has_stand_in(std::span<const access_record> records, const access_record& load,
                                                    bool at_any_site) const {
  return history_.triggers.empty() && std::ranges::any_of(records, [&](const access_record& other) {
           if (other.writes || other.signals() || !other.covers(load) || (!at_any_site && other.site != load.site))
             return false;
           const block_summary& block = history_.blocks[other.block];
           return block.finished && other.when >= block.any_release.until &&
                  block.launch == history_.blocks[load.block].launch;
         });
}

void access_checker::drop_earlier_launches_loads(std::span<access_record> records, const access_record& load) const {
  for (access_record& earlier : records) {
    if (!earlier.writes && earlier.block < history_.launches[history_.launch_of(load).first_unfinished].first_block)
      drop_ordered_part(earlier, load, 0);
  }
}

[[gnu::noinline]] void access_checker::defer(const thread_access& access, word_index word) {
  unsettled_words_.push_back({word, peek(word, access.record.bytes)});
  unsettled_event_ = *access.event;
  unsettled_ = access;
  unsettled_.event = &unsettled_event_;
}

void access_checker::settle_words() {
  for (const auto& [word, old_value] : unsettled_words_) {
    select_word(unsettled_, word);
    update(page_of(word, shared_order(unsettled_)),
           {unsettled_, word, nonzero_bytes(old_value ^ peek(word, unsettled_.record.bytes))});
  }
  unsettled_words_.clear();
}

bool access_checker::needs_value(shadow_page& page, word_index word, const thread_access& access) const {
  return std::ranges::any_of(page.writes_among(word), [&](const access_record& earlier) {
    return stores_value(earlier) && (earlier.bytes & access.record.bytes) != 0 && history_.in_last_launch(earlier) &&
           !(is_shared(access.event->place) && is_history(earlier, access.block->order));
  });
}

[[gnu::noinline]] row_mask access_checker::unordered_threads(const access_record& record,
                                                             const thread_access& access) const {
  if (record.block - first_overlapped_ < overlapped_blocks_ && !access.view().follows_previous_launch &&
      history_.needs_launch_wait(record))
    return unknown_threads(access.view().known, record);
  if (record.block != access.record.block)
    return record.block < ordered_below_ ? row_mask{0} : history_.unordered_threads(record, access.view().known);
  return access.block->order.unordered_threads(record, access.record, access.view());
}

void access_checker::update(shadow_page& page, const word_access& at) {
  if (overflow_records* const many = page.overflow_of(at.word)) {
    update(*many, at);
    return;
  }
  const std::span<access_record> records = page.records(at.word);
  const std::size_t kept = sweep(records, at);
  page.truncate(at.word, kept);
  const access_record& added = at.access.record;
  if (coalesce_into(records.first(kept), added)) return;
  if (!added.writes && !added.signals() && kept != 0 && shadow_.is_large() && !is_shared(at.access.event->place) &&
      has_stand_in(records.first(kept), added, at.access.event->leads_to_no_store))
    return;
  page.add(at.word, added);
}

[[gnu::noinline]] void access_checker::update(overflow_records& many, const word_access& at) {
  const access_record& access = at.access.record;
  const auto sweep_list = [&](record_list& list, std::size_t from = 0) {
    list.records.resize(from + sweep(std::span{list.records}.subspan(from), at));
    list.observed = from;
  };
  // Device-wide atomics do not conflict. Among them, a store need look at none, and a load only at those that are new.
  record_list& writes = many.writes;
  const access_kind kind = at.access.event->kind;
  if (!access.device_wide() || !writes.device_wide || kind == access_kind::read_modify_write) {
    sweep_list(writes);
  } else if (kind == access_kind::read) {
    while (writes.observed + 1 < writes.records.size() && writes.records[writes.observed].observed) ++writes.observed;
    sweep_list(writes, writes.observed);
  }
  if (access.writes && !(access.device_wide() && many.reads.device_wide)) sweep_list(many.reads);

  record_list& list = many.list_for(access);
  if (coalesce_into(std::span{list.records}.last(std::min(coalescing_reach, list.records.size())), access)) return;
  if (list.records.size() >= list.thin_at) {
    if (!access.writes || access.device_wide()) sweep_list(list);
    thin(list.records, history_);
    list.observed = 0;
    list.thin_at = 2 * list.records.size() + record_list::slack;
  }
  list.push_back(access);
}

[[gnu::always_inline]] inline void access_checker::compare(access_record& earlier, const access_record& later,
                                                           row_mask unordered, const word_access& at) {
  const bool may_be_repeated = stores_value(later) && earlier.block >= first_block_;
  const bool two_values = may_be_repeated && stores_value(earlier);
  const bool changes = two_values && (earlier.bytes & at.changed_bytes) != 0;
  if (unordered != 0 && conflicts(earlier, later)) [[unlikely]]
    report(earlier, unordered, two_values && !changes && !earlier.overwritten, at);
  if (earlier.writes && earlier.signals() && (later.writes || later.signals())) meet_signal(earlier, at);

  // A store that repeats `later` gets only a warning from it. So whatever would give it an error stays: loads,
  // atomics and the last store of another value.
  const bool stays = may_be_repeated && !later.signals() && (!two_values || earlier.overwritten != changes);
  if (changes) earlier.overwritten = true;
  if (!stays && supersedes(later, earlier)) drop_ordered_part(earlier, later, unordered);
}

/// Compares each record with the access, and moves those that are still needed to the front.
std::size_t access_checker::sweep(std::span<access_record> records, const word_access& at) {
  // A store to a record could change any of these, for all that the compiler knows.
  const access_record later = at.access.record;
  const block_order& order = at.access.block->order;
  const thread_view& view = at.access.view();
  const bool is_of_shared = is_shared(at.access.event->place);

  access_record* kept = records.data();
  for (access_record& earlier : records) {
    if (is_of_shared && is_history(earlier, order)) continue;
    if ((earlier.bytes & later.bytes) != 0) {
      const row_mask unordered = earlier.block == later.block ? order.unordered_threads(earlier, later, view)
                                                              : unordered_threads(earlier, at.access);
      compare(earlier, later, unordered, at);
    }
    if (earlier.empty()) continue;
    if (kept != &earlier) *kept = earlier;
    ++kept;
  }
  return static_cast<std::size_t>(kept - records.data());
}

[[gnu::noinline]] void access_checker::report(access_record& earlier, row_mask unordered, bool is_same_value,
                                              const word_access& at) {
  access_record racing = earlier;
  racing.threads = unordered;
  const bool is_flag = judge_.judge({racing, at.access, at.word * word_bytes, is_same_value});
  if (is_flag && earlier.writes && !at.access.record.writes) earlier.observed = true;
}

/// The access overwrites or reads what an atomic or volatile store left.
[[gnu::noinline]] void access_checker::meet_signal(access_record& store, const word_access& at) {
  const access_record& later = at.access.record;
  const access_event& event = *at.access.event;
  if (!later.signals()) {
    for (unsigned byte = 0; later.writes && byte < word_bytes; ++byte)
      if ((later.bytes >> byte & 1U) != 0) sequences_.end(at.word * word_bytes + byte);
    return;
  }
  if (event.kind == access_kind::write || event.age != 0) return;
  if (store.block != later.block) at.access.block->polls.hear(store, later, at.word * word_bytes);
  if (!follows(later, store)) return;
  if (later.writes) {
    store.keep_bytes(~unsigned{later.bytes});
  } else if (later.covers(store)) {
    store.observed = true;
  }
}

bool access_checker::check(const range_access& range, atomicity mode, const vector_clock& known, const place& where) {
  bool reported = false;
  const auto check_records = [&](std::span<const access_record> records, word_index word) {
    for (access_record earlier : records) {
      earlier.keep_bytes(bytes_within(word, range.begin, range.end));
      const bool both_signal = mode != atomicity::plain &&
                               (earlier.atomicity == atomicity::system || earlier.atomicity == atomicity::volatile_);
      if (reported || both_signal || !(earlier.writes || range.writes)) continue;
      earlier.threads = history_.unordered_threads(earlier, known);
      if (earlier.empty()) continue;
      judge_.judge(earlier, range, word * word_bytes + static_cast<unsigned>(std::countr_zero(earlier.bytes)), where);
      reported = true;
    }
  };
  shadow_.for_each_word(range.begin, range.end, [&](shadow_page& page, word_index word) {
    check_records(page.writes_among(word), word);
    if (const overflow_records* const many = page.overflow_of(word); many && range.writes)
      check_records(many->reads.records, word);
  });
  return reported;
}

void access_checker::visit_stores_before(const thread_access& access,
                                         const std::function<bool(access_record, std::uintptr_t)>& visit) {
  const access_event& event = *access.event;
  bool goes_on = true;
  shadow_memory& shadow = is_shared(event.place) ? shared_shadow_of(access.block->order) : shadow_;
  shadow.for_each_word(event.address, event.address + event.size, [&](shadow_page& page, word_index word) {
    for (access_record store : page.writes_among(word)) {
      if (!goes_on || !store.writes || store.overwritten || !history_.in_last_launch(store)) continue;
      if (is_shared(event.place) && store.block != access.record.block) continue;
      store.threads &= static_cast<row_mask>(~unordered_threads(store, access));
      if (!store.empty())
        goes_on = visit(store, word * word_bytes + static_cast<unsigned>(std::countr_zero(store.bytes)));
    }
  });
}

void access_checker::forget(std::uintptr_t begin, std::uintptr_t end) {
  shadow_.for_each_word(begin, end, [&](shadow_page& page, word_index word) { page.forget(word); });
}

}  // namespace lanewise::sim::detail::race
