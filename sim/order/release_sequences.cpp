#include "order/release_sequences.hpp"

#include <algorithm>
#include <utility>

namespace lanewise::sim::detail::race {
namespace {

// For synchronisation, a volatile access is a relaxed atomic of system scope.
memory_order order_of(const access_event& access) {
  return access.mode == access_mode::atomic ? access.order : memory_order::relaxed;
}

memory_scope scope_of(const access_event& access) {
  if (is_shared(access.place)) return memory_scope::block;
  return access.mode == access_mode::atomic ? access.scope : memory_scope::system;
}

}  // namespace

void release_sequences::load(const access_event& access, block_order& block) const {
  if (sequences_.empty()) return;
  const auto found = sequences_.find(access.address);
  if (found == sequences_.end() || access.age >= found->second.size()) return;
  const unsigned thread = access.lane->id.thread;
  const memory_order order = order_of(access);
  const memory_scope scope = scope_of(access);
  const sequence& published = found->second.rbegin()[access.age];
  for (const local_release& local : published.local)
    if (local.block == &block.summary()) block.receive(thread, memory_scope::block, local.clock, acquires(order));
  if (scope != memory_scope::block) block.receive(thread, memory_scope::device, published.device, acquires(order));
}

release_sequences::sequence& release_sequences::append(history& values, access_kind kind) {
  sequence next = kind == access_kind::read_modify_write && !values.empty() ? values.back() : sequence{};
  if (values.size() > max_age) values.erase(values.begin());
  return values.emplace_back(std::move(next));
}

void release_sequences::store(const access_event& access, block_order& block) {
  const unsigned thread = access.lane->id.thread;
  const memory_order order = order_of(access);
  const memory_scope scope = scope_of(access);
  if (!releases(order) && block.view(thread).fenced[memory_scope::block].empty()) {
    if (sequences_.empty()) return;
    if (const auto found = sequences_.find(access.address); found != sequences_.end())
      append(found->second, access.kind);
    return;
  }
  const vector_clock own = releases(order) ? block.release(thread, scope) : vector_clock{};
  const auto released = [&](memory_scope within) -> const vector_clock& {
    return releases(order) ? own : block.view(thread).fenced[within];
  };

  sequence& published = append(sequences_[access.address], access.kind);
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
  return found == sequences_.end() ? vector_clock{} : found->second.back().system;
}

}  // namespace lanewise::sim::detail::race
