#include "schedules/stepwise_order.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

#include "schedules/fixed_order.hpp"

namespace lanewise::sim::detail {
namespace {

/// A wave that takes this many turns with no atomic or volatile access may be waiting for a plain store.
constexpr unsigned most_idle_turns = 256;

}  // namespace

stepwise_order::stepwise_order(chooser& choices)
    : choices_(&choices), in_order_(std::make_unique<fixed_order>(false)) {}

launch_plan stepwise_order::plan(const launch_shape& shape) {
  set_stepwise(shape.blocks <= most_stepped_waves / shape.waves_in_block);
  if (!stepwise()) {
    reach(search_limit::many_waves);
    return {};
  }
  const auto blocks = static_cast<unsigned>(shape.blocks);
  resident_ = shape.resident.value_or(default_resident);
  waves_in_block_ = shape.waves_in_block;
  wave_count_ = blocks * waves_in_block_;
  idle_turns_ = 0;
  return {.resident = resident_, .order = choose_start_order(blocks)};
}

/// The first blocks are all resident before any runs, so their order is no choice.
std::vector<std::uint64_t> stepwise_order::choose_start_order(unsigned blocks) {
  std::vector<std::uint64_t> order(blocks);
  std::iota(order.begin(), order.end(), 0);
  const unsigned first_blocks = std::min(resident_, blocks);
  unsigned passed_over = 0;
  for (unsigned place = 0; place < blocks; ++place) {
    passed_over =
        place < first_blocks ? passed_over + pick(blocks - first_blocks - passed_over + 1) : pick(blocks - place);
    const auto next = order.begin() + place;
    std::rotate(next, next + passed_over, next + passed_over + 1);
  }
  return order;
}

decision stepwise_order::decide(const scheduling_point& point) {
  if (stepwise()) {
    if (const std::optional<decision> next = step(point)) return *next;
    set_stepwise(false);
  }
  return in_order_->decide(point);
}

std::optional<decision> stepwise_order::step(const scheduling_point& point) {
  if (point.can_start) return decision{};
  if (point.turn_ended && ++idle_turns_ > most_idle_turns) {
    reach(search_limit::restless_loop);
    return std::nullopt;
  }
  wave_set waiting = 0;
  for (scheduled_block* block : point.blocks) {
    for (std::uint32_t ready = block->ready; ready != 0; ready &= ready - 1) {
      const auto index = static_cast<unsigned>(std::countr_zero(ready));
      running_ = 1 + (static_cast<unsigned>(block->ordinal) * waves_in_block_) + index;
      waves_.at(running_) = {block, index};
      if (pending_step_of(running_).signals.empty()) return waves_.at(running_);
      waiting |= only(running_);
    }
  }
  idle_turns_ = 0;
  running_ = pick_wave(waiting);
  return (waiting & only(running_)) != 0 ? std::optional{waves_.at(running_)} : std::nullopt;
}

unsigned stepwise_order::choose_age(const access_event& load, age_range ages) {
  return stepwise() ? pick_age(load, ages) : 0;
}

unsigned stepwise_order::pick_wave(wave_set /*waiting*/) { return pick(wave_count_ + 1); }
unsigned stepwise_order::pick_age(const access_event& /*load*/, age_range ages) { return pick(ages.oldest + 1); }
unsigned stepwise_order::pick(unsigned count) { return static_cast<unsigned>(choices_->choose(count)); }

}  // namespace lanewise::sim::detail
