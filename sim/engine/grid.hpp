#pragma once

#include <lanewise/sim/hip/coordinates.hpp>
#include <lanewise/sim/hip/launch.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "events/event_stream.hpp"
#include "events/events.hpp"
#include "execution/memory_model.hpp"
#include "execution/progress.hpp"
#include "execution/shared_tally.hpp"
#include "schedules/scheduler.hpp"

namespace lanewise::sim::detail {

class block;
class worker;

/// What a launch runs under.
struct launch_environment {
  event_stream* events = nullptr;
  finding_sink* findings = nullptr;
  detail::scheduler* scheduler = nullptr;
  memory_model* memory = nullptr;
  std::optional<unsigned> resident;
  std::uint64_t step_budget = 0;
};

/// One launch: starts its blocks, passes the baton between their workers, and sees that it ends.
class grid {
 public:
  grid(const launch_request& request, const launch_info& info, const launch_environment& environment);

  /// Called by the host, which waits until the launch has ended.
  hipError_t run();

  // The worker that holds the baton calls the rest.

  void begin_block(block& fresh);

  /// Gives a worker its orders and returns it, or returns null once the launch has ended.
  worker* choose_next(worker& current, unsigned wave, pause_reason reason);
  static void return_to_host();

  /// Ends the launch before any other wave runs.
  void fail(hipError_t error) { error_ = error; }
  void fail(finding found);
  [[nodiscard]] bool failed() const { return error_ != hipSuccess; }

  /// A lane has made a write that another may be polling for.
  void note_signal() { signalled_ = true; }

  /// Counts an access to static shared memory. Reports bad-launch and returns false once the kernel has too much.
  [[nodiscard]] bool shared_memory_fits(const access_event& access);

  [[nodiscard]] long long read_clock();

  [[nodiscard]] bool holds_constant_at(std::uintptr_t address) const {
    return address - reinterpret_cast<std::uintptr_t>(&coordinates) < sizeof coordinates ||
           address - reinterpret_cast<std::uintptr_t>(request_->body.closure) < request_->body.size;
  }

  [[nodiscard]] const launch_request& request() const { return *request_; }
  [[nodiscard]] const launch_info& info() const { return *info_; }
  [[nodiscard]] event_stream& events() const { return *environment_.events; }
  [[nodiscard]] finding_sink& findings() const { return *environment_.findings; }
  [[nodiscard]] memory_model& memory() const { return *environment_.memory; }
  [[nodiscard]] bool stepwise() const { return environment_.scheduler->stepwise(); }
  [[nodiscard]] progress_monitor& progress() { return progress_; }

  [[nodiscard]] std::vector<const block*> resident_blocks() const;
  [[nodiscard]] std::uint64_t unstarted() const { return info_->blocks - started_; }
  /// The index of the block that starts `ordinal`-th.
  [[nodiscard]] std::uint64_t block_at(std::uint64_t ordinal) const;

 private:
  [[nodiscard]] bool can_start() const { return unstarted() > 0 && resident_.size() < plan_.resident; }
  worker* assign_start();
  worker* end_launch();
  void end_block(block& done);
  void keep_moving();
  void end_round();
  bool wake_all();

  const launch_request* request_;
  const launch_info* info_;
  launch_environment environment_;
  progress_monitor progress_;
  shared_tally shared_tally_;
  launch_plan plan_;
  hipError_t error_ = hipSuccess;
  bool signalled_ = false;
  std::uint64_t started_ = 0;
  std::uint64_t rounds_ = 0;
  long long clock_ = 0;
  std::vector<worker*> workers_;  ///< By slot.
  std::vector<worker*> idle_;
  std::vector<resident_block*> resident_;  ///< Oldest first.
};

}  // namespace lanewise::sim::detail
