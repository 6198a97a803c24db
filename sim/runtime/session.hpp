#pragma once

#include <lanewise/sim.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/heap.hpp"
#include "engine/launch_state.hpp"
#include "engine/weak_memory/weak_memory.hpp"
#include "events/event_stream.hpp"
#include "events/events.hpp"
#include "events/memory_model.hpp"
#include "report/reporter.hpp"
#include "runtime/google_test.hpp"
#include "runtime/marked_buffers.hpp"
#include "runtime/peers.hpp"
#include "schedules/chooser.hpp"
#include "schedules/scheduler.hpp"
#include "search/search_path.hpp"

namespace lanewise::sim::detail {

class page_file;

/// One run: a set of options, with the schedule, the checks and the findings that go with them.
class session final : public finding_sink {
 public:
  /// `chosen` has its replay token resolved and its target and GPU set. With a `search`, this is its next execution.
  /// Throws std::invalid_argument.
  session(const options& chosen, bool prints, std::shared_ptr<search_path> search = nullptr);
  ~session() override;

  /// Starts the checks afresh, since they have not seen what happened under another session.
  void activate(const heap& memory, const peer_access& peers, const buffer_pools& pools);
  void deactivate();
  /// Watches what a host compiler's kernels do with variables. On a device other than 0 they would give wrong results,
  /// so that is watched even with no checks. It is put off until such a launch, since any observer slows a run.
  void watch_variables(const peer_access& peers);
  /// Deactivates it for a scope that opens within it.
  void make_way();

  /// Prints and writes what the run has found.
  void finish();

  /// With `options::leak_check`, reports what was allocated under this session and is still live.
  void report_leaks(const heap& memory);
  /// The findings so far, and the leaks that there would be if the run ended now.
  [[nodiscard]] std::vector<finding> findings_with_leaks(const heap& memory) const;

  void report(finding found) override;
  void refuse() override { events_.refuse(); }

  /// The process is exiting, and its static objects may be gone.
  void note_ending() { is_ending_ = true; }

  /// Another schedule might have made this run differ.
  void note_schedule_matters() { schedule_matters_ = true; }

  /// Names the kernel that findings are about, or none if it is empty.
  void set_kernel(std::string_view name, std::string_view written = {}) {
    kernel_ = name;
    has_launched_ = true;
    if (!name.empty()) reporter_.note_launch(name, written);
  }

  /// Prints the findings of the launch, which has ended or is waiting for the host.
  void leave_kernel();

  [[nodiscard]] launch_environment environment();
  [[nodiscard]] const lanewise::detail::gpu_description& gpu() const {
    return lanewise::detail::describe(*chosen_.gpu);
  }
  [[nodiscard]] const options& chosen() const { return chosen_; }
  /// Replays the run so far.
  [[nodiscard]] std::string token() const { return search_ ? search_->token(chosen_) : token_; }
  [[nodiscard]] bool prints() const { return prints_; }
  [[nodiscard]] const chooser& choices() const { return choices_; }
  [[nodiscard]] event_stream& events() { return events_; }
  [[nodiscard]] detail::reporter& reporter() { return reporter_; }
  [[nodiscard]] protocol_counts& protocol() { return protocol_; }

 private:
  [[nodiscard]] std::vector<finding> leaks(const heap& memory) const;
  void connect_observers();

  options chosen_;
  bool prints_;
  std::string token_;
  chooser choices_;
  std::shared_ptr<search_path> search_;
  std::unique_ptr<scheduler> scheduler_;
  newest_value_model strong_memory_;
  std::unique_ptr<weak_memory> weak_memory_;
  std::vector<std::unique_ptr<observer>> checks_;
  std::unique_ptr<observer> variable_watch_;
  detail::reporter reporter_;
  std::unique_ptr<page_file> page_;  ///< Null without `options::html`.
  google_test_failures failures_;
  event_stream events_;
  std::string_view kernel_;
  bool has_launched_ = false;
  bool is_ending_ = false;
  bool schedule_matters_ = false;
  protocol_counts protocol_;
  std::optional<std::uint64_t> earlier_allocations_;  ///< How many were made before it first became active.
};

}  // namespace lanewise::sim::detail
