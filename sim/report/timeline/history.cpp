#include "report/timeline/history.hpp"

#include "debuginfo/describe.hpp"

namespace lanewise::sim::detail::tracing {

word::word(const access_event& access)
    : address_(access.address),
      size_(access.size),
      place_(access.place),
      kind_(place_.allocation != nullptr ? place_.allocation->kind : allocation_kind::device) {
  place_.allocation = nullptr;
}

std::string word::name() const {
  const allocation stand_in{.kind = kind_, .size = place_.size};
  place where = place_;
  if (where.region == region::allocation) where.allocation = &stand_in;
  return describe(address_, size_, where);
}

std::optional<std::size_t> word::global_offset() const {
  return is_shared(place_) ? std::nullopt : std::optional{address_ - place_.base};
}

void history::begin_launch(const launch_info& launch) {
  make_room(weight_of::launch);
  weight_ += weight_of::launch;
  ++launches_begun;
  launches[launch.id] = {.kernel = std::string(launch.kernel),
                         .blocks = launch.blocks,
                         .grid_shape = launch.grid,
                         .block_shape = launch.block,
                         .site = launch.site,
                         .begin = now + 1,
                         .end = now + 1};
}

void history::end_launch(std::uint64_t id) {
  launch_history& launch = launches.at(id);
  launch.end = now + 1;
  launch.never_started = std::exchange(started_, {}).gaps(launch.blocks, most_never_started_ranges);
  const std::size_t weight = launch.never_started.size() * weight_of::range;
  make_room(weight);
  weight_ += weight;
  retire({true, id}, weight_of::launch + weight);
}

std::uint64_t history::begin_block(const block_info& block) {
  const launch_info& shape = *block.launch;
  const unsigned waves = (shape.threads + shape.wave_size - 1) / shape.wave_size;
  const std::size_t weight = weight_of::block + waves;
  make_room(weight);
  weight_ += weight;
  launch_history& launch = launches.at(shape.id);
  ++launch.blocks_started;
  started_.add(block.index);
  ++launch.blocks_kept;
  blocks[blocks_begun] = {.launch = shape.id,
                          .index = block.index,
                          .begin = now + 1,
                          .end = now + 1,
                          .waves = std::vector<wave_history>(waves),
                          .weight = weight};
  return blocks_begun++;
}

void history::end_block(std::uint64_t key) {
  block_history& block = blocks.at(key);
  block.end = now + 1;
  retire({false, key}, block.weight);
}

bool history::admit(block_history& block, std::size_t weight, bool explains_hang) {
  if (block.cut && !explains_hang) return false;
  make_room(weight);
  if (!explains_hang && (weight_ + weight > room || block.weight + weight > room_in_block)) {
    block.cut = now;
    return false;
  }
  weight_ += weight;
  block.weight += weight;
  return true;
}

void history::retire(finished record, std::size_t weight) {
  retired_weight_ += weight;
  if (retired_weight_ > room / 3) forgettable_.push_back(record);
}

void history::make_room(std::size_t weight) {
  for (; weight_ + weight > room && !forgettable_.empty(); forgettable_.pop_front()) forget(forgettable_.front());
}

// A launch retires after its blocks, so those that are left by its turn are left for good.
void history::forget(finished record) {
  if (record.is_launch) {
    const launch_history& launch = launches.at(record.key);
    if (launch.blocks_kept != 0 || launch.has_finding) return;
    weight_ -= weight_of::launch + (launch.never_started.size() * weight_of::range);
    launches.erase(record.key);
    return;
  }
  const block_history& block = blocks.at(record.key);
  if (block.has_finding) return;
  weight_ -= block.weight;
  --launches.at(block.launch).blocks_kept;
  blocks.erase(record.key);
}

}  // namespace lanewise::sim::detail::tracing
