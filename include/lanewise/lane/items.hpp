#pragma once

#include <lanewise/backend.hpp>
#include <lanewise/core/extent.hpp>
#include <lanewise/lane/bits.hpp>

namespace lanewise {

/// Each thread holds one stretch of consecutive items.
struct blocked {};

/// Consecutive items lie in consecutive threads of the block.
struct striped {};

/// Each wave holds one stretch of the tile, dealt to its lanes in runs of Run consecutive items. Runs of 16 bytes
/// give wide, coalesced accesses, and a scan takes them as they are.
template <unsigned Run = 1>
  requires(Run > 0)
struct warp_striped {};

namespace detail {

/// How many of a thread's Count items are consecutive in the tile.
template <class Arrangement, unsigned Count>
inline constexpr unsigned run_length = 0;
template <unsigned Count>
inline constexpr unsigned run_length<blocked, Count> = Count;
template <unsigned Count>
inline constexpr unsigned run_length<striped, Count> = 1;
template <unsigned Run, unsigned Count>
inline constexpr unsigned run_length<warp_striped<Run>, Count> = Run;

}  // namespace detail

template <class Arrangement>
concept arrangement = detail::run_length<Arrangement, 1> > 0;

/// One thread's share of a tile. `item_array<int, 4> items{1, 2, 3, 4}` sets it; with no values it is unwritten.
template <item T, unsigned Count, arrangement Arrangement = blocked>
  requires(Count > 0 && Count % detail::run_length<Arrangement, Count> == 0)
class item_array {
 public:
  using value_type = T;
  using arrangement_type = Arrangement;
  static constexpr unsigned count = Count;

  item_array() = default;

  template <detail::implicitly_converts_to<T>... Values>
    requires(sizeof...(Values) == Count)
  LANEWISE_DEVICE explicit(Count == 1) item_array(const Values&... values) {
    unsigned next = 0;
    ((items_.at[next++] = values), ...);
  }

  LANEWISE_DEVICE T& operator[](unsigned i) { return items_.at[i]; }
  LANEWISE_DEVICE const T& operator[](unsigned i) const { return items_.at[i]; }

 private:
  // On AMD, clang 19 passes a struct of just one bool through memory. Padding makes it another kind of struct.
  alignas(std::is_same_v<T, bool>&& Count == 1 ? 2 : alignof(T)) detail::slots<T, Count> items_;
};

namespace detail {

template <item T, unsigned Count, arrangement Arrangement = blocked>
LANEWISE_DEVICE item_array<T, Count, Arrangement> zeros() {
  item_array<T, Count, Arrangement> items;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) items[i] = T{};
  return items;
}

/// Makes the compiler hold the narrow items that fill one word from `first` in a single register here.
template <item T>
LANEWISE_DEVICE void keep_word_packed(T* first) {
  std::uint32_t word = 0;
  __builtin_memcpy(&word, first, sizeof word);
  word = backend::opaque(word);
  __builtin_memcpy(static_cast<void*>(first), &word, sizeof word);
}

/// The same for all of a thread's items, if they are narrow. They would otherwise take a register each.
template <item T, unsigned Count, arrangement Arrangement>
LANEWISE_DEVICE void keep_packed(item_array<T, Count, Arrangement>& items) {
  constexpr unsigned per_word = sizeof(T) <= 2 ? 4 / sizeof(T) : 1;
  if constexpr (per_word > 1) {
    LANEWISE_UNROLL
    for (unsigned first = 0; first + per_word <= Count; first += per_word) keep_word_packed(&items[first]);
  }
}

/// As `holds`, but compares anew at each call. At width 64 the compiler would otherwise keep every item's answer in two
/// scalar registers for the whole of a partial tile, and spill them.
template <unsigned Wave, tile_extent Extent>
LANEWISE_DEVICE bool holds_afresh(Extent extent, unsigned position) {
  if constexpr (Wave == 64 && std::same_as<Extent, valid_items>) extent.count = backend::opaque(extent.count);
  return holds(extent, position);
}

}  // namespace detail

}  // namespace lanewise
