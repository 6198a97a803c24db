#pragma once

#include <lanewise/sim/hip/coordinates.hpp>
#include <lanewise/sim/hip/launch.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "engine/progress.hpp"
#include "engine/shared_tally.hpp"
#include "events/event_stream.hpp"
#include "events/events.hpp"
#include "events/memory_model.hpp"
#include "schedules/scheduler.hpp"

namespace lanewise::sim::detail {

/// What a launch runs under.
struct launch_environment {
  event_stream* events = nullptr;
  finding_sink* findings = nullptr;
  detail::scheduler* scheduler = nullptr;
  memory_model* memory = nullptr;
  std::optional<unsigned> resident;
  std::uint64_t step_budget = 0;
  std::string (*explain_shared_limit)(std::size_t limit) = nullptr;
};

/// The part of a running launch that its blocks, waves and lanes use.
class launch_state {
 public:
  launch_state(const launch_request& request, const launch_info& info, const launch_environment& environment);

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

  [[nodiscard]] std::uint64_t unstarted() const { return info_->blocks - started_; }
  /// The index of the block that starts `ordinal`-th.
  [[nodiscard]] std::uint64_t block_at(std::uint64_t ordinal) const;

 protected:
  [[nodiscard]] detail::scheduler& scheduler() const { return *environment_.scheduler; }
  [[nodiscard]] hipError_t error() const { return error_; }

  /// Asks the schedule for the order of the blocks, and for how many may be resident.
  void make_plan();
  [[nodiscard]] unsigned resident_limit() const { return plan_.resident; }

  /// Counts a block as started, and returns how many started before it.
  std::uint64_t take_ordinal() { return started_++; }

  /// Whether `note_signal` has been called since the last time.
  bool take_signal() { return std::exchange(signalled_, false); }

 private:
  const launch_request* request_;
  const launch_info* info_;
  launch_environment environment_;
  progress_monitor progress_;
  shared_tally shared_tally_;
  launch_plan plan_;
  hipError_t error_ = hipSuccess;
  bool signalled_ = false;
  std::uint64_t started_ = 0;
  long long clock_ = 0;
};

}  // namespace lanewise::sim::detail
