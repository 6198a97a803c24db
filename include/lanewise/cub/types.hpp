#pragma once

#include <lanewise/core/future_value.hpp>
#include <lanewise/core/key_value_pair.hpp>

#include <cstdint>
#include <limits>

namespace lanewise::detail {

/// The ends of a number type's range. `top` and `bottom` are infinite where the type allows.
template <class T>
struct number_range {
  using limits = std::numeric_limits<T>;
  static_assert(limits::is_specialized, "this needs std::numeric_limits of the item type");
  static constexpr bool has_infinity = limits::has_infinity;

  LANEWISE_HOST_DEVICE static T largest() { return limits::max(); }
  LANEWISE_HOST_DEVICE static T lowest() { return limits::lowest(); }
  LANEWISE_HOST_DEVICE static T top() { return has_infinity ? limits::infinity() : largest(); }
  LANEWISE_HOST_DEVICE static T bottom() { return has_infinity ? static_cast<T>(-limits::infinity()) : lowest(); }
};

template <half_float T>
struct number_range<T> {
  static constexpr bool has_infinity = true;

  LANEWISE_HOST_DEVICE static T largest() { return from_bits(infinity - 1); }
  LANEWISE_HOST_DEVICE static T lowest() { return from_bits(sign | (infinity - 1)); }
  LANEWISE_HOST_DEVICE static T top() { return from_bits(infinity); }
  LANEWISE_HOST_DEVICE static T bottom() { return from_bits(sign | infinity); }

 private:
  static constexpr std::uint16_t sign = 0x8000;
  static constexpr std::uint16_t infinity = std::same_as<T, __half> ? 0x7C00 : 0x7F80;

  LANEWISE_HOST_DEVICE static T from_bits(std::uint16_t bits) {
    T value;
    __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof bits);
    return value;
  }
};

}  // namespace lanewise::detail

namespace lanewise::cub {

/// The value type of a sort of keys alone.
struct NullType {};

template <detail::object KeyT, detail::object ValueT>
struct KeyValuePair {
  using Key = KeyT;
  using Value = ValueT;

  Key key;
  Value value;

  KeyValuePair() = default;
  LANEWISE_HOST_DEVICE constexpr KeyValuePair(const Key& its_key, const Value& its_value)
      : key(its_key), value(its_value) {}

  LANEWISE_HOST_DEVICE constexpr bool operator==(const KeyValuePair& other) const {
    return key == other.key && value == other.value;
  }
};

/// Two arrays between which a sort may move its items. It leaves them in `Current()`.
template <detail::object T>
struct DoubleBuffer {
  T* d_buffers[2] = {nullptr, nullptr};
  int selector = 0;

  DoubleBuffer() = default;
  LANEWISE_HOST_DEVICE DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}

  LANEWISE_HOST_DEVICE T* Current() const { return d_buffers[selector]; }
  LANEWISE_HOST_DEVICE T* Alternate() const { return d_buffers[selector ^ 1]; }
};

template <item T, item_input Iterator = T*>
using FutureValue = future_value<T, Iterator>;

template <detail::object T>
struct Traits {
  LANEWISE_HOST_DEVICE static T Max() { return detail::number_range<T>::largest(); }
  LANEWISE_HOST_DEVICE static T Lowest() { return detail::number_range<T>::lowest(); }
};

template <detail::object T>
using NumericTraits = Traits<T>;
template <detail::object T>
using FpLimits = Traits<T>;

/// Room for a T whose constructor must not run, as in shared memory.
template <detail::object T>
class Uninitialized {
 public:
  LANEWISE_HOST_DEVICE T& Alias() { return *reinterpret_cast<T*>(bytes_); }

 private:
  alignas(T) unsigned char bytes_[sizeof(T)];
};

}  // namespace lanewise::cub

namespace lanewise {

template <class Key, class Value>
inline constexpr bool is_bitwise_copyable<cub::KeyValuePair<Key, Value>> =
    is_bitwise_copyable<Key> && is_bitwise_copyable<Value>;

}  // namespace lanewise
