#include "execution/worker.hpp"

#include <boost/fiber/algo/algorithm.hpp>
#include <boost/fiber/fiber.hpp>
#include <boost/fiber/operations.hpp>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "execution/grid.hpp"
#include "execution/segments.hpp"
#include "execution/shared_memory.hpp"
#include "execution/signals.hpp"

namespace lanewise::sim::detail {

constinit thread_local worker* this_worker = nullptr;

/// Our Boost.Fiber scheduling algorithm. The schedule decides for all workers at once, so this runs whom it chose.
class worker::wave_picker final : public boost::fibers::algo::algorithm {
 public:
  explicit wave_picker(wave_picker** made) { *made = this; }

  void awakened(boost::fibers::context* fiber) noexcept override { last_awakened = fiber; }
  boost::fibers::context* pick_next() noexcept override { return std::exchange(chosen, nullptr); }
  [[nodiscard]] bool has_ready_fibers() const noexcept override { return chosen != nullptr; }

  // A worker sleeps on its baton, so Boost's dispatcher never runs, and never sleeps.
  void suspend_until(const std::chrono::steady_clock::time_point& /*time*/) noexcept override {}
  void notify() noexcept override {}

  boost::fibers::context* chosen = nullptr;
  boost::fibers::context* last_awakened = nullptr;
};

worker::worker(unsigned slot) : block_(slot) {
  std::thread thread([this] { main(); });
  thread_ = thread.native_handle();
  thread.detach();
}

void worker::main() {
  this_thread.in_simulator = true;
  this_worker = this;
  baton_.wait();
  catch_crashes_on_this_thread();
  thread_locals_ = find_thread_local_blocks();
  boost::fibers::use_scheduling_algorithm<wave_picker>(&picker_);
  follow_orders();
  std::abort();  // The thread's first fiber is never chosen again.
}

void worker::serve_wave(unsigned index) {
  context::announce_arrival();
  for (;;) {
    const pause_reason reason = block_.run_wave(index);
    pass_baton(launch_->choose_next(*this, index, reason));
    follow_orders();
  }
}

/// Returns on the fiber of a wave that is to run.
void worker::follow_orders() {
  while (!next_wave_) {
    clear_dynamic_shared(launch_->info().dynamic_shared_bytes);
    launch_->begin_block(block_);
    pass_baton(launch_->choose_next(*this, 0, pause_reason::in_block));
  }
  switch_to_wave(*next_wave_);
}

void worker::pass_baton(worker* next) {
  if (next == this) return;
  if (next == nullptr) {
    grid::return_to_host();
  } else {
    next->hand_baton();
  }
  baton_.wait();
}

void worker::switch_to_wave(unsigned index) {
  boost::fibers::context*& fiber = wave_fibers_[index];
  if (fiber == boost::fibers::context::active()) return;

  context& home = block_.wave_at(index).home;
  if (fiber == nullptr) {
    home.adopt(wave_stacks_.open(index));
    boost::fibers::fiber(std::allocator_arg, fiber_stack{home.stack()}, [this, index] { serve_wave(index); }).detach();
    fiber = picker_->last_awakened;
  }
  picker_->chosen = fiber;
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
  if (launch_->holds_constant_at(address)) return place{.region = region::lane_constants};
  return std::nullopt;
}

namespace {

std::vector<worker*>& pool() {
  static auto* const workers = [] {
    // A child process has none of its parent's threads.
    pthread_atfork(nullptr, nullptr, [] {
      for (worker* lost : pool()) lost->resident().close_stacks();
      pool().clear();
    });
    return new std::vector<worker*>;
  }();
  return *workers;
}

}  // namespace

worker& prepare_worker(unsigned slot, unsigned threads) {
  if (slot == pool().size()) pool().push_back(new worker(slot));
  pool()[slot]->resident().open_stacks(threads);
  return *pool()[slot];
}

void make_room_for_lanes(unsigned count, unsigned threads) {
  unsigned stacks = count * threads;
  for (worker* each : pool()) {
    const unsigned open = each->resident().open_stack_count();
    stacks += each->resident().slot < count ? open - std::min(open, threads) : open;
  }
  if (stacks <= max_resident_lanes) return;
  for (worker* each : pool()) each->resident().close_stacks();
}

}  // namespace lanewise::sim::detail
