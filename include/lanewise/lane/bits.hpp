#pragma once

// Items as raw bits, without asking for a default constructor.

#include <lanewise/core/attributes.hpp>
#include <lanewise/core/concepts.hpp>
#include <lanewise/core/words.hpp>

namespace lanewise::detail {

/// Room for Count items, none constructed. It may be __shared__.
template <item T, unsigned Count>
struct slots {
  union {
    T at[Count];
  };
  LANEWISE_HOST_DEVICE constexpr slots() {}  // NOLINT(modernize-use-equals-default): that is deleted for some T.
};

template <item T>
LANEWISE_DEVICE words<word_count<T>> to_words(const T& value) {
  words<word_count<T>> bits;
  bits.at[word_count<T> - 1] = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return bits;
}

template <item T>
LANEWISE_DEVICE T from_words(const words<word_count<T>>& bits) {
  slots<T, 1> value;
  __builtin_memcpy(static_cast<void*>(value.at), &bits, sizeof(T));
  return value.at[0];
}

/// Fills a place that holds no item, so that nothing unwritten is ever copied. No operator may see it.
template <item T>
LANEWISE_DEVICE T blank() {
  return from_words<T>({});
}

}  // namespace lanewise::detail
