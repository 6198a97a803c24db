#include "engine/position.hpp"

namespace lanewise::sim::detail {

void position::intern() {
  std::size_t depth = frames_.size();
  while (depth > 0 && frames_[depth - 1].callers == unknown) --depth;
  callers_ = depth > 0 ? frames_[depth - 1].callers : call_chain::empty;
  for (; depth < frames_.size(); ++depth) {
    // The outermost function's caller is the simulator.
    if (depth > 0) callers_ = extend(callers_, frames_[depth].return_address);
    frames_[depth].callers = callers_;
  }
}

std::weak_ordering position::order_calls(const position& a, std::uintptr_t a_pc, const position& b,
                                         std::uintptr_t b_pc) {
  for (std::size_t depth = 0;; ++depth) {
    const bool a_calls = depth < a.frames_.size();
    const bool b_calls = depth < b.frames_.size();
    const std::uintptr_t a_at = a_calls ? a.frames_[depth].return_address : a_pc;
    const std::uintptr_t b_at = b_calls ? b.frames_[depth].return_address : b_pc;
    if (a_at != b_at || !a_calls || !b_calls) return a_at <=> b_at;
  }
}

}  // namespace lanewise::sim::detail
