#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/lane_set.hpp"
#include "schedules/scheduler.hpp"

namespace lanewise::sim::detail {

/// Waves of one launch, numbered from 1 in the order in which they start. Bit 0 is never set.
using wave_set = lane_set;
inline constexpr unsigned most_stepped_waves = 63;

/// What keeps a search from being complete.
enum class search_limit : std::uint8_t {
  none,
  many_waves,
  many_choices,
  many_stores,
  mixed_sizes,
  restless_loop,
  unrepeatable,
  unordered_work,
  inner_scope,
};

/// The schedule `exhaustive`. Waves run without a choice until each is about to make an atomic or volatile access, or
/// waits at a barrier. Then one is chosen to take that step. This class follows a token; a search overrides its
/// choices.
class stepwise_order : public scheduler {
 public:
  explicit stepwise_order(chooser& choices);

  launch_plan plan(const launch_shape& shape) final;
  decision decide(const scheduling_point& point) final;
  unsigned choose_age(const access_event& load, age_range ages) final;

 protected:
  /// One of `waiting`. Any other answer lets the rest of the launch run in order.
  virtual unsigned pick_wave(wave_set waiting);
  virtual unsigned pick_age(const access_event& load, age_range ages);
  virtual unsigned pick(unsigned count);
  virtual void reach(search_limit /*limit*/) {}

  [[nodiscard]] const pending_step& pending_step_of(unsigned wave) const {
    return waves_.at(wave).block->pending_steps.at(waves_.at(wave).wave);
  }
  [[nodiscard]] unsigned wave_count() const { return wave_count_; }
  [[nodiscard]] unsigned first_wave_of_block(unsigned wave) const { return wave - ((wave - 1) % waves_in_block_); }
  [[nodiscard]] unsigned waves_in_block() const { return waves_in_block_; }
  [[nodiscard]] unsigned running() const { return running_; }
  [[nodiscard]] bool all_blocks_resident() const { return wave_count_ <= resident_ * waves_in_block_; }

 private:
  std::vector<std::uint64_t> choose_start_order(unsigned blocks);
  std::optional<decision> step(const scheduling_point& point);

  chooser* choices_;
  std::unique_ptr<scheduler> in_order_;
  unsigned resident_ = 0;
  unsigned waves_in_block_ = 0;
  unsigned wave_count_ = 0;
  unsigned running_ = 0;
  unsigned idle_turns_ = 0;
  std::array<decision, most_stepped_waves + 1> waves_{};
};

}  // namespace lanewise::sim::detail
