#include "checks/race/race_observer.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "checks/race/access_checker.hpp"
#include "checks/race/bulk_copy_order.hpp"
#include "checks/race/deferred_loads.hpp"
#include "checks/race/grid_history.hpp"
#include "checks/race/race_judge.hpp"
#include "checks/race/range_history.hpp"
#include "checks/race/single_loads.hpp"
#include "checks/race/thread_access.hpp"
#include "debuginfo/variables.hpp"
#include "order/release_sequences.hpp"
#include "order/stream_order.hpp"

namespace lanewise::sim::detail::race {
namespace {

constexpr std::string_view allocating = "allocate";
constexpr std::string_view reading = "read";
constexpr std::string_view writing = "write";

bool is_global(const place& where) {
  return where.region == region::allocation || where.region == region::static_storage;
}

/// Every thread of a program built for coverage races on its counters. None of that is reported, and the records of it
/// would pile up.
bool is_counter(const access_event& access) {
  return access.place.region == region::static_storage && access.mode == access_mode::plain && !access.bulk &&
         is_bookkeeping(access.address, access.place);
}

std::uint64_t allocation_of(const place& where) { return where.allocation ? where.allocation->id : 0; }

atomicity atomicity_of(const access_event& access) {
  if (access.mode == access_mode::plain) return atomicity::plain;
  if (access.mode == access_mode::volatile_) return atomicity::volatile_;
  // Only one block can reach shared memory, so every scope is wide enough there.
  if (is_shared(access.place) || access.scope == memory_scope::device) return atomicity::device;
  return access.scope == memory_scope::block ? atomicity::block : atomicity::system;
}

range_access range_of(const access_event& access) {
  const bool writes = access.kind != access_kind::read;
  return {.begin = access.address,
          .end = access.address + access.size,
          .allocation = allocation_of(access.place),
          .writes = writes,
          .action = writes ? writing : reading,
          .site = access.site};
}

/// Of the ranges that are remembered, only a callback's are loads and stores.
bool is_of_callback(const range_access& remembered) {
  return remembered.action == reading || remembered.action == writing;
}

class race_observer final : public observer {
 public:
  explicit race_observer(finding_sink& sink) : judge_{sink, history_, loads_, updates_} {}

  void on_launch_begin(const launch_info& launch) override {
    launched_after_ = streams_.clock_of(launch.stream);
    concurrent_ = !streams_.all_known_to(launched_after_);
    const auto first_block = static_cast<block_serial>(history_.blocks.size());
    if (concurrent_) record_deferred_loads();
    const operation enqueued = streams_.enqueue(launch.stream);
    launch_ = launch.id;
    history_.add_launch({enqueued, std::string{launch.kernel}, launch.target, launch.wave_size, first_block,
                         launch.grid, launch.block, launch.site, launch.id},
                        launch.overlaps_previous, streams_.awaited_in(launch.stream));
    first_unfinished_launch_ = history_.first_unfinished().id;
    first_block_ = history_.first_unfinished().first_block;
    const bool overlaps = first_unfinished_launch_ != launch_;
    checker_.begin_launch(concurrent_ ? 0 : first_block);
    bulk_order_.begin_launch();
    if (!concurrent_ && !overlaps) global_copies_.clear();
    has_copies_ = !global_copies_.empty();
  }

  void on_launch_end(const launch_info& /*launch*/) override { judge_.end_launch(); }

  void on_block_begin(const block_info& block) override {
    checker_.settle();
    if (block.slot >= by_slot_.size()) by_slot_.resize(block.slot + 1);
    const auto serial = static_cast<block_serial>(history_.blocks.size());
    history_.blocks.push_back({block.index, static_cast<std::uint32_t>(history_.launches.size() - 1)});
    by_slot_[block.slot].order.begin(serial, history_.blocks.back(), block.launch->threads, launched_after_);
    by_slot_[block.slot].order.set_slot(block.slot);
    checker_.begin_block(block.slot);
    by_slot_[block.slot].polls.clear();
    by_slot_[block.slot].barriers.clear();
    by_slot_[block.slot].copies.begin(serial);
    shared_use_.resize(by_slot_.size());
    shared_use_[block.slot].begin_interval();
    by_slot_[block.slot].updates.begin(block.launch->threads);
  }

  void on_block_exit(const block_info& block) override {
    const copy_ranges& shared = by_slot_[block.slot].copies.shared();
    if (shared.empty()) return;
    block_order& order = settled(block);
    order.block_barrier();  // A wait by any thread will do.
    shared.for_each([&](const copy_in_flight& copy) {
      if (copy.is_bulk && !was_awaited(copy, order.view(0).known)) judge_.judge_abandoned(copy);
    });
  }

  void on_block_end(const block_info& block) override {
    block_order& order = settled(block);
    by_slot_[block.slot].copies.end(order, global_copies_);
    bulk_order_.end_block(order);
    order.summary().finished = true;
    if (!concurrent_) return;
    // What the block acquired from other streams' kernels happens before the rest of its own stream.
    order.block_barrier();
    streams_.clock_of(block.launch->stream).join(order.view(0).known);
  }

  void on_access(const access_event& access) override {
    if (access.lane == nullptr || access.mode != access_mode::plain) {
      on_other_access(access);
    } else if (access.kind == access_kind::read) {
      on_plain_load(access);
    } else if (is_shared(access.place)) {
      on_plain_store<true>(access);
    } else {
      on_plain_store<false>(access);
    }
  }

  /// Loads can race only with a store that nothing is yet known to order before them.
  bool trusts_loads(const access_event& load, address_range& /*range*/) override {
    const unsigned slot = load.lane->block->slot;
    if (is_shared(load.place)) return !shared_use_[slot].has_store && by_slot_[slot].copies.shared().empty();
    return !concurrent_ && use_of(*load.place.allocation).stored_in_launch < first_unfinished_launch_;
  }

  void on_loads(const block_info& block, std::span<const load_run> runs) override {
    const block_order& order = settled(block);
    shared_use& shared = shared_use_[block.slot];
    for (const load_run& run : runs) {
      deferred_loads& loads = run.allocation != nullptr ? use_of(*run.allocation).loads : shared.loads;
      const std::size_t before = loads.size();
      loads.add(run, order);
      if (run.allocation != nullptr) deferred_runs_ += loads.size() - before;
      if (deferred_runs_ > most_deferred_runs) record_deferred_loads();
    }
    if (shared.loads.size() > most_deferred_runs / 16) shared.loads.record(checker_, order);
  }

  void on_lane_pause(const lane_info& /*lane*/) override {
    checker_.settle();
    follow_lanes(false);
  }

  void on_fence(const fence_event& fence) override {
    if (fence.lane) settled(*fence.lane->block).fence(fence.lane->id.thread, fence.order, fence.scope);
  }

  void on_block_barrier(const block_barrier_event& barrier) override {
    block_order& order = settled(*barrier.block);
    barrier.orders_memory ? order.block_barrier() : order.control_barrier();
    if (!barrier.orders_memory) return;
    shared_use_[barrier.block->slot].begin_interval();
    if (has_copies_) by_slot_[barrier.block->slot].copies.drop_awaited(order, global_copies_);
    bulk_order_.after_barrier(order);
  }

  void on_wave_barrier(const wave_event& barrier) override {
    settled(*barrier.block).wave_barrier(barrier.wave * barrier.block->launch->wave_size, barrier.members);
  }

  void on_split_barrier(const split_barrier_event& step) override {
    by_slot_[step.lane->block->slot].barriers.follow(step, settled(*step.lane->block));
  }

  void on_async_copy(const async_copy_event& copy) override {
    block_watch& block = by_slot_[copy.lane->block->slot];
    block.copies.add(copy, block.order, block.barriers, global_copies_);
    has_copies_ = true;
  }

  void on_copy_group(const copy_group_event& step) override {
    block_watch& block = by_slot_[step.lane->block->slot];
    block.copies.follow(step, settled(*step.lane->block), block.barriers);
  }

  void on_bulk_kernel(const lane_info& lane) override { by_slot_[lane.block->slot].order.keep_stores(); }

  void on_bulk_access(const access_event& event) override {
    if (!is_shared(event.place) && !is_global(event.place)) return;
    const unsigned thread = event.lane->id.thread;
    thread_access side{&event, &by_slot_[event.lane->block->slot], thread, ++accesses_,
                       settled(*event.lane->block).record(thread)};
    side.record.site = chain_of(event.site);
    side.record.writes = event.kind != access_kind::read;
    bulk_order_.check(side, checker_, judge_);
  }

  void on_proxy_fence(const proxy_fence_event& fence) override {
    bulk_order_.on_fence(fence, settled(*fence.lane->block));
  }

  void on_launch_wait(const lane_info& lane) override {
    if (first_unfinished_launch_ == launch_) return;
    block_order& order = settled(*lane.block);
    order.await_previous_launch(lane.id.thread);
    history_.triggers.on_wait(order.serial());
  }

  void on_launch_trigger(const lane_info& lane) override {
    block_order& order = settled(*lane.block);
    history_.triggers.on_trigger(order, lane.id.thread, lane.id.wave);
    if (has_copies_) by_slot_[lane.block->slot].copies.keep_sources();
  }

  void on_allocate(const allocation_event& allocated) override {
    const allocation& block = *allocated.allocation;
    checker_.forget(block.base, block.base + block.size);
    global_copies_.erase_within({block.base, block.base + block.size});
    use_of(block) = {};
    if (allocated.stream == queue_id::host) return;
    // The memory may be another's until its stream comes to the allocation, so every use must follow that.
    remember({streams_.enqueue(allocated.stream), block.base, block.base + block.size, block.id, true, allocating,
              block.allocated_at});
  }

  void on_free(const free_event& freed) override {
    const allocation* const block = freed.place.allocation;
    if (!block || block->freed || freed.address != block->base) return;
    range_access range{{freed.stream}, block->base, block->base + block->size, block->id, true, "free", freed.site};
    check_range(range, atomicity::plain, freed.place);
    if (freed.stream == queue_id::host) return;
    range.operation = streams_.enqueue(freed.stream);
    remember(range);
  }

  void on_transfer(const transfer_event& transfer) override {
    if (transfer.size == 0) return;
    const operation copy = streams_.enqueue(transfer.stream);
    const auto touch = [&](std::uintptr_t address, const place& where, bool writes, std::string_view action) {
      if (!is_global(where)) return;
      const range_access range{copy,   address,      address + transfer.size, allocation_of(where), writes,
                               action, transfer.site};
      check_range(range, atomicity::plain, where);
      remember(range);
    };
    // A copy's host side is done with when the call returns, unless it is pinned.
    if (!transfer.is_memset && (transfer.source_on_device || transfer.source_place.allocation))
      touch(transfer.source, transfer.source_place, false, "copy from");
    if (transfer.destination_on_device || transfer.destination_place.allocation)
      touch(transfer.destination, transfer.destination_place, true, transfer.is_memset ? "memset" : "copy to");
  }

  void on_ordering(const ordering_event& ordering) override {
    streams_.order(ordering);
    if (ordering.to == queue_id::host && !streams_.idle() && streams_.all_known_to(streams_.clock_of(queue_id::host)))
      forget_everything();
  }

 private:
  /// Past this many, which take 40 MiB, records of words are the smaller form.
  static constexpr std::size_t most_deferred_runs = std::size_t{1} << 20U;

  /// Of a block's shared memory, since its last barrier.
  struct shared_use {
    deferred_loads loads;
    single_loads singles;
    bool has_store = false;
    bool has_records = false;  ///< Of loads that were checked in their turn.

    void begin_interval() {
      loads.clear();
      singles.clear();
      has_store = has_records = false;
    }
  };

  struct allocation_use {
    deferred_loads loads;
    std::uint64_t stored_in_launch = 0;
  };

  allocation_use& use_of(const allocation& block) {
    if (block.slot >= allocation_use_.size()) allocation_use_.resize(block.slot + 1);
    return allocation_use_[block.slot];
  }

  void record_deferred_loads() {
    if (std::exchange(deferred_runs_, 0) == 0) return;
    for (allocation_use& each : allocation_use_) std::exchange(each.loads, {}).record(checker_);
  }

  [[gnu::always_inline]] void before_store(const access_event& store) {
    if (is_shared(store.place)) {
      shared_use& shared = shared_use_[store.lane->block->slot];
      shared.has_store = true;
      record_singles(shared, by_slot_[store.lane->block->slot].order);
      if (!shared.loads.empty()) shared.loads.record(checker_, by_slot_[store.lane->block->slot].order);
    } else if (store.place.allocation != nullptr) {
      allocation_use& use = use_of(*store.place.allocation);
      if (std::exchange(use.stored_in_launch, launch_) != launch_) use.loads.record(checker_, first_block_);
    }
  }

  block_order& settled(const block_info& block) {
    checker_.settle();
    return by_slot_[block.slot].order;
  }

  [[gnu::noinline]] void on_other_access(const access_event& access) {
    if (access.size == 0 || !(is_shared(access.place) || is_global(access.place))) return;
    if (access.lane) {
      on_signal(access);
    } else if (access.stream != queue_id::host) {
      on_callback_access(access);
    } else if (!streams_.idle()) {
      on_host_access(access);
    }
  }

  /// Whether an access is of one, two or four whole words, on one page of the shadow.
  static bool is_of_whole_words(const access_event& event) {
    return (event.size == 4 || event.size == 8 || event.size == 16) && (event.address & (event.size - 1)) == 0;
  }

  static bool are_fresh(const shadow_page& page, const access_event& event) {
    const word_index word = event.address / word_bytes;
    return page.is_fresh(word) && (event.size == 4 || page.is_fresh(word + 1)) &&
           (event.size != 16 || (page.is_fresh(word + 2) && page.is_fresh(word + 3)));
  }

  [[gnu::always_inline]] static access_record whole_word_record(const block_order& order, unsigned thread,
                                                                call_chain site, atomicity mode, bool writes) {
    access_record record = order.record(thread);
    record.site = site;
    record.bytes = all_bytes;
    record.atomicity = mode;
    record.writes = writes;
    return record;
  }

  [[gnu::always_inline]] static void record_alone(shadow_page& page, const access_event& event,
                                                  const block_order& order, call_chain site, bool writes) {
    const word_index first = event.address / word_bytes;
    const auto count = static_cast<unsigned>(event.size / word_bytes);
    const unsigned thread = event.lane->id.thread;
    // Shared memory is small, and its pages are used again.
    if (event.place.allocation != nullptr && page.can_pack()) {
      page.pack(first, count, whole_word_record(order, thread, site, atomicity::plain, writes), thread);
      return;
    }
    page.unpack();
    const access_record record = whole_word_record(order, thread, site, atomicity::plain, writes);
    for (unsigned index = 0; index < count; ++index) page.set(first + index, record);
  }

  /// The fast path of a store: no other thread has touched its words, and another store has made the way for it.
  template <bool IsShared>
  [[gnu::noinline, gnu::flatten]] void on_plain_store(const access_event& event) {
    const unsigned slot = event.lane->block->slot;
    const allocation* const holder = event.place.allocation;
    const bool follows_store = IsShared ? shared_use_[slot].has_store && shared_use_[slot].loads.empty()
                                        : holder != nullptr && holder->slot < allocation_use_.size() &&
                                              allocation_use_[holder->slot].stored_in_launch == launch_;
    if (follows_store && is_of_whole_words(event) && !has_copies_ && !concurrent_ && !checker_.is_unsettled()) {
      block_watch& block = by_slot_[slot];
      shadow_page& page = checker_.find_page(event.address / word_bytes, IsShared ? &block.order : nullptr);
      const unsigned thread = event.lane->id.thread;
      const call_chain site = chain_of(event.site);
      const bool is_alone =
          are_fresh(page, event) ||
          (!IsShared && page.can_pack() &&
           page.has_only_load(event.address / word_bytes, static_cast<unsigned>(event.size / word_bytes),
                              block.order.serial(), thread));
      if (is_alone && block.updates.on_routine_store(event, site, thread, block.order.last_barrier())) {
        record_alone(page, event, block.order, site, true);
        block.polls.on_store(event, loads_);
        return;
      }
    }
    check_plain_store(event);
  }

  [[gnu::noinline]] void check_plain_store(const access_event& event) {
    if (event.size == 0 || !(is_shared(event.place) || is_global(event.place))) return;
    checker_.settle();
    if (is_counter(event)) return;
    before_store(event);
    block_watch& block = by_slot_[event.lane->block->slot];
    block.polls.on_store(event, loads_);
    thread_access access = access_of(event, block, chain_of(event.site));
    const std::uint64_t* const loaded =
        block.updates.on_store(event, access.record.site, access.record.when, block.order.last_barrier(), updates_);
    if (loaded != nullptr) access.loaded = *loaded;
    check(access);
  }

  // A struct copy may announce its store, then its load, and only then copy. So a plain load settles nothing.
  [[gnu::noinline]] void on_plain_load(const access_event& event) {
    const bool is_of_shared = is_shared(event.place);
    if (event.size == 0 || (event.is_quiet && !has_copies_) ||
        (!is_of_shared && (!is_global(event.place) || is_counter(event))))
      return;
    block_watch& block = by_slot_[event.lane->block->slot];
    const unsigned thread = event.lane->id.thread;
    const call_chain site = chain_of(event.site);
    if (!event.leads_to_no_store)
      block.updates.on_load(event, site, block.order.view(thread).now, block.order.last_barrier(), updates_);
    const bool is_routine = !has_copies_ && !concurrent_;
    if (is_of_shared) {
      shared_use& shared = shared_use_[event.lane->block->slot];
      if (is_routine && !shared.has_store && !shared.has_records && block.order.is_uniform() &&
          shared.singles.has_room_for(event.size)) {
        shared.singles.add(event.address, event.size, site, thread);
        return;
      }
      record_singles(shared, block.order);
    }
    if (is_routine && is_of_whole_words(event)) {
      shadow_page& page = checker_.find_page(event.address / word_bytes, is_of_shared ? &block.order : nullptr);
      if (are_fresh(page, event)) {
        record_alone(page, event, block.order, site, false);
        return;
      }
    }
    thread_access access = access_of(event, block, site);
    check(access);
  }

  void record_singles(shared_use& shared, const block_order& order) {
    shared.has_records = true;
    if (!shared.singles.empty()) shared.singles.record(checker_, order);
  }

  [[gnu::always_inline]] thread_access access_of(const access_event& event, block_watch& block, call_chain site) {
    const unsigned thread = event.lane->id.thread;
    access_record record = block.order.record(thread);
    record.site = site;
    record.atomicity = atomicity_of(event);
    record.writes = event.kind != access_kind::read;
    return {&event, &block, thread, ++accesses_, record};
  }

  /// The fast path of an atomic update. If its word has only the block's last such update, it just takes its place.
  [[gnu::always_inline]] bool replaces_update(const access_event& event, const block_order& order, call_chain site) {
    if (event.kind != access_kind::read_modify_write || event.expected || event.size != word_bytes ||
        event.address % word_bytes != 0 || has_copies_ || concurrent_)
      return false;
    const word_index word = event.address / word_bytes;
    shadow_page& page = checker_.page_of(word, is_shared(event.place) ? &order : nullptr);
    if (page.overflow_of(word) != nullptr) return false;
    const access_record record = whole_word_record(order, event.lane->id.thread, site, atomicity_of(event), true);
    for (const access_record& earlier : page.records(word)) {
      if (earlier.block != record.block || !follows(record, earlier)) return false;
    }
    page.set(word, record);
    return true;
  }

  [[gnu::noinline]] void on_signal(const access_event& event) {
    const bool writes = event.kind != access_kind::read;
    checker_.settle();
    if (writes) before_store(event);

    block_watch& block = by_slot_[event.lane->block->slot];
    const call_chain site = chain_of(event.site);
    if (is_shared(event.place)) record_singles(shared_use_[event.lane->block->slot], block.order);
    if (event.kind == access_kind::write) block.polls.on_store(event, loads_);
    before_signal(event, site, block);

    if (!replaces_update(event, block.order, site)) {
      thread_access access = access_of(event, block, site);
      watch_updates(access);
      check(access);
    }
    if (writes) sequences_.store(event, block.order);
  }

  [[gnu::always_inline]] void check(thread_access& access) {
    const access_event& event = *access.event;
    checker_.check(access);
    if (has_copies_) check_against_copies(access);
    if (checker_.is_unsettled()) follow_lanes();
    if (concurrent_ && !ranges_.empty() && is_global(event.place)) {
      ranges_.for_each_race(range_of(event), access.view().known, [&](const range_access& earlier) {
        judge_.judge(earlier, access);
        return false;
      });
    }
  }

  /// Whether the copy's launch has ended before `known`, or a thread has waited for the copy.
  [[nodiscard]] bool has_ended(const copy_in_flight& copy, const vector_clock& known) const {
    return was_awaited(copy, known) || history_.launch_of(copy.start).operation.known_to(known);
  }

  [[gnu::noinline]] void check_against_copies(const thread_access& access) {
    const access_event& event = *access.event;
    const thread_view& view = access.view();
    const copy_in_flight* const racing =
        (is_shared(event.place) ? access.block->copies.shared() : global_copies_)
            .find_race({event.address, event.address + event.size}, access.record.writes,
                       [&](const copy_in_flight& copy) {
                         if (view.follows_previous_launch || !history_.is_overlapped(history_.launch_of(copy.start)))
                           return has_ended(copy, view.known);
                         const vector_clock* const at_trigger = history_.triggers.known_at_trigger(copy.start.block);
                         return was_awaited(copy, view.known) ||
                                (!copy.start.writes && (at_trigger == nullptr || was_awaited(copy, *at_trigger)));
                       });
    if (racing != nullptr) judge_.judge(*racing, access);
  }

  [[gnu::always_inline]] void watch_updates(thread_access& access) {
    const access_event& event = *access.event;
    update_watch& watch = access.block->updates;
    if (event.mode == access_mode::atomic) {
      if (event.expected) watch.on_compare_and_swap(event, updates_);
    } else if (event.kind == access_kind::read) {
      watch.on_load(event, access.record.site, access.record.when, access.block->order.last_barrier(), updates_);
    } else {
      // A volatile store has just begun a moment of its own.
      const moment before = access.record.when - 1;
      const std::uint64_t* const loaded =
          watch.on_store(event, access.record.site, before, access.block->order.last_barrier(), updates_);
      if (loaded != nullptr) access.loaded = *loaded;
    }
  }

  [[gnu::always_inline]] void before_signal(const access_event& event, call_chain site, block_watch& block) {
    if (event.kind != access_kind::write) {
      block.polls.on_signal_load(event, site, block.order.last_barrier(), loads_);
      sequences_.load(event, block.order);
    }
    if (event.kind != access_kind::read) block.order.begin_signal(event.lane->id.thread);
  }

  /// All later work is enqueued after the host's access, so it need only be checked, never recorded.
  void on_host_access(const access_event& event) {
    if (event.mode != access_mode::plain && event.kind != access_kind::write)
      streams_.clock_of(queue_id::host).join(sequences_.published_to_host(event.address));
    check_range(range_of(event), atomicity_of(event), event.place);
  }

  /// Later work may overlap a callback, so its plain accesses are recorded too. The others are taken for flags.
  void on_callback_access(const access_event& event) {
    range_access range = range_of(event);
    range.operation.stream = event.stream;
    check_range(range, atomicity_of(event), event.place);
    if (event.mode != access_mode::plain) return;
    range.operation = streams_.enqueue(event.stream);
    remember(range);
  }

  void remember(const range_access& range) { ranges_.add(range, streams_.clock_of(range.operation.stream)); }

  void check_range(const range_access& range, atomicity mode, const place& where) {
    if (streams_.idle()) return;
    const vector_clock known = streams_.clock_of(range.operation.stream);
    if (streams_.all_known_to(known)) return;
    std::optional<operation> judged;
    ranges_.for_each_race(range, known, [&](const range_access& earlier) {
      // The host may free what a stream has yet to allocate, as long as nothing uses it.
      // It may also have waited for a callback by means that are not seen, such as a semaphore.
      const bool is_harmless =
          range.operation.stream == queue_id::host && (earlier.action == allocating || is_of_callback(earlier));
      if (!is_harmless && std::exchange(judged, earlier.operation) != earlier.operation)
        judge_.judge(earlier, range, where);
      return true;
    });
    if (range.writes && where.allocation != nullptr) use_of(*where.allocation).loads.record(checker_);
    if (checker_.check(range, mode, known, where)) return;
    if (const copy_in_flight* const racing = global_copies_.find_race(
            {range.begin, range.end}, range.writes, [&](const copy_in_flight& copy) { return has_ended(copy, known); }))
      judge_.judge(*racing, range, where);
  }

  /// The host has waited for all work, so nothing that came before can race with anything that comes after.
  void forget_everything() {
    checker_.clear();
    if (std::exchange(deferred_runs_, 0) != 0) allocation_use_.clear();
    sequences_.clear();
    streams_.clear();
    ranges_.clear();
    global_copies_.clear();
    history_.launches.clear();
    history_.blocks.clear();
    history_.triggers.clear();
  }

  grid_history history_;
  stream_order streams_;
  range_history ranges_;
  release_sequences sequences_;
  load_sites loads_;
  update_sites updates_;
  race_judge judge_;
  access_checker checker_{history_, sequences_, judge_};
  std::vector<block_watch> by_slot_;
  copy_ranges global_copies_;
  bool has_copies_ = false;  ///< If not, no asynchronous copy is in flight.
  bulk_copy_order bulk_order_;
  std::uint64_t accesses_ = 0;
  std::vector<shared_use> shared_use_;          ///< By the block's slot.
  std::vector<allocation_use> allocation_use_;  ///< By the allocation's slot.
  std::size_t deferred_runs_ = 0;               ///< At least as many as the allocations have.
  std::uint64_t launch_ = 0;
  std::uint64_t first_unfinished_launch_ = 0;  ///< The running one, or the oldest that it overlaps.
  block_serial first_block_ = 0;               ///< Of that launch.

  vector_clock launched_after_;
  bool concurrent_ = false;  ///< Some earlier work does not happen before the running launch.
};

}  // namespace
}  // namespace lanewise::sim::detail::race

namespace lanewise::sim::detail {

std::unique_ptr<observer> make_race_observer(finding_sink& sink) { return std::make_unique<race::race_observer>(sink); }

}  // namespace lanewise::sim::detail
