// The race observer against the reference model, on generated programs.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "checks/race/race_observer.hpp"
#include "reference_model.hpp"
#include "trace.hpp"

namespace race_test {
namespace {

namespace sim = lanewise::sim;
namespace detail = sim::detail;

constexpr unsigned slots = 4;

/// Plays a trace to the observer as events. Each step's site is its position, so a finding tells its two steps.
class player final : public detail::finding_sink {
 public:
  void report(sim::finding found) override { findings_.push_back(std::move(found)); }
  void refuse() override { FAIL() << "a race stops nothing"; }

  std::vector<sim::finding> play(const trace& steps) {
    observer_->on_launch_begin(launch_);
    for (std::size_t at = 0; at < steps.size(); ++at) play(steps[at], {.pc = at + 1});
    for (const auto& [index, block] : blocks_) observer_->on_block_end(block);
    observer_->on_launch_end(launch_);
    return findings_;
  }

 private:
  using memory = std::array<std::uint8_t, memory_bytes>;

  void play(const step& taken, detail::call_site site) {
    const auto [entry, is_new] = blocks_.try_emplace(taken.block, &launch_, taken.block, taken.block % slots);
    const detail::block_info& block = entry->second;
    if (is_new) observer_->on_block_begin(block);
    const detail::lane_info lane{&block,
                                 {taken.block, taken.thread, taken.thread / wave_size, taken.thread % wave_size}};
    switch (taken.action) {
      case action::load:
      case action::store:
      case action::update:
        access(taken, lane, site);
        break;
      case action::fence:
        observer_->on_fence({&lane, taken.order, taken.scope, site});
        break;
      case action::wave_barrier:
        observer_->on_wave_barrier({&block, lane.id.wave, taken.members, site});
        break;
      case action::block_barrier:
        observer_->on_block_barrier({&block, site});
        break;
      case action::end_block:
        observer_->on_block_end(block);
        blocks_.erase(entry);
    }
  }

  void access(const step& taken, const detail::lane_info& lane, detail::call_site site) {
    memory& bytes = taken.shared ? shared_.at(lane.block->slot) : global_;
    const auto base = reinterpret_cast<std::uintptr_t>(bytes.data());
    const detail::place where = taken.shared
                                    ? detail::place{detail::region::dynamic_shared, base, memory_bytes}
                                    : detail::place{detail::region::allocation, base, memory_bytes, &allocation_};
    constexpr std::array kinds{detail::access_kind::read, detail::access_kind::write,
                               detail::access_kind::read_modify_write};
    observer_->on_access({.lane = &lane,
                          .address = base + taken.offset,
                          .size = taken.size,
                          .kind = kinds.at(static_cast<std::size_t>(taken.action)),
                          .mode = taken.atomic ? detail::access_mode::atomic : detail::access_mode::plain,
                          .order = taken.order,
                          .scope = taken.scope,
                          .place = where,
                          .site = site});
    if (taken.writes()) std::fill_n(&bytes.at(taken.offset), taken.size, taken.value);
    observer_->on_lane_pause(lane);
  }

  alignas(16) memory global_{};
  alignas(16) std::array<memory, slots> shared_{};
  detail::allocation allocation_{.id = 1, .size = memory_bytes};
  detail::launch_info launch_{
      .kernel = "generated", .target = lanewise::target::gfx1030, .wave_size = wave_size, .threads = block_threads};
  std::map<unsigned, detail::block_info> blocks_;
  std::unique_ptr<detail::observer> observer_ = detail::make_race_observer(*this);
  std::vector<sim::finding> findings_;
};

std::size_t position(const sim::finding_side& side) { return side.stack.at(0) - 1; }

bool names(const sim::finding_side& side, const step& taken) {
  return side.thread->block == taken.block && side.thread->thread == taken.thread;
}

/// The kind of a race, if its stores do not count as being of the same value.
sim::finding_kind kind_by_threads(const step& first, const step& second) {
  if (first.block == second.block && first.thread / wave_size == second.thread / wave_size)
    return sim::finding_kind::lockstep_race;
  return first.shared ? sim::finding_kind::shared_race : sim::finding_kind::global_race;
}

bool same_value(const step& first, const step& second) {
  return first.writes() && second.writes() && !first.atomic && !second.atomic && first.value == second.value;
}

/// The observer must flag exactly the steps that race with an earlier one, and name only true pairs.
testing::AssertionResult agree(const trace& steps, const std::vector<std::vector<std::size_t>>& races,
                               const std::vector<sim::finding>& findings) {
  std::vector<bool> flagged(steps.size());
  std::size_t first_harmful = steps.size();
  for (const sim::finding& found : findings) {
    const std::size_t second = position(found.sides.at(0));
    const std::size_t first = position(found.sides.at(1));
    flagged[second] = true;
    if (std::ranges::count(races[second], first) == 0)
      return testing::AssertionFailure() << "false alarm: " << first << " and " << second;
    if (!names(found.sides[0], steps[second]) || !names(found.sides[1], steps[first]))
      return testing::AssertionFailure() << "wrong thread: " << first << " and " << second;
    if (found.kind == sim::finding_kind::same_value_race) continue;
    first_harmful = std::min(first_harmful, second);
    if (found.kind != kind_by_threads(steps[first], steps[second]))
      return testing::AssertionFailure() << "wrong kind: " << first << " and " << second;
  }

  std::size_t expected_harmful = steps.size();
  for (std::size_t second = steps.size(); second-- > 0;) {
    if (!races[second].empty() && !flagged[second])
      return testing::AssertionFailure() << "missed: " << races[second].back() << " and " << second;
    for (const std::size_t first : races[second])
      if (!same_value(steps[first], steps[second])) expected_harmful = second;
  }
  // Whether a store was overwritten is kept for each word, so severity is exact only if stores are of whole words.
  const bool whole_words = std::ranges::all_of(
      steps, [](const step& taken) { return !taken.writes() || (taken.offset % 4 == 0 && taken.size % 4 == 0); });
  if (whole_words && first_harmful != expected_harmful)
    return testing::AssertionFailure() << "the first race of unequal values is at " << expected_harmful << ", not "
                                       << first_harmful;
  return testing::AssertionSuccess();
}

TEST(race_agreement, flags_exactly_the_accesses_that_the_reference_model_does) {
  constexpr unsigned programs = 8'000;
  unsigned race_free = 0;
  std::map<sim::finding_kind, unsigned> kinds;
  for (unsigned seed = 0; seed < programs; ++seed) {
    const trace steps = generate_trace(seed);
    const std::vector<sim::finding> findings = player{}.play(steps);
    ASSERT_TRUE(agree(steps, reference_races(steps), findings)) << "seed " << seed << '\n' << to_string(steps);
    race_free += findings.empty() ? 1U : 0U;
    for (const sim::finding& found : findings) ++kinds[found.kind];
  }
  // Agreement would mean little if nearly all programs raced, or nearly none.
  EXPECT_GT(race_free, programs / 4);
  EXPECT_LT(race_free, programs * 3 / 4);
  for (const auto kind : {sim::finding_kind::shared_race, sim::finding_kind::global_race,
                          sim::finding_kind::lockstep_race, sim::finding_kind::same_value_race})
    EXPECT_GT(kinds[kind], 100U) << name(kind);
}

}  // namespace
}  // namespace race_test
