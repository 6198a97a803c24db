#include "engine/weak_memory/weak_memory.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "engine/weak_memory/store_history.hpp"
#include "order/block_order.hpp"
#include "order/release_sequences.hpp"
#include "order/split_barriers.hpp"

namespace lanewise::sim::detail {
namespace {

using race::column_of;
using race::vector_clock;

/// After this many locations and blocks, every store so far reaches every thread. That bounds the model's memory.
constexpr std::size_t most_remembered = std::size_t{1} << 16U;

/// That a thread has seen a location's store is a fact in its clock, so it travels along happens-before as well. The
/// rows of locations lie above those of threads.
constexpr vector_clock::row_key row_of(const location& where) {
  return (vector_clock::row_key{1} << 60U) + (where.serial / race::row_width);
}

bool knows_store(const vector_clock& clock, const location& where, unsigned age) {
  return clock.unknown(row_of(where), column_of(where.serial), where.store_count - 1 - age) == 0 ||
         race::unknown_threads(clock, where.stores[age].record) == 0;
}

/// The ages below `oldest` at which a store only repeats the one before it: the same value, and nothing released.
std::uint32_t repeats_among(const location& where, unsigned oldest) {
  std::uint32_t repeats = 0;
  for (unsigned age = 0; age < oldest && age + 1 < where.stores.size(); ++age) {
    const past_store& store = where.stores[age];
    const std::uint64_t value = age == 0 ? peek(where.address, where.size) : where.stores[age - 1].overwritten;
    if (store.is_bare && where.stores[age + 1].is_bare && value == store.overwritten) repeats |= 1U << age;
  }
  return repeats;
}

struct block_state {
  bool begun = false;  ///< Until its first atomic, volatile access or fence, a block knows nothing and costs nothing.
  race::block_order order;
  race::split_barriers barriers;
  store_history shared;
  vector_clock sequential;
  /// By a location's serial and a wave: how many of the stores there that wave's loads have seen.
  boost::unordered_flat_map<std::pair<std::uint32_t, unsigned>, std::uint32_t> seen_by_waves;
};

class scoped_weak_memory final : public weak_memory {
 public:
  explicit scoped_weak_memory(scheduler& schedule) : schedule_(&schedule) { follow_lanes(); }

  unsigned choose_age(const access_event& load, std::uint64_t pass) override {
    block_state& block = state_of(*load.lane);
    if (load.sequential) join_sequence(block, load.lane->id.thread, load.scope);
    location* const where = history_of(block, load).find(load);
    if (where == nullptr) return 0;

    std::uint32_t& seen_by_wave = block.seen_by_waves[{where->serial, load.lane->id.wave}];
    const std::size_t unseen = std::min<std::size_t>(where->stores.size(), where->store_count - seen_by_wave);
    unsigned oldest = 0;
    while (oldest < unseen && may_miss(block, load, *where, oldest)) ++oldest;
    const wave_load now{block.order.serial(), load.lane->id.wave, pass, load.site};
    if (std::exchange(where->last_load, now) != now)
      where->last_age = schedule_->choose_age(load, {oldest, repeats_among(*where, oldest)});
    const unsigned age = std::min(where->last_age, oldest);
    seen_by_wave = where->store_count - age;
    return age;
  }

  std::uint64_t load(const access_event& access) override {
    block_state& block = state_of(*access.lane);
    const unsigned thread = access.lane->id.thread;
    const std::uint64_t newest = peek(access.address, access.size);
    const location* const where = history_of(block, access).find(access);
    sequences_.load(access, block.order);
    if (where != nullptr && access.kind == access_kind::read && access.age < where->stores.size() &&
        !knows_store(block.order.view(thread).known, *where, access.age)) {
      const vector_clock seen{row_of(*where), column_of(where->serial), where->store_count - access.age};
      block.order.receive(thread, memory_scope::block, seen, true);
    }
    if (access.sequential) join_sequence(block, thread, access.scope);
    if (where == nullptr || access.age == 0) return newest;

    const std::uint64_t stale = where->stores[access.age - 1].overwritten;
    if (access.mode == access_mode::volatile_) {
      displaced_ = {access.address, access.size, newest};
      poke(access.address, access.size, stale);
    }
    return stale;
  }

  void before_store(const access_event& access) override {
    block_state& block = state_of(*access.lane);
    const unsigned thread = access.lane->id.thread;
    if (access.sequential) join_sequence(block, thread, access.scope);
    block.order.begin_signal(thread);
    remember_store(block, access);
    sequences_.store(access, block.order);
    if (access.sequential) join_sequence(block, thread, access.scope);
  }

  void on_launch_end(const launch_info& /*launch*/) override {
    put_back();
    forget();
  }

  void on_block_begin(const block_info& block) override {
    if (block.slot >= blocks_.size()) blocks_.resize(block.slot + 1);
    blocks_[block.slot].begun = false;
  }

  void on_block_end(const block_info& block) override {
    if (blocks_[block.slot].begun) blocks_[block.slot].order.summary().finished = true;
  }

  bool trusts_loads(const access_event& /*load*/, address_range& /*range*/) override { return true; }

  void on_access(const access_event& /*access*/) override { put_back(); }

  void on_lane_pause(const lane_info& /*lane*/) override {
    put_back();
    if (locations_ + summaries_.size() > most_remembered && !schedule_->stepwise()) forget();
  }

  void on_fence(const fence_event& fence) override {
    block_state& block = state_of(*fence.lane);
    if (fence.sequential) {
      block.order.fence(fence.lane->id.thread, memory_order::acquire, fence.scope);
      join_sequence(block, fence.lane->id.thread, fence.scope);
    }
    block.order.fence(fence.lane->id.thread, fence.order, fence.scope);
  }

  void on_block_barrier(const block_barrier_event& barrier) override {
    if (block_state& block = blocks_[barrier.block->slot]; block.begun) block.order.block_barrier();
  }

  void on_wave_barrier(const wave_event& barrier) override {
    if (block_state& block = blocks_[barrier.block->slot]; block.begun)
      block.order.wave_barrier(barrier.wave * barrier.block->launch->wave_size, barrier.members);
  }

  void on_split_barrier(const split_barrier_event& step) override {
    block_state& block = state_of(*step.lane);
    block.barriers.follow(step, block.order);
  }

 private:
  struct displaced_value {
    std::uintptr_t address;
    std::size_t size;
    std::uint64_t value;
  };

  block_state& state_of(const lane_info& lane) {
    block_state& block = blocks_[lane.block->slot];
    if (std::exchange(block.begun, true)) return block;
    const auto serial = static_cast<race::block_serial>(summaries_.size());
    block.order.begin(serial, summaries_.emplace_back(), lane.block->launch->threads, {});
    block.barriers.clear();
    block.shared.clear();
    block.sequential = {};
    block.seen_by_waves.clear();
    return block;
  }

  store_history& history_of(block_state& block, const access_event& access) {
    return is_shared(access.place) ? block.shared : global_;
  }

  static bool may_miss(const block_state& block, const access_event& load, const location& where, unsigned age) {
    const past_store& store = where.stores[age];
    if (store.record.block == block.order.serial() &&
        (store.wave == load.lane->id.wave || store.record.when < block.order.last_barrier()))
      return false;
    const race::thread_view& view = block.order.view(load.lane->id.thread);
    if (knows_store(view.known, where, age)) return false;
    // Volatile data stands in for the reader's fence, as the warning volatile-race says.
    return load.mode == access_mode::atomic || std::ranges::none_of(race::all_scopes, [&](memory_scope scope) {
             return knows_store(view.seen[scope], where, age);
           });
  }

  void remember_store(block_state& block, const access_event& access) {
    store_history& history = history_of(block, access);
    location* where = history.find(access);
    if (access.size > sizeof(std::uint64_t) || access.address % access.size != 0) return;
    if (where == nullptr) where = &history.add(access, locations_++);

    const unsigned thread = access.lane->id.thread;
    const bool is_bare = access.kind == access_kind::write && access.mode == access_mode::atomic &&
                         !race::releases(access.order) && block.order.view(thread).fenced[memory_scope::block].empty();
    if (where->stores.size() == max_age) where->stores.pop_back();
    where->stores.insert(where->stores.begin(), {block.order.record(thread), access.lane->id.wave, is_bare,
                                                 peek(access.address, access.size)});
    ++where->store_count;
  }

  /// Sequentially consistent operations of one scope form a chain, and each knows all that the last one did.
  void join_sequence(block_state& block, unsigned thread, memory_scope scope) {
    const bool device_wide = scope != memory_scope::block;
    block.order.receive(thread, scope, block.sequential, true);
    if (device_wide) block.order.receive(thread, scope, sequential_, true);
    block.sequential = block.order.release(thread, scope);
    if (device_wide) sequential_ = block.sequential;
  }

  /// The compiler makes a volatile load itself, so the stale value lies in memory until the lane's next event.
  void put_back() {
    if (const auto newest = std::exchange(displaced_, std::nullopt)) poke(newest->address, newest->size, newest->value);
  }

  void forget() {
    if (summaries_.empty()) return;
    for (block_state& block : blocks_) block.begun = false;
    global_.clear();
    sequences_.clear();
    summaries_.clear();
    sequential_ = {};
    locations_ = 0;
  }

  scheduler* schedule_;
  std::vector<block_state> blocks_;  ///< By slot.
  std::deque<race::block_summary> summaries_;
  store_history global_;
  race::release_sequences sequences_;
  vector_clock sequential_;
  std::uint32_t locations_ = 0;
  std::optional<displaced_value> displaced_;
};

}  // namespace

std::unique_ptr<weak_memory> make_weak_memory(scheduler& schedule) {
  return std::make_unique<scoped_weak_memory>(schedule);
}

}  // namespace lanewise::sim::detail
