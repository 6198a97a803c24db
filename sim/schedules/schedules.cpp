#include "schedules/schedules.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include "schedules/fixed_order.hpp"
#include "schedules/stepwise_order.hpp"

namespace lanewise::sim::detail {
namespace {

unsigned any_of(std::uint32_t waves, chooser& choices) {
  for (auto skip = choices.choose(static_cast<unsigned>(std::popcount(waves))); skip > 0; --skip) waves &= waves - 1;
  return lowest_wave(waves);
}

unsigned any_residency(chooser& choices) {
  return default_resident + static_cast<unsigned>(choices.choose(default_resident + 1));
}

launch_plan any_plan(std::uint64_t blocks, chooser& choices) {
  launch_plan plan{
      .resident = any_residency(choices), .first = choices.choose(blocks), .stride = 1 + choices.choose(blocks)};
  while (std::gcd(plan.stride, blocks) != 1) ++plan.stride;
  return plan;
}

class seeded_order : public scheduler {
 public:
  explicit seeded_order(chooser& choices) : choices_(&choices) {}

  unsigned choose_age(const access_event& /*load*/, age_range ages) final {
    const bool is_stale = ages.oldest > 0 && choices_->choose(stale_one_in) == 1;
    return is_stale ? 1 + static_cast<unsigned>(choices_->choose(ages.oldest)) : 0;
  }

 protected:
  [[nodiscard]] chooser& choices() const { return *choices_; }

 private:
  static constexpr unsigned stale_one_in = 3;

  chooser* choices_;
};

class random_order final : public seeded_order {
 public:
  using seeded_order::seeded_order;

  launch_plan plan(const launch_shape& shape) override { return any_plan(shape.blocks, choices()); }

  decision decide(const scheduling_point& point) override {
    candidates_.clear();
    scheduled_block* same = nullptr;
    for (scheduled_block* block : point.blocks) {
      if (block->ready == 0) continue;
      candidates_.push_back(block);
      if (block == point.paused) same = block;
    }
    if (point.can_start) candidates_.push_back(nullptr);

    // Changing block changes OS thread, and at a block's own points it shows only races, which are found anyway.
    const bool stays = same != nullptr && point.reason == pause_reason::in_block &&
                       (candidates_.size() == 1 || choices().choose(leaves_block_one_in) != 1);
    scheduled_block* const block = stays ? same : candidates_[choices().choose(candidates_.size())];
    return block == nullptr ? decision{} : decision{block, any_of(block->ready, choices())};
  }

 private:
  static constexpr unsigned leaves_block_one_in = 32;

  std::vector<scheduled_block*> candidates_;
};

/// Probabilistic concurrency testing: the ready wave of highest priority runs, and at a few points its priority drops
/// below all others.
class priority_order final : public seeded_order {
 public:
  using seeded_order::seeded_order;

  launch_plan plan(const launch_shape& shape) override {
    waves_ = shape.waves_in_block;
    points_ = 0;
    // A launch's length is not known beforehand, so guess at several scales.
    const std::uint64_t length = shape.blocks * waves_ << (1 + choices().choose(6));
    for (std::uint64_t& point : change_points_) point = 1 + choices().choose(length);
    return any_plan(shape.blocks, choices());
  }

  void block_started(const scheduled_block& block) override {
    if (priorities_.size() <= block.slot) priorities_.resize(block.slot + 1);
    for (unsigned wave = 0; wave < waves_; ++wave) {
      priorities_[block.slot][wave] = static_cast<int>(choices().choose(priority_levels));
    }
  }

  decision decide(const scheduling_point& point) override {
    if (point.paused != nullptr && std::ranges::count(change_points_, ++points_) != 0) {
      priorities_[point.paused->slot][point.paused_wave] = --lowest_priority_;
    }
    decision best;
    if (point.can_start) return best;
    for (scheduled_block* block : point.blocks) {
      for (std::uint32_t waves = block->ready; waves != 0; waves &= waves - 1) {
        const decision next{block, lowest_wave(waves)};
        if (best.block == nullptr || priority(next) > priority(best)) best = next;
      }
    }
    return best;
  }

 private:
  static constexpr unsigned priority_levels = 1U << 12U;

  [[nodiscard]] std::int64_t priority(decision wave) const { return priorities_[wave.block->slot][wave.wave]; }

  unsigned waves_ = 0;
  std::uint64_t points_ = 0;
  std::array<std::uint64_t, 3> change_points_{};
  std::vector<std::array<std::int64_t, max_waves>> priorities_;
  std::int64_t lowest_priority_ = 0;
};

/// Holds one block at a time just before or after it publishes, while later blocks pile up behind it. The newest
/// block runs first, so once the hold ends it looks back over all the others.
class stalling_order final : public seeded_order {
 public:
  using seeded_order::seeded_order;

  launch_plan plan(const launch_shape& /*shape*/) override {
    victim_.reset();
    return {.resident = any_residency(choices())};
  }

  void block_started(const scheduled_block& block) override {
    if (victim_ && victim_->points_left == 0 && --victim_->starts_left > 0) return;
    if (choices().choose(4) == 0) {
      victim_.reset();
    } else {
      victim_ = {block.ordinal, 1 + choices().choose(latest_point),
                 std::uint64_t{2} << choices().choose(std::bit_width(max_resident))};
    }
  }

  decision decide(const scheduling_point& point) override {
    if (victim_ && victim_->points_left > 0 && point.reason == pause_reason::publishing && point.paused != nullptr &&
        point.paused->ordinal == victim_->ordinal) {
      --victim_->points_left;
    }
    scheduled_block* held = nullptr;
    for (std::size_t index = point.blocks.size(); index-- > 0;) {
      scheduled_block* const block = point.blocks[index];
      if (block->ready == 0) continue;
      if (!victim_ || victim_->points_left > 0 || block->ordinal != victim_->ordinal)
        return {block, lowest_wave(block->ready)};
      held = block;
    }
    if (point.can_start || held == nullptr) return {};
    victim_.reset();
    return {held, lowest_wave(held->ready)};
  }

 private:
  /// Before and after each of a tile's ticket, aggregate and prefix.
  static constexpr unsigned latest_point = 6;

  struct victim {
    std::uint64_t ordinal;
    std::uint64_t points_left;  ///< Publishing points until it is held.
    std::uint64_t starts_left;  ///< Block starts until it is let go.
  };

  std::optional<victim> victim_;
};

}  // namespace

std::unique_ptr<scheduler> make_scheduler(schedule kind, chooser& choices) {
  switch (kind) {
    case schedule::random:
      return std::make_unique<random_order>(choices);
    case schedule::pct:
      return std::make_unique<priority_order>(choices);
    case schedule::stall:
      return std::make_unique<stalling_order>(choices);
    case schedule::exhaustive:
      return std::make_unique<stepwise_order>(choices);
    case schedule::in_order:
    case schedule::reverse:
      break;
  }
  return std::make_unique<fixed_order>(kind == schedule::reverse);
}

}  // namespace lanewise::sim::detail
