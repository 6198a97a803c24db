#pragma once

#include <cstdint>
#include <vector>

#include "engine/worker.hpp"

namespace lanewise::sim::detail {

/// One launch: starts its blocks, lets one of their workers run at a time, and sees that it ends.
class grid final : public block_dispatcher {
 public:
  using block_dispatcher::block_dispatcher;

  /// Called by the host, which waits until the launch has ended. With `may_wait`, a launch that is stuck polling the
  /// host's memory gives hipErrorNotReady instead, and must be resumed before another runs.
  hipError_t run(bool may_wait = false);
  hipError_t resume(bool may_wait);

  void begin_block(block& fresh) override;
  worker* choose_next(worker& current, unsigned wave, pause_reason reason) override;
  [[nodiscard]] std::vector<const block*> resident_blocks() const override;

 private:
  [[nodiscard]] bool can_start() const { return unstarted() > 0 && resident_.size() < resident_limit(); }
  worker* assign_start();
  worker* end_launch();
  void end_block(block& done);
  void keep_moving();
  void end_round();
  bool wake_all();
  bool wait_for_host();
  hipError_t end_or_wait();

  bool may_wait_ = false;
  bool is_waiting_ = false;
  semaphore resumed_;
  std::uint64_t rounds_ = 0;
  std::vector<worker*> workers_;  ///< By slot.
  std::vector<worker*> idle_;
  std::vector<scheduled_block*> resident_;  ///< Oldest first.
};

}  // namespace lanewise::sim::detail
