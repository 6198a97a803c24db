#pragma once

// One thread's reads and writes through an iterator: item by item, or in wide words.

#include <lanewise/backend.hpp>
#include <lanewise/lane/bits.hpp>

#include <cstdint>

namespace lanewise::detail {

template <random_access Iterator>
LANEWISE_HOST_DEVICE Iterator advanced(const Iterator& it, std::size_t offset) {
  return it + static_cast<difference_t<Iterator>>(offset);
}

template <item_input In>
LANEWISE_DEVICE value_t<In> read(In input, unsigned position) {
  return static_cast<value_t<In>>(input[static_cast<difference_t<In>>(position)]);
}

/// As `read`, for an index that may pass 32 bits.
template <item_input In>
LANEWISE_DEVICE value_t<In> item_at(const In& input, std::size_t index) {
  return detail::read(detail::advanced(input, index), 0);
}

template <item T, item_output<T> Out>
LANEWISE_DEVICE void write(Out output, unsigned position, const T& value) {
  const auto offset = static_cast<difference_t<Out>>(position);
  using destination = std::remove_cvref_t<decltype(output[offset])>;
  if constexpr (std::is_arithmetic_v<destination>) {
    output[offset] = static_cast<destination>(value);
  } else {
    output[offset] = value;
  }
}

inline constexpr std::size_t widest_access = 16;

/// The widest access that divides Bytes evenly.
template <std::size_t Bytes>
inline constexpr std::size_t access_bytes = Bytes % widest_access == 0 ? widest_access : Bytes & (~Bytes + 1);

/// A pointer through which runs of Run items can move as whole words, given the alignment.
template <class Iterator, unsigned Run>
concept wide_pointer = std::is_pointer_v<Iterator> && !std::is_volatile_v<std::remove_pointer_t<Iterator>> &&
                       item<value_t<Iterator>> && (Run * sizeof(value_t<Iterator>)) % sizeof(std::uint32_t) == 0;

template <unsigned Run, class T>
LANEWISE_DEVICE bool allows_wide_access(const T* address) {
  return reinterpret_cast<std::uintptr_t>(address) % access_bytes<Run * sizeof(T)> == 0;
}

template <unsigned Run, item T>
LANEWISE_DEVICE words<word_count<T[Run]>> read_wide(const T* source) {
  constexpr std::size_t step = access_bytes<Run * sizeof(T)> / sizeof(std::uint32_t);
  words<word_count<T[Run]>> run;
  LANEWISE_UNROLL
  for (std::size_t at = 0; at < word_count<T[Run]>; at += step) {
    const words<step> bits = backend::load_wide<step>(reinterpret_cast<const std::uint32_t*>(source) + at);
    LANEWISE_UNROLL
    for (std::size_t i = 0; i < step; ++i) run.at[at + i] = bits.at[i];
  }
  return run;
}

template <item T, unsigned Run>
LANEWISE_DEVICE void write_wide(T* destination, const slots<T, Run>& run) {
  constexpr std::size_t step = access_bytes<Run * sizeof(T)>;
  LANEWISE_UNROLL
  for (std::size_t at = 0; at < sizeof run; at += step) {
    words<step / sizeof(std::uint32_t)> bits;
    __builtin_memcpy(&bits, reinterpret_cast<const std::byte*>(&run) + at, step);
    backend::store_wide(reinterpret_cast<std::byte*>(destination) + at, bits);
  }
}

}  // namespace lanewise::detail
