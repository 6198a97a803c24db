#pragma once

#include <lanewise/sim/finding.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "events/events.hpp"
#include "report/timeline/history.hpp"
#include "report/timeline/lane_waits.hpp"
#include "report/timeline/store_log.hpp"

namespace lanewise::sim::detail::tracing {

/// Turns events into a history. It must see each event before the checks do, so that their findings can be placed.
class recorder final : public observer {
 public:
  explicit recorder(history& kept) : history_(&kept) { follow_lanes(); }

  void on_launch_begin(const launch_info& launch) override;
  void on_launch_end(const launch_info& launch) override;
  void on_block_begin(const block_info& block) override;
  void on_block_end(const block_info& block) override;
  void on_access(const access_event& access) override;
  void on_lane_pause(const lane_info& lane) override;
  void on_lane_exit(const lane_info& lane) override;
  void on_fence(const fence_event& fence) override;
  void on_block_barrier(const block_barrier_event& barrier) override;
  void on_protocol(const protocol_event& event) override;

  /// The id of the launch that is running.
  [[nodiscard]] std::optional<std::uint64_t> launch() const { return launch_; }

  /// Ends the running launch where it is, for a process that is about to die.
  void stop();

 private:
  struct publication {
    mark_kind kind;
    unsigned tile;
    std::uintptr_t next_address = 0;  ///< Once it has begun: where a state of several words goes on.
  };

  struct lane_state {
    lane_waits waits;
    std::optional<publication> publishing;
  };

  struct wave_state {
    block_history* block = nullptr;
    unsigned index = 0;
    std::vector<lane_state> lanes{};
    bool spinning = false;  ///< Its last poll failed. Such steps take no time, or a hang would be all that shows.
    step last_wait_ended = 0;
    unsigned lanes_looking_back = 0;
    std::optional<std::size_t> look_back{};  ///< Its place among the block's marks.
    std::optional<std::size_t> last_mark{};
  };

  struct block_state {
    std::uint64_t key = 0;
    unsigned live_threads = 0;
    std::vector<wave_state> waves{};
  };

  /// Events come before their accesses, so what a store did shows only at the next.
  struct pending_store {
    access_event access;
    std::uint64_t before = 0;
  };

  wave_state& enter(const lane_info& lane);
  void take_step(wave_state& wave);
  void end_block(unsigned slot);

  void settle_store();
  void record_store(wave_state& wave, const access_event& access, std::uint64_t value);
  void record_read(wave_state& wave, const access_event& access, std::uint64_t newest);
  void add_mark(wave_state& wave, mark made);
  void begin_look_back(wave_state& wave, const mark& made);
  void end_look_back(wave_state& wave, const protocol_event& event);

  void end_wait(wave_state& wave, wait ended, const logged_store* seen = nullptr);
  void leave_waits(wave_state& wave, lane_state& lane, wait_outcome outcome);
  void add_wait(wave_state& wave, const wait& over);

  history* history_;
  std::optional<std::uint64_t> launch_;
  std::map<unsigned, block_state> resident_;  ///< By slot.
  store_log stores_;
  std::optional<pending_store> pending_;
  bool launch_stopped_ = false;

  wave_state* running_ = nullptr;
  std::optional<unsigned> paused_lane_;  ///< The last of this step's lanes to have stopped.
  bool step_counted_ = false;
};

}  // namespace lanewise::sim::detail::tracing
