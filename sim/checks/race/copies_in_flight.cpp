#include "checks/race/copies_in_flight.hpp"

#include <iterator>

namespace lanewise::sim::detail::race {

void copies_in_flight::begin(block_serial block) {
  block_ = block;
  queues_.clear();
  by_address_.clear();
}

copies_in_flight::queue& copies_in_flight::queue_of(std::uintptr_t owner) {
  const auto [entry, is_new] = queues_.try_emplace(owner);
  if (is_new) entry->second.number = static_cast<unsigned>(queues_.size());
  return entry->second;
}

/// The rows of queues lie above those of threads, and below those of streams.
vector_clock::row_key copies_in_flight::row_of(unsigned queue_number) const {
  return vector_clock::row_key{1} << 61U | vector_clock::row_key{block_} << 16U | queue_number / row_width;
}

vector_clock copies_in_flight::knowing(const queue& ended, moment until) const {
  return {row_of(ended.number), column_of(ended.number), until};
}

bool copies_in_flight::has_ended(const copy_in_flight& copy, const vector_clock& known) const {
  return known.unknown(row_of(copy.queue), column_of(copy.queue), copy.position) == 0;
}

copies_in_flight::copy_map::const_iterator copies_in_flight::first_past(std::uintptr_t address) const {
  const auto next = by_address_.upper_bound(address);
  return next != by_address_.begin() && std::prev(next)->second.end > address ? std::prev(next) : next;
}

void copies_in_flight::add(const async_copy_event& copy, split_barriers& barriers) {
  queue& own = copy.barrier != 0 ? queue_of(copy.barrier) : queue_of(*copy.lane, copy.is_bulk);
  by_address_.erase(first_past(copy.shared.begin), by_address_.lower_bound(copy.shared.end));
  by_address_[copy.shared.begin] = {.end = copy.shared.end,
                                    .writes = copy.writes_shared,
                                    .ends_at_barrier = copy.barrier != 0,
                                    .queue = own.number,
                                    .position = own.started++,
                                    .thread = copy.lane->id,
                                    .site = chain_of(copy.site)};
  if (copy.barrier != 0) barriers.attach(copy.barrier, knowing(own, own.started));
}

void copies_in_flight::follow(const copy_group_event& event, block_order& order, split_barriers& barriers) {
  queue& own = queue_of(*event.lane, event.is_bulk);
  if (event.step == copy_group_step::commit) own.groups.push_back(own.started);
  if (event.step == copy_group_step::attach) barriers.attach(event.barrier, knowing(own, own.started));
  for (; event.step == copy_group_step::wait && own.groups.size() > event.pending; own.groups.pop_front())
    order.receive(event.lane->id.thread, memory_scope::block, knowing(own, own.groups.front()), true);
}

const copy_in_flight* copies_in_flight::find_race(const access_event& access, const vector_clock& known) const {
  for (auto each = first_past(access.address); each != by_address_.end() && each->first < access.address + access.size;
       ++each) {
    const copy_in_flight& copy = each->second;
    if ((copy.writes || access.kind != access_kind::read) && !has_ended(copy, known)) return &copy;
  }
  return nullptr;
}

void copies_in_flight::drop_known_to(const vector_clock& common) {
  std::erase_if(by_address_, [&](const auto& each) { return has_ended(each.second, common); });
}

}  // namespace lanewise::sim::detail::race
