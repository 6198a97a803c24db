#include "order/vector_clock.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace lanewise::sim::detail::race {
namespace {

/// The bits of `key` above `bit`, or all of them if `bit` is 0.
constexpr std::uint64_t above(std::uint64_t key, std::uint64_t bit) { return bit == 0 ? key : key & ~(2 * bit - 1); }

constexpr std::size_t side(std::uint64_t key, std::uint64_t bit) { return (key & bit) == 0 ? 0 : 1; }

constinit std::uint64_t steps = 0;

}  // namespace

std::uint64_t vector_clock::steps_taken() { return steps; }

vector_clock::vector_clock(row_key key, row_mask columns, moment until) {
  row moments{};
  for (unsigned rest = columns; rest != 0; rest &= rest - 1)
    moments[static_cast<std::size_t>(std::countr_zero(rest))] = until;
  root_ = new node{key, moments};
}

row_mask vector_clock::unknown(row_key key, row_mask columns, moment when) const {
  ++steps;
  const node* at = root_.get();
  while (at && at->bit != 0) at = std::get<fork>(at->content)[side(key, at->bit)].get();
  if (!at || at->prefix != key) return columns;
  const row& moments = std::get<row>(at->content);
  unsigned missing = 0;
  for (unsigned rest = columns; rest != 0; rest &= rest - 1) {
    const auto column = static_cast<unsigned>(std::countr_zero(rest));
    missing |= (moments[column] <= when ? 1U : 0U) << column;
  }
  return static_cast<row_mask>(missing);
}

vector_clock::link vector_clock::merge(const link& a, const link& b) {
  ++steps;
  if (a == b) return a;
  if (a->bit < b->bit) return merge(b, a);
  if (const row_key differing = above(a->prefix ^ b->prefix, a->bit); differing != 0) {
    const row_key bit = std::bit_floor(differing);
    return new node{above(a->prefix, bit), bit, side(a->prefix, bit) == 0 ? fork{a, b} : fork{b, a}};
  }
  if (a->bit == b->bit) return merge_peers(a, b);

  const fork& children = std::get<fork>(a->content);
  const std::size_t inside = side(b->prefix, a->bit);
  link merged = merge(children[inside], b);
  if (merged == children[inside]) return a;
  return new node{a->prefix, a->bit,
                  inside == 0 ? fork{std::move(merged), children[1]} : fork{children[0], std::move(merged)}};
}

/// Merges two nodes that span the same keys.
vector_clock::link vector_clock::merge_peers(const link& a, const link& b) {
  // Of two equal nodes every join keeps the same one. So clocks come to share it, and later joins stop there.
  const auto& [first, second] =
      std::minmax(a, b, [](const link& x, const link& y) { return std::less{}(x.get(), y.get()); });
  if (a->bit == 0) {
    const row& mine = std::get<row>(first->content);
    const row& theirs = std::get<row>(second->content);
    row latest{};
    std::ranges::transform(mine, theirs, latest.begin(), std::ranges::max);
    if (latest == mine) return first;
    return latest == theirs ? second : new node{a->prefix, latest};
  }
  const fork& mine = std::get<fork>(first->content);
  const fork& theirs = std::get<fork>(second->content);
  fork merged{merge(mine[0], theirs[0]), merge(mine[1], theirs[1])};
  if (merged == mine) return first;
  return merged == theirs ? second : new node{a->prefix, a->bit, std::move(merged)};
}

}  // namespace lanewise::sim::detail::race
