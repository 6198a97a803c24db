#pragma once

// nvcc takes `__shared__ alignas(16) int items[4]`. In that place, clang takes only its own attribute.

#pragma clang system_header

namespace lanewise::sim::detail {

template <unsigned long... Alignments>
constexpr unsigned long strictest_alignment() {
  unsigned long strictest = 1;
  ((strictest = Alignments > strictest ? Alignments : strictest), ...);
  return strictest;
}

template <class... Types>
constexpr unsigned long strictest_alignment() {
  return strictest_alignment<alignof(Types)...>();
}

}  // namespace lanewise::sim::detail

#define alignas(...) __attribute__((aligned(::lanewise::sim::detail::strictest_alignment<__VA_ARGS__>())))
