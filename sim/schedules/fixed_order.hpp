#pragma once

#include <bit>
#include <cstdint>

#include "schedules/scheduler.hpp"

namespace lanewise::sim::detail {

constexpr unsigned lowest_wave(std::uint32_t waves) { return static_cast<unsigned>(std::countr_zero(waves)); }
constexpr unsigned highest_wave(std::uint32_t waves) {
  return max_waves - 1 - static_cast<unsigned>(std::countl_zero(waves));
}

/// Runs the oldest block for as long as it can. In reverse, blocks and waves both go from last to first.
class fixed_order final : public scheduler {
 public:
  explicit fixed_order(bool reversed) : reversed_(reversed) {}

  launch_plan plan(const launch_shape& shape) override {
    return reversed_ ? launch_plan{.first = shape.blocks - 1, .stride = shape.blocks - 1} : launch_plan{};
  }

  decision decide(const scheduling_point& point) override {
    for (scheduled_block* block : point.blocks) {
      if (block->ready != 0) return {block, reversed_ ? highest_wave(block->ready) : lowest_wave(block->ready)};
    }
    return {};
  }

 private:
  bool reversed_;
};

}  // namespace lanewise::sim::detail
