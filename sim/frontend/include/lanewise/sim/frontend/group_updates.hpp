#pragma once

// The reductions and scans of cooperative groups that put their total in memory. The atomics are libcu++'s.

#include <cooperative_groups.h>

#include <type_traits>

LANEWISE_SIM_BEGIN_HOST_DEVICE

namespace lanewise::sim::detail {

/// Converts to libcu++'s `memory_order_relaxed`, so that only a program that uses libcu++ need include it.
struct relaxed_order {
  template <class Order, only_if<std::is_enum_v<Order>> = 0>
  operator Order() const {
    return static_cast<Order>(__ATOMIC_RELAXED);
  }
};

/// Returns the old value.
template <class Atomic, class Item, class Combine>
Item combine_into(Atomic& target, Item value, Combine combine) {
  if constexpr (std::is_same_v<Combine, cooperative_groups::plus<Item>>) {
    return target.fetch_add(value, relaxed_order{});
  } else {
    Item old = target.load(relaxed_order{});
    while (!target.compare_exchange_weak(old, combine(old, value), relaxed_order{})) {
    }
    return old;
  }
}

/// Adds the group's total to `target`, and tells each thread what it held before.
template <class Group, class Atomic, class Item, class Combine>
Item reserve_for(const Group& group, Atomic& target, Item inclusive, Combine combine) {
  const unsigned last = group.size() - 1;
  return group.shfl(group.thread_rank() == last ? combine_into(target, inclusive, combine) : inclusive, last);
}

}  // namespace lanewise::sim::detail

namespace cooperative_groups {

template <class Group, class Atomic, class Item, class Combine>
void reduce_update_async(const Group& group, Atomic&& target, Item value, Combine combine) {
  const Item total = reduce(group, value, combine);
  if (group.thread_rank() == 0) lanewise::sim::detail::combine_into(target, total, combine);
}

template <class Group, class Target, class Item, class Combine>
void reduce_store_async(const Group& group, Target&& target, Item value, Combine combine) {
  const Item total = reduce(group, value, combine);
  if (group.thread_rank() != 0) return;
  if constexpr (std::is_pointer_v<std::decay_t<Target>>) {
    *target = total;
  } else {
    target.store(total, lanewise::sim::detail::relaxed_order{});
  }
}

template <class Group, class Atomic, class Item, class Combine = plus<Item>>
Item inclusive_scan_update(const Group& group, Atomic&& target, Item value, Combine combine = {}) {
  const Item inclusive = inclusive_scan(group, value, combine);
  return combine(lanewise::sim::detail::reserve_for(group, target, inclusive, combine), inclusive);
}

template <class Group, class Atomic, class Item, class Combine = plus<Item>>
Item exclusive_scan_update(const Group& group, Atomic&& target, Item value, Combine combine = {}) {
  const Item earlier = exclusive_scan(group, value, combine);
  const bool is_first = group.thread_rank() == 0;
  const Item old =
      lanewise::sim::detail::reserve_for(group, target, is_first ? value : combine(earlier, value), combine);
  return is_first ? old : combine(old, earlier);
}

}  // namespace cooperative_groups

LANEWISE_SIM_END_HOST_DEVICE
