#include "checks/race/release_sequences.hpp"

#include <algorithm>

namespace lanewise::sim::detail::race {

void release_sequences::load(std::uintptr_t address, block_order& block, unsigned thread, memory_order order,
                             memory_scope scope) const {
  const auto found = sequences_.find(address);
  if (found == sequences_.end()) return;
  const sequence& published = found->second;
  for (const local_release& local : published.local)
    if (local.block == &block.summary()) block.receive(thread, memory_scope::block, local.clock, acquires(order));
  if (scope != memory_scope::block) block.receive(thread, memory_scope::device, published.device, acquires(order));
}

void release_sequences::store(std::uintptr_t address, block_order& block, unsigned thread, memory_order order,
                              memory_scope scope) {
  if (!releases(order) && block.view(thread).fenced[memory_scope::block].empty()) return;
  const vector_clock own = releases(order) ? block.release(thread, scope) : vector_clock{};
  const auto released = [&](memory_scope within) -> const vector_clock& {
    return releases(order) ? own : block.view(thread).fenced[within];
  };

  sequence& published = sequences_[address];
  if (scope >= memory_scope::device) published.device.join(released(memory_scope::device));
  if (scope == memory_scope::system) published.system.join(released(memory_scope::system));

  auto& locals = published.local;
  auto mine = std::ranges::find(locals, &block.summary(), &local_release::block);
  if (mine == locals.end()) mine = std::ranges::find(locals, true, [](const auto& old) { return old.block->finished; });
  if (mine == locals.end()) {
    locals.push_back({&block.summary(), released(memory_scope::block)});
  } else if (mine->block->finished) {
    *mine = {&block.summary(), released(memory_scope::block)};
  } else {
    mine->clock.join(released(memory_scope::block));
  }
}

vector_clock release_sequences::published_to_host(std::uintptr_t address) const {
  const auto found = sequences_.find(address);
  return found == sequences_.end() ? vector_clock{} : found->second.system;
}

}  // namespace lanewise::sim::detail::race
