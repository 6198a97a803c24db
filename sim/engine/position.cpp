#include "engine/position.hpp"

#include <algorithm>

#include "engine/fingerprint.hpp"

namespace lanewise::sim::detail {

void position::reset() {
  callers_ = call_chain::empty;
  if (stamps.in_use()) {
    stamps.reset();
    return;
  }
  loops_.clear();
  frames_.resize(1);
  frames_.front() = {.callers = callers_};
}

void position::count_round(std::uintptr_t head) {
  const frame& current = frames_.back();
  while (loops_.size() > current.first_loop && loops_.back().head > head) loops_.pop_back();
  if (loops_.size() == current.first_loop || loops_.back().head != head) loops_.push_back({.head = head});
  loop& repeated = loops_.back();
  ++repeated.rounds;
  if (current.basic_block < repeated.last_block) return;
  repeated.outer_rounds = current.basic_block == repeated.last_block ? repeated.outer_rounds + 1 : 1;
  repeated.last_block = current.basic_block;
}

void position::intern() {
  std::size_t depth = frames_.size() - 1;
  while (frames_[depth].callers == unknown) --depth;
  callers_ = frames_[depth].callers;
  for (++depth; depth < frames_.size(); ++depth) {
    // The outermost function's caller is the simulator.
    if (depth > 1) callers_ = extend(callers_, frames_[depth].return_address);
    frames_[depth].callers = callers_;
  }
}

std::size_t position::loops_end(std::size_t depth) const {
  return depth + 1 < frames_.size() ? frames_[depth + 1].first_loop : loops_.size();
}

std::uint64_t position::hash_of(std::uint64_t loop::* count) const {
  std::uint64_t hash = 0;
  for (std::size_t depth = 0; !loops_.empty() && depth < frames_.size(); ++depth) {
    for (std::size_t index = frames_[depth].first_loop; index < loops_end(depth); ++index) {
      const loop& each = loops_[index];
      if (frames_[depth].basic_block <= each.last_block) hash = mix(mix(hash, each.head), each.*count);
    }
  }
  return hash;
}

std::weak_ordering position::order_rounds(const position& a, const position& b, std::size_t depth) {
  constexpr loop none{.head = ~std::uintptr_t{0}};
  std::size_t a_next = a.frames_[depth].first_loop;
  std::size_t b_next = b.frames_[depth].first_loop;
  while (a_next < a.loops_end(depth) || b_next < b.loops_end(depth)) {
    loop in_a = a_next < a.loops_end(depth) ? a.loops_[a_next] : none;
    loop in_b = b_next < b.loops_end(depth) ? b.loops_[b_next] : none;
    const std::uintptr_t head = std::min(in_a.head, in_b.head);
    if (in_a.head == head)
      ++a_next;
    else
      in_a = none;
    if (in_b.head == head)
      ++b_next;
    else
      in_b = none;
    if (in_a.rounds == in_b.rounds) continue;

    // Fewer rounds mean that a lane is behind, unless it has left the loop.
    const position& fewer = in_a.rounds < in_b.rounds ? a : b;
    if (fewer.frames_[depth].basic_block <= std::max(in_a.last_block, in_b.last_block))
      return in_a.rounds <=> in_b.rounds;
  }
  return std::weak_ordering::equivalent;
}

std::weak_ordering position::order(const position& a, std::uintptr_t a_pc, const position& b, std::uintptr_t b_pc) {
  if (a.stamps.in_use()) return a.stamps.order(b.stamps);
  for (std::size_t depth = 0;; ++depth) {
    if (const auto by_rounds = order_rounds(a, b, depth); std::is_neq(by_rounds)) return by_rounds;
    const bool a_calls = depth + 1 < a.frames_.size();
    const bool b_calls = depth + 1 < b.frames_.size();
    const std::uintptr_t a_at = a_calls ? a.frames_[depth + 1].return_address : a_pc;
    const std::uintptr_t b_at = b_calls ? b.frames_[depth + 1].return_address : b_pc;
    if (a_at != b_at || !a_calls || !b_calls) return a_at <=> b_at;
  }
}

}  // namespace lanewise::sim::detail
