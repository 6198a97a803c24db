#include "engine/worker.hpp"

#include <boost/fiber/algo/algorithm.hpp>
#include <boost/fiber/fiber.hpp>
#include <boost/fiber/operations.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>
#include <utility>

#include "engine/segments.hpp"
#include "engine/shared_memory.hpp"

namespace lanewise::sim::detail {

constinit thread_local worker* this_worker = nullptr;

namespace {

semaphore& host_turn() {
  static auto* const instance = new semaphore;
  return *instance;
}

}  // namespace

/// A worker's Boost.Fiber scheduling algorithm. It keeps the fiber of each wave, and at each yield picks that of the
/// wave that the worker has been assigned.
class worker::wave_scheduler final : public boost::fibers::algo::algorithm {
 public:
  explicit wave_scheduler(worker* owner) : assigned_(&owner->next_wave_) { owner->fibers_ = this; }

  /// Null until that wave first runs on this worker.
  [[nodiscard]] boost::fibers::context* assigned_fiber() const { return *assigned_ ? by_wave_[**assigned_] : nullptr; }

  /// A fiber is made only for an assigned wave that has none. All others that come here are known, or are Boost's own.
  void awakened(boost::fibers::context* fiber) noexcept override {
    if (*assigned_ && assigned_fiber() == nullptr && fiber->is_context(boost::fibers::type::worker_context))
      by_wave_[**assigned_] = fiber;
  }
  boost::fibers::context* pick_next() noexcept override { return assigned_fiber(); }
  [[nodiscard]] bool has_ready_fibers() const noexcept override { return assigned_fiber() != nullptr; }

  // A worker sleeps on its semaphore, so Boost's dispatcher never runs, and never sleeps.
  void suspend_until(const std::chrono::steady_clock::time_point& /*time*/) noexcept override {}
  void notify() noexcept override {}

 private:
  const std::optional<unsigned>* assigned_;
  std::array<boost::fibers::context*, max_waves> by_wave_{};
};

worker::worker(unsigned slot, void (*prepare_thread)()) : block_(slot) {
  std::thread thread([this, prepare_thread] { main(prepare_thread); });
  thread_ = thread.native_handle();
  thread.detach();
}

void worker::main(void (*prepare_thread)()) {
  this_thread.in_simulator = true;
  this_worker = this;
  turn_.acquire();
  prepare_thread();
  boost::fibers::use_scheduling_algorithm<wave_scheduler>(this);
  do_assigned_work();
  std::abort();  // The thread's first fiber is never chosen again.
}

void worker::serve_wave(unsigned index) {
  context::announce_arrival();
  for (;;) {
    const pause_reason reason = block_.run_wave(index);
    switch_to_worker(launch_->choose_next(*this, index, reason));
    do_assigned_work();
  }
}

/// Returns on the fiber of a wave that is to run.
void worker::do_assigned_work() {
  while (!next_wave_) {
    if (std::exchange(known_modules_, module_epoch()) != module_epoch()) thread_locals_ = find_thread_local_blocks();
    clear_dynamic_shared(launch_->info().dynamic_shared_bytes);
    launch_->begin_block(block_);
    switch_to_worker(launch_->choose_next(*this, 0, pause_reason::in_block));
  }
  switch_to_wave(*next_wave_);
}

void worker::switch_to_worker(worker* next) {
  if (next == this) return;
  if (next == nullptr) {
    wake_host();
  } else {
    next->wake();
  }
  turn_.acquire();
}

void worker::switch_to_wave(unsigned index) {
  const boost::fibers::context* const fiber = fibers_->assigned_fiber();
  if (fiber == boost::fibers::context::active()) return;

  context& home = block_.wave_at(index).home;
  if (fiber == nullptr) {
    home.adopt(wave_stacks_.open(index));
    boost::fibers::fiber(std::allocator_arg, fiber_stack{home.stack()}, [this, index] { serve_wave(index); }).detach();
  }
  context::announce_departure(home);
  boost::this_fiber::yield();
  context::announce_arrival();
}

std::optional<place> worker::classify(std::uintptr_t address) const {
  if (const auto dynamic = classify_dynamic_shared(address, launch_->info().dynamic_shared_bytes)) return dynamic;
  for (const place& block : thread_locals_) {
    if (address - block.base < block.size) return block;
  }
  if (block_.has_stack_at(address)) return place{.region = region::lane_stack};
  if (launch_->holds_constant_at(address) || block_.named_barrier_at(address) != nullptr)
    return place{.region = region::lane_constants};
  return std::nullopt;
}

namespace {

std::vector<worker*>& pool() {
  static auto* const workers = [] {
    // A child process has none of its parent's threads.
    pthread_atfork(nullptr, nullptr, [] {
      for (worker* lost : pool()) lost->current_block().close_stacks();
      pool().clear();
    });
    return new std::vector<worker*>;
  }();
  return *workers;
}

}  // namespace

void wait_for_workers() { host_turn().acquire(); }
void wake_host() { host_turn().release(); }

worker& prepare_worker(unsigned slot, unsigned threads, void (*prepare_thread)()) {
  if (slot == pool().size()) pool().push_back(new worker(slot, prepare_thread));
  pool()[slot]->current_block().open_stacks(threads);
  return *pool()[slot];
}

void make_room_for_lanes(unsigned count, unsigned threads) {
  unsigned stacks = count * threads;
  for (worker* each : pool()) {
    const unsigned open = each->current_block().open_stack_count();
    stacks += each->current_block().slot < count ? open - std::min(open, threads) : open;
  }
  if (stacks <= max_resident_lanes) return;
  for (worker* each : pool()) each->current_block().close_stacks();
}

}  // namespace lanewise::sim::detail
