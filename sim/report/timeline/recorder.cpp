#include "report/timeline/recorder.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "events/memory_model.hpp"

namespace lanewise::sim::detail::tracing {
namespace {

/// The checks have yet to refuse a bad address.
bool is_readable_word(const access_event& access) {
  const place& where = access.place;
  const bool is_live = where.region == region::allocation ? !where.allocation->freed
                                                          : is_shared(where) || where.region == region::static_storage;
  return is_live && access.size <= sizeof(std::uint64_t) && access.address >= where.base &&
         access.address + access.size <= where.base + where.size;
}

mark mark_by(const lane_info& lane, mark_kind kind, call_site site) {
  return {.kind = kind, .wave = lane.id.wave, .thread = lane.id.thread, .site = chain_of(site)};
}

}  // namespace

void recorder::on_launch_begin(const launch_info& launch) {
  launch_ = launch.id;
  launch_stopped_ = false;
  history_->begin_launch(launch);
}

void recorder::on_launch_end(const launch_info& /*launch*/) { stop(); }

void recorder::stop() {
  if (!launch_) return;
  while (!resident_.empty()) end_block(resident_.begin()->first);
  history_->end_launch(*std::exchange(launch_, std::nullopt));
  stores_.clear();
}

void recorder::on_block_begin(const block_info& block) {
  settle_store();
  const std::uint64_t key = history_->begin_block(block);
  block_history& kept = history_->blocks.at(key);
  block_state& state = resident_[block.slot] = {key, block.launch->threads};
  for (unsigned index = 0; index < kept.waves.size(); ++index)
    state.waves.push_back({&kept, index, std::vector<lane_state>(block.launch->wave_size)});
}

void recorder::on_block_end(const block_info& block) { end_block(block.slot); }

void recorder::end_block(unsigned slot) {
  settle_store();
  block_state& state = resident_.at(slot);
  if (state.live_threads != 0) {
    // Time stood still while they polled, so the waits of a hang get a stretch in which to show.
    if (!std::exchange(launch_stopped_, true))
      history_->now += 2 + (history_->now - history_->blocks.at(state.key).begin + 1) / 8;
    for (wave_state& wave : state.waves) {
      wave.block->stopped = true;
      for (lane_state& lane : wave.lanes) leave_waits(wave, lane, wait_outcome::unfinished);
    }
  }
  history_->end_block(state.key);
  resident_.erase(slot);
  running_ = nullptr;
}

/// A step lasts while the lanes of one wave run in turn.
recorder::wave_state& recorder::enter(const lane_info& lane) {
  settle_store();
  const bool same_wave =
      running_ != nullptr && running_->index == lane.id.wave && running_->block->index == lane.id.block;
  if (same_wave && (!paused_lane_ || lane.id.lane > *paused_lane_)) return *running_;
  running_ = &resident_.at(lane.block->slot).waves[lane.id.wave];
  paused_lane_.reset();
  step_counted_ = false;
  if (!running_->spinning) take_step(*running_);
  return *running_;
}

void recorder::take_step(wave_state& wave) {
  wave.spinning = false;
  if (std::exchange(step_counted_, true)) return;
  const step now = ++history_->now;
  wave_history& kept = wave.block->waves[wave.index];
  kept.last_run = now;
  if (!wave.block->cut && !kept.runs.empty() && kept.runs.back().second == now) {
    ++kept.runs.back().second;
  } else if (history_->admit(*wave.block, weight_of::run)) {
    kept.runs.emplace_back(now, now + 1);
  }
}

void recorder::on_lane_pause(const lane_info& lane) {
  enter(lane);
  paused_lane_ = lane.id.lane;
}

// It comes straight after the lane's last pause, in the same step.
void recorder::on_lane_exit(const lane_info& lane) {
  block_state& block = resident_.at(lane.block->slot);
  wave_state& wave = block.waves[lane.id.wave];
  take_step(wave);
  leave_waits(wave, wave.lanes[lane.id.lane], wait_outcome::abandoned);
  --block.live_threads;
}

void recorder::on_block_barrier(const block_barrier_event& barrier) {
  settle_store();
  running_ = nullptr;
  const step now = ++history_->now;
  std::vector<wave_state>& waves = resident_.at(barrier.block->slot).waves;
  for (wave_state& wave : waves) {
    for (lane_state& lane : wave.lanes) leave_waits(wave, lane, wait_outcome::abandoned);
    wave.spinning = false;
    wave.last_mark.reset();
  }
  block_history& block = *waves.front().block;
  if (history_->admit(block, weight_of::mark))
    block.marks.push_back({.kind = mark_kind::barrier, .site = chain_of(barrier.site), .time = now});
}

void recorder::on_fence(const fence_event& fence) {
  wave_state& wave = enter(*fence.lane);
  if (!wave.spinning) add_mark(wave, mark_by(*fence.lane, mark_kind::fence, fence.site));
}

void recorder::on_access(const access_event& access) {
  if (access.lane == nullptr) return;
  wave_state& wave = enter(*access.lane);
  const bool is_signal = access.mode != access_mode::plain;
  if (!is_signal && access.kind == access_kind::write) {
    take_step(wave);
    leave_waits(wave, wave.lanes[access.lane->id.lane], wait_outcome::abandoned);
  }

  wave_history& kept = wave.block->waves[wave.index];
  if (const auto known = kept.last_access.find(chain_of(access.site)); known != kept.last_access.end()) {
    known->second = kept.last_run;
  } else if (history_->admit(*wave.block, weight_of::site)) {
    kept.last_access.emplace(chain_of(access.site), kept.last_run);
  }

  if (!is_readable_word(access)) return;
  if (access.kind == access_kind::read) {
    if (is_signal) record_read(wave, access, peek(access.address, access.size));
  } else if (is_signal || stores_.watches(access.address)) {
    pending_ = {access, peek(access.address, access.size)};
  }
}

void recorder::settle_store() {
  if (!pending_) return;
  const auto [access, before] = *std::exchange(pending_, std::nullopt);
  const std::uint64_t after = peek(access.address, access.size);
  if (access.kind == access_kind::read_modify_write && after == before) {
    record_read(*running_, access, after);
    return;
  }
  stores_.watch(access.address, before);
  record_store(*running_, access, after);
}

void recorder::record_store(wave_state& wave, const access_event& access, std::uint64_t value) {
  lane_state& lane = wave.lanes[access.lane->id.lane];
  const bool is_update = access.kind == access_kind::read_modify_write;
  take_step(wave);
  if (const std::optional<wait> ended = lane.waits.end_on_word(access.address); ended && is_update)
    end_wait(wave, *ended, stores_.seen(access.address, 0));
  leave_waits(wave, lane, wait_outcome::abandoned);

  mark made = mark_by(*access.lane, is_update ? mark_kind::update : mark_kind::store, access.site);
  std::optional<publication>& state = lane.publishing;
  if (state && state->next_address != 0 && (is_update || state->next_address != access.address)) state.reset();
  if (state) {
    state->next_address = access.address + access.size;
    made.kind = state->kind;
    made.tile = state->tile;
  } else {
    made.target = word(access);
    made.value = value;
  }
  stores_.add(access.address,
              {value, position_in_run{wave.block->index, wave.index, history_->now, made.site}, made.tile});
  // Atomics on shared memory mostly count, and would bury all else.
  if (!is_update || !is_shared(access.place)) add_mark(wave, made);
}

void recorder::record_read(wave_state& wave, const access_event& access, std::uint64_t newest) {
  lane_waits& waits = wave.lanes[access.lane->id.lane].waits;
  const logged_store* seen = stores_.seen(access.address, access.age);
  if (wave.lanes_looking_back != 0) {
    // The library says itself which tiles it waits for.
    if (seen != nullptr && seen->tile) {
      if (const auto ended = waits.read_tile(*seen->tile, access.address, *seen->origin)) end_wait(wave, *ended);
    }
  } else if (access.age == 0 || seen != nullptr) {
    const std::uint64_t value = access.age == 0 ? newest : seen->value;
    const auto [failed, ended] = waits.poll({.wave = wave.index,
                                             .thread = access.lane->id.thread,
                                             .site = chain_of(access.site),
                                             .begin = history_->now,
                                             .target = word(access),
                                             .value = value});
    if (ended) end_wait(wave, *ended, seen != nullptr && seen->value == value ? seen : nullptr);
    if (failed) wave.spinning = true;
    stores_.watch(access.address, newest);
  }
  if (access.age == 0) return;
  mark made = mark_by(*access.lane, mark_kind::stale, access.site);
  made.target = word(access);
  made.age = access.age;
  add_mark(wave, made);
}

void recorder::on_protocol(const protocol_event& event) {
  if (event.lane == nullptr) return;
  wave_state& wave = enter(*event.lane);
  lane_state& lane = wave.lanes[event.lane->id.lane];
  mark made = mark_by(*event.lane, mark_kind::claim, event.site);
  made.tile = event.tile;
  switch (event.step) {
    case protocol_step::tile_claimed:
      add_mark(wave, made);
      break;
    case protocol_step::publishing_aggregate:
      lane.publishing = publication{mark_kind::aggregate, event.tile};
      break;
    case protocol_step::publishing_prefix:
      lane.publishing = publication{mark_kind::prefix, event.tile};
      break;
    case protocol_step::look_back_begun:
      made.kind = mark_kind::look_back;
      begin_look_back(wave, made);
      break;
    case protocol_step::tile_found_empty: {
      const auto [failed, ended] = lane.waits.poll(
          {.wave = wave.index, .thread = made.thread, .site = made.site, .begin = history_->now, .tile = event.tile});
      if (ended) end_wait(wave, *ended);
      wave.spinning = failed;
      break;
    }
    case protocol_step::look_back_done:
      end_look_back(wave, event);
      break;
    case protocol_step::grid_split:
      break;
  }
}

void recorder::begin_look_back(wave_state& wave, const mark& made) {
  if (wave.lanes_looking_back++ != 0) return;
  wave.last_mark.reset();
  add_mark(wave, made);
  wave.look_back = wave.last_mark;
}

void recorder::end_look_back(wave_state& wave, const protocol_event& event) {
  take_step(wave);
  const bool is_last = --wave.lanes_looking_back == 0;
  if (const auto ended = wave.lanes[event.lane->id.lane].waits.move_on()) end_wait(wave, *ended);
  if (is_last) {
    for (lane_state& lane : wave.lanes) {
      if (const auto ended = lane.waits.move_on()) end_wait(wave, *ended);
    }
    for (lane_state& lane : wave.lanes) leave_waits(wave, lane, wait_outcome::abandoned);
  }
  if (!wave.look_back) return;
  mark& span = wave.block->marks[*wave.look_back];
  span.depth = std::max(span.depth, event.depth);
  span.windows = std::max(span.windows, event.windows);
  if (is_last) span.end = history_->now;
}

/// The lanes of one step share a mark, and so do the words of one tile's state.
void recorder::add_mark(wave_state& wave, mark made) {
  take_step(wave);
  made.time = history_->now;
  std::vector<mark>& marks = wave.block->marks;
  if (wave.last_mark) {
    mark& last = marks[*wave.last_mark];
    const bool repeats = made.tile ? last.tile == made.tile : last.time == made.time && last.site == made.site;
    if (last.kind == made.kind && repeats) {
      ++last.count;
      return;
    }
  }
  wave.last_mark.reset();
  if (!history_->admit(*wave.block, weight_of::mark)) return;
  wave.last_mark = marks.size();
  marks.push_back(made);
}

void recorder::end_wait(wave_state& wave, wait ended, const logged_store* seen) {
  take_step(wave);
  wave.last_wait_ended = ended.end = history_->now;
  if (seen != nullptr) ended.ended_by = seen->origin;
  add_wait(wave, ended);
}

void recorder::leave_waits(wave_state& wave, lane_state& lane, wait_outcome outcome) {
  if (lane.waits.empty()) return;
  if (const auto ended = lane.waits.move_on()) end_wait(wave, *ended);
  for (wait& left : lane.waits.leave()) {
    // It only repeated the loop along with a lane that did wait.
    if (outcome == wait_outcome::abandoned && left.begin <= wave.last_wait_ended) continue;
    left.end = history_->now;
    left.outcome = outcome;
    add_wait(wave, left);
  }
}

/// Lanes that stop waiting together and for the same reason share a record.
void recorder::add_wait(wave_state& wave, const wait& over) {
  std::vector<wait>& waits = wave.block->waits;
  for (wait& earlier : std::views::reverse(waits)) {
    if (earlier.end != over.end) break;
    if (earlier.wave != over.wave || earlier.site != over.site || earlier.outcome != over.outcome ||
        earlier.ended_by != over.ended_by)
      continue;
    // Of the words that a stuck wave polls, one that is still zero is the likeliest to hold it up.
    if (earlier.value != 0 && over.value == 0) earlier = over;
    return;
  }
  if (history_->admit(*wave.block, weight_of::wait, over.outcome == wait_outcome::unfinished)) waits.push_back(over);
}

}  // namespace lanewise::sim::detail::tracing
