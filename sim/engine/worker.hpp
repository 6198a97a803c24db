#pragma once

#include <pthread.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "base/semaphore.hpp"
#include "engine/block.hpp"
#include "engine/launch_state.hpp"
#include "engine/stacks.hpp"
#include "events/place.hpp"

namespace lanewise::sim::detail {

class worker;

/// A launch as its workers see it: it tells them what to run next. Only the one worker that is running calls it.
class block_dispatcher : public launch_state {
 public:
  using launch_state::launch_state;
  block_dispatcher(const block_dispatcher&) = delete;
  block_dispatcher(block_dispatcher&&) = delete;
  block_dispatcher& operator=(const block_dispatcher&) = delete;
  block_dispatcher& operator=(block_dispatcher&&) = delete;
  virtual ~block_dispatcher() = default;

  virtual void begin_block(block& fresh) = 0;

  /// Assigns work to a worker and returns it, or returns null once the launch has ended.
  virtual worker* choose_next(worker& current, unsigned wave, pause_reason reason) = 0;

  [[nodiscard]] virtual std::vector<const block*> resident_blocks() const = 0;
};

/// How many lanes may be resident at once. Each costs two of the 65,530 mappings that Linux allows a process.
inline constexpr unsigned max_resident_lanes = 24576;

/// A pooled OS thread, which runs one resident block. Its thread-local variables are the block's shared memory, and
/// each wave is a Boost.Fiber fiber on it. Workers live as long as the process.
class worker {
 public:
  /// Starts the thread, which calls `prepare_thread` before its first block. Throws std::system_error.
  worker(unsigned slot, void (*prepare_thread)());

  /// What to do on waking: run a wave, or with none, start the grid's next block.
  void assign(block_dispatcher& launch, std::optional<unsigned> wave) {
    launch_ = &launch;
    next_wave_ = wave;
  }
  void wake() { turn_.release(); }

  [[nodiscard]] block& current_block() { return block_; }
  [[nodiscard]] const block_dispatcher& launch() const { return *launch_; }
  [[nodiscard]] pthread_t thread() const { return thread_; }

  /// Classifies an address if it is this block's or this launch's own: stack, shared memory or arguments.
  [[nodiscard]] std::optional<place> classify(std::uintptr_t address) const;

 private:
  class wave_scheduler;

  [[noreturn]] void main(void (*prepare_thread)());
  [[noreturn]] void serve_wave(unsigned index);
  void do_assigned_work();
  void switch_to_worker(worker* next);
  void switch_to_wave(unsigned index);

  semaphore turn_;
  block_dispatcher* launch_ = nullptr;
  std::optional<unsigned> next_wave_;
  block block_;
  stack_range wave_stacks_{max_waves};
  wave_scheduler* fibers_ = nullptr;
  std::vector<place> thread_locals_;
  unsigned known_modules_ = 0;
  pthread_t thread_{};
};

/// The worker that this OS thread is, or null on the host.
extern constinit thread_local worker* this_worker;

/// The worker of a slot, with stacks for blocks of `threads`. Throws std::system_error.
worker& prepare_worker(unsigned slot, unsigned threads, void (*prepare_thread)());

/// Makes the host wait until a worker has found that the launch is over.
void wait_for_workers();
void wake_host();

/// Makes sure that `count` workers can have that many stacks each, by taking stacks from idle ones.
void make_room_for_lanes(unsigned count, unsigned threads);

}  // namespace lanewise::sim::detail
