#pragma once

#include <lanewise/lane/bits.hpp>

namespace lanewise::detail {

/// `first ? a : b`, word by word. A choice between two structs is one between addresses, which keeps both in memory.
template <item T>
LANEWISE_DEVICE T choose(bool first, T a, T b) {
  if constexpr (std::is_scalar_v<T>) {
    return first ? a : b;
  } else {
    const words<word_count<T>> chosen = detail::to_words(a);
    words<word_count<T>> bits = detail::to_words(b);
    LANEWISE_UNROLL
    for (std::size_t i = 0; i < word_count<T>; ++i) bits.at[i] = first ? +chosen.at[i] : +bits.at[i];
    return from_words<T>(bits);
  }
}

}  // namespace lanewise::detail
