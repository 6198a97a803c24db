#pragma once

#include <lanewise/core/attributes.hpp>
#include <lanewise/core/half_floats.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace lanewise::detail {

template <class T>
concept exact_addend = std::integral<T> && sizeof(T) <= sizeof(std::uint64_t);

template <class T>
concept floating = std::floating_point<T> || half_float<T>;

/// A sum of integers of up to AddendBytes, which is rounded once, as it becomes a Float.
template <floating Float, std::size_t AddendBytes>
class exact_sum {
  using integer = std::conditional_t<AddendBytes <= sizeof(std::uint32_t), std::int64_t, __int128_t>;

 public:
  /// For 4-byte addends: how many of them, beside an initial value, cannot overflow; and the sum for more than that.
  static constexpr std::size_t capacity = INT32_MAX;
  using wider = exact_sum<Float, sizeof(std::uint64_t)>;

  exact_sum() = default;
  // NOLINTBEGIN(google-explicit-constructor,bugprone-signed-char-misuse): it stands between integers and a Float.
  template <exact_addend Addend>
  LANEWISE_HOST_DEVICE exact_sum(Addend addend) : value_(addend) {}

  LANEWISE_HOST_DEVICE operator Float() const {
    // A 16-bit float is made of a float, and not every GPU compiler converts 128 bits. So the value is first cut down
    // to what converts directly. Its last bit then says whether any were cut, and that is all that rounding needs.
    using direct = std::conditional_t<half_float<Float>, float, Float>;
    constexpr std::int64_t largest = half_float<Float> ? 1 << 24 : INT64_MAX;
    integer cut = value_;
    direct scale = 1;
    if constexpr (half_float<Float> || sizeof(integer) > sizeof(largest)) {
      for (; cut > largest || cut < -largest; scale *= 256) cut = (cut >> 8) | ((cut & 255) != 0 ? 1 : 0);
    }
    return static_cast<Float>(static_cast<direct>(static_cast<std::int64_t>(cut)) * scale);
  }
  // NOLINTEND(google-explicit-constructor,bugprone-signed-char-misuse)

  friend LANEWISE_HOST_DEVICE exact_sum operator+(exact_sum a, exact_sum b) {
    a.value_ += b.value_;
    return a;
  }

 private:
  integer value_;
};

template <class T>
inline constexpr bool is_exact_sum = false;
template <class Float, std::size_t AddendBytes>
inline constexpr bool is_exact_sum<exact_sum<Float, AddendBytes>> = true;

/// No call takes enough items for narrower or wider addends to overflow.
template <class T>
inline constexpr bool may_overflow = false;
template <class Float>
inline constexpr bool may_overflow<exact_sum<Float, sizeof(std::uint32_t)>> = true;

}  // namespace lanewise::detail
