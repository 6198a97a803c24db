#pragma once

// Items as raw bits, without asking for a default constructor.

#include <lanewise/backend.hpp>
#include <lanewise/core/attributes.hpp>
#include <lanewise/core/concepts.hpp>
#include <lanewise/core/words.hpp>

namespace lanewise::detail {

/// Stands for a T[Count] whose constructors must not run.
template <class T, unsigned Count>
class raw_array {
 public:
  // NOLINTBEGIN(google-explicit-constructor): it decays as an array does.
  LANEWISE_HOST_DEVICE operator T*() { return reinterpret_cast<T*>(bytes_); }
  LANEWISE_HOST_DEVICE operator const T*() const { return reinterpret_cast<const T*>(bytes_); }
  // NOLINTEND(google-explicit-constructor)

 private:
  alignas(T) std::byte bytes_[sizeof(T) * Count];
};

/// Room for Count items, none constructed. It is trivial whatever T is, so it may be __shared__, also in a union.
template <class T, unsigned Count>
struct slots {
  std::conditional_t<std::is_trivially_default_constructible_v<T> && std::is_trivially_copyable_v<T>, T[Count],
                     raw_array<T, Count>>
      at;
};

template <item T>
LANEWISE_DEVICE words<word_count<T>> to_words(const T& value) {
  words<word_count<T>> bits;
  bits.at[word_count<T> - 1] = 0;
  __builtin_memcpy(&bits, static_cast<const void*>(&value), sizeof(T));
  return bits;
}

template <item T>
LANEWISE_DEVICE T from_words(const words<word_count<T>>& bits) {
  slots<T, 1> value;
  __builtin_memcpy(static_cast<void*>(value.at), &bits, sizeof(T));
  return value.at[0];
}

/// `first ? a : b` without a branch. nvcc has been seen to copy shuffles into both arms of one, which then run apart.
template <item T>
LANEWISE_DEVICE T blend(bool first, const T& a, const T& b) {
  const std::uint32_t mask = backend::opaque(first ? ~0U : 0);
  const words<word_count<T>> chosen = detail::to_words(a);
  words<word_count<T>> bits = detail::to_words(b);
  LANEWISE_UNROLL
  for (std::size_t i = 0; i < word_count<T>; ++i) bits.at[i] = (chosen.at[i] & mask) | (bits.at[i] & ~mask);
  return from_words<T>(bits);
}

/// Fills a place that holds no item, so that nothing unwritten is ever copied. No operator may see it.
template <item T>
LANEWISE_DEVICE T blank() {
  return from_words<T>({});
}

}  // namespace lanewise::detail
