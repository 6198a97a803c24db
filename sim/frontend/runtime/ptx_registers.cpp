// Those of PTX's special registers that only the engine knows.

#include <lanewise/core/target.hpp>

#include <bitset>
#include <vector>

#include "engine/lane_call.hpp"
#include "engine/wave.hpp"

namespace lanewise::sim::detail {
namespace {

auto carry_flag(const lane& owner) {
  static auto& by_slot = *new std::vector<std::bitset<lanewise::detail::max_block_threads>>;
  if (owner.block->slot >= by_slot.size()) by_slot.resize(owner.block->slot + 1);
  return by_slot[owner.block->slot][owner.id.thread];
}

}  // namespace

extern "C" {

unsigned lanewise_dynamic_shared_size() {
  const lane_call call(__builtin_return_address(0));
  return static_cast<unsigned>(call.self().owner->launch().info().dynamic_shared_bytes);
}

/// Each multiprocessor holds one block.
unsigned lanewise_multiprocessor() { return this_thread.running->block->slot; }

unsigned lanewise_read_carry() { return carry_flag(lane_call(__builtin_return_address(0)).self()) ? 1 : 0; }
void lanewise_write_carry(unsigned carry) { carry_flag(lane_call(__builtin_return_address(0)).self()) = carry != 0; }

}  // extern "C"

}  // namespace lanewise::sim::detail
