// The steps of the library's look-back, which are counted and shown to observers.

#include <lanewise/backend.hpp>

#include <algorithm>

#include "engine/lane.hpp"
#include "runtime/device.hpp"

namespace lanewise::sim::detail {
namespace {

void record(session& run, const protocol_event& event) {
  protocol_counts& counts = run.protocol();
  if (event.step == protocol_step::tile_found_empty) ++counts.empty_polls;
  if (event.step == protocol_step::grid_split) ++counts.split_grids;
  if (event.step == protocol_step::look_back_done) {
    ++counts.look_backs;
    counts.deepest_look_back = std::max<std::uint64_t>(counts.deepest_look_back, event.depth);
    if (event.windows > 1) ++counts.multi_window_look_backs;
  }
  run.events().publish(&observer::on_protocol, event);
}

}  // namespace

void note_protocol_step(protocol_step step, unsigned tile, unsigned depth, unsigned window) {
  lane* const self = this_thread.running;
  if (self == nullptr) {
    const device_lock gpu;
    record(gpu->current(), {.step = step});
    return;
  }
  // No lane_call, which would move the place where the lane is said to have stopped.
  this_thread.running = nullptr;
  const call_site site{self->path.callers(), reinterpret_cast<std::uintptr_t>(__builtin_return_address(0))};
  record(locked_device().current(), {self, step, tile, depth, (depth + window - 1) / window, site});
  this_thread.running = self;
}

}  // namespace lanewise::sim::detail
