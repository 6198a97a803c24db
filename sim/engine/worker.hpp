#pragma once

#include <pthread.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "events/place.hpp"
#include "execution/baton.hpp"
#include "execution/block.hpp"
#include "execution/stacks.hpp"

namespace boost::fibers {
class context;
}

namespace lanewise::sim::detail {

class grid;

/// How many lanes may be resident at once. Each costs two of the 65,530 mappings that Linux allows a process.
inline constexpr unsigned max_resident_lanes = 24576;

/// A pooled OS thread, which runs one resident block. Its thread-local variables are the block's shared memory, and
/// each wave is a Boost.Fiber fiber on it. Workers live as long as the process.
class worker {
 public:
  /// Starts the thread. Throws std::system_error.
  explicit worker(unsigned slot);

  /// What to do on getting the baton: run a wave, or with none, start the grid's next block.
  void assign(grid& launch, std::optional<unsigned> wave) {
    launch_ = &launch;
    next_wave_ = wave;
  }
  void hand_baton() { baton_.hand_over(); }

  [[nodiscard]] block& resident() { return block_; }
  [[nodiscard]] pthread_t thread() const { return thread_; }

  /// Classifies an address if it is this block's or this launch's own: stack, shared memory or arguments.
  [[nodiscard]] std::optional<place> classify(std::uintptr_t address) const;

 private:
  class wave_picker;

  [[noreturn]] void main();
  [[noreturn]] void serve_wave(unsigned index);
  void follow_orders();
  void pass_baton(worker* next);
  void switch_to_wave(unsigned index);

  baton baton_;
  grid* launch_ = nullptr;
  std::optional<unsigned> next_wave_;
  block block_;
  stack_range wave_stacks_{max_waves};
  std::array<boost::fibers::context*, max_waves> wave_fibers_{};
  wave_picker* picker_ = nullptr;
  std::vector<place> thread_locals_;
  pthread_t thread_{};
};

/// The worker that this OS thread is, or null on the host.
extern constinit thread_local worker* this_worker;

/// The worker of a slot, with stacks for blocks of `threads`. Throws std::system_error.
worker& prepare_worker(unsigned slot, unsigned threads);

/// Makes sure that `count` workers can have that many stacks each, by taking stacks from idle ones.
void make_room_for_lanes(unsigned count, unsigned threads);

}  // namespace lanewise::sim::detail
