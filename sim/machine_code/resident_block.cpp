#include "machine_code/resident_block.hpp"

#include <algorithm>
#include <functional>
#include <string_view>

namespace lanewise::sim::machine_code {
namespace {

/// A wave that polls without sleeping is set aside after this many rounds, so that no schedule has to be fair.
constexpr unsigned loops_in_a_turn = 256;

void begin_turn(wave& waking) {
  waking.status = wave_status::running;
  waking.loop_credit = loops_in_a_turn;
  waking.stale_load = 0;
}

template <class T>
u64 hash_of(std::span<const T> items) {
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
}

}  // namespace

void resident_block::begin_launch(launch_context& launch, const detail::launch_info& about) {
  launch_ = &launch;
  info_ = {.launch = &about, .slot = slot};
  shared_.compute_unit = slot;
  wave_count_ = (about.threads + about.wave_size - 1) / about.wave_size;
  if (waves_.size() < wave_count_) waves_.resize(wave_count_);
  for (cache& each : near_caches_) each.invalidate();
  far_cache_.invalidate();
}

void resident_block::begin(const start_state& start, u64 index) {
  info_.index = index;
  shared_.lds.reset(start.lds_bytes());
  shared_.live_waves = wave_count_;
  shared_.arrived_waves = 0;
  shared_.barrier_rounds = 0;
  launch_->counts.waves += wave_count_;
  for (unsigned number = 0; number < wave_count_; ++number) {
    wave& fresh = waves_[number];
    fresh.launch = launch_;
    fresh.block = &shared_;
    fresh.index = number;
    fresh.indexing = {};
    fresh.caches = {&near_caches_[start.spans_two_units() ? number % 2 : 0], &far_cache_};
    fresh.waits.reset();
    fresh.lds_accesses.clear();
    fresh.messages.clear();
    fresh.barrier_arrivals = 0;
    fresh.has_spun = false;
    start.apply(fresh, index);
    begin_turn(fresh);
  }
  update_ready();
}

void resident_block::wake() {
  for (wave& each : waves())
    if (each.status == wave_status::set_aside) begin_turn(each);
  update_ready();
}

void resident_block::update_ready() {
  ready = 0;
  for (wave& each : waves()) {
    if (each.status == wave_status::at_barrier && each.barrier_arrivals <= shared_.barrier_rounds)
      each.status = wave_status::running;
    if (each.status == wave_status::running) ready |= 1U << each.index;
  }
}

u64 resident_block::fingerprint(unsigned vector_registers) {
  u64 hash = 0;
  for (const wave& each : waves()) {
    const auto vectors = std::span(each.vectors).first(std::min(vector_registers, vector_count));
    const auto accumulators =
        std::span(each.vectors).subspan(first_accumulator, std::min(vector_registers, first_accumulator));
    const std::array parts{hash, each.next, hash_of<u32>(each.scalars), hash_of(vectors), hash_of(accumulators)};
    hash = hash_of<u64>(parts);
  }
  return hash;
}

}  // namespace lanewise::sim::machine_code
