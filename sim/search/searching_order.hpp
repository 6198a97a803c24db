#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "events/events.hpp"
#include "schedules/stepwise_order.hpp"
#include "search/execution_graph.hpp"
#include "search/search_path.hpp"
#include "search/stream_watch.hpp"

namespace lanewise::sim::detail {

/// Steers one execution of a search along its path, and adds to the path the alternatives that could end differently.
///
/// The reduction is dynamic, with source sets and sleep sets: another wave is tried at a step only to reverse a race,
/// and a wave that has been tried sleeps until a step that it does not commute with. A sleeping load wakes when there
/// is a new store to read, and must then read one.
class searching_order final : public stepwise_order, public observer {
 public:
  searching_order(search_path& path, chooser& choices) : stepwise_order(choices), path_(&path) {}

  void on_launch_begin(const launch_info& launch) override;
  void on_access(const access_event& access) override;
  void on_block_barrier(const block_barrier_event& barrier) override;
  void on_ordering(const ordering_event& ordering) override { streams_.order(ordering); }

 protected:
  unsigned pick_wave(wave_set waiting) override;
  unsigned pick_age(const access_event& load, age_range ages) override;
  unsigned pick(unsigned count) override;
  void reach(search_limit limit) override { path_->reach(limit); }

 private:
  struct taken_step {
    std::size_t branch;
    wave_set waiting;
    wave_set awake;
    bool only_loads;
  };

  const branch* branch_among(unsigned count, std::uint64_t wanted, unsigned first, std::uint64_t repeats = 0);
  wave_set awake_among(wave_set waiting);
  [[nodiscard]] unsigned likeliest(wave_set awake) const;
  void take(const branch& chosen, wave_set waiting, wave_set awake);
  void reverse(const step_race& race);
  [[nodiscard]] bool has_newer_store(const access_event& signal, std::size_t since) const;

  search_path* path_;
  bool abandoned_ = false;  ///< Other executions cover all that this one could still do.
  execution_graph graph_;
  stream_watch streams_;
  std::vector<taken_step> steps_;
  std::vector<unsigned> by_first_step_;  ///< The waves that have taken a step.
  /// The wave of the latest step, if that only loads, and an earlier execution took it with other values.
  wave_set rereader_ = 0;
  wave_set asleep_ = 0;
  std::array<std::size_t, most_stepped_waves + 1> asleep_since_{};
  /// The running step was asleep since this one, and has yet to read a store made since.
  std::optional<std::size_t> needs_store_since_;
};

}  // namespace lanewise::sim::detail
