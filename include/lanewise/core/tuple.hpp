#pragma once

#include <lanewise/core/attributes.hpp>
#include <lanewise/core/concepts.hpp>

#include <cstddef>
#include <tuple>
#include <utility>

namespace lanewise {
namespace detail {

template <std::size_t Index, class T>
struct tuple_field {
  T value;
  bool operator==(const tuple_field&) const = default;
};

template <class Indices, class... Ts>
struct tuple_fields;

template <std::size_t... Index, class... Ts>
struct tuple_fields<std::index_sequence<Index...>, Ts...> : tuple_field<Index, Ts>... {
  tuple_fields() = default;
  LANEWISE_HOST_DEVICE constexpr explicit tuple_fields(const Ts&... values) : tuple_field<Index, Ts>{values}... {}
  bool operator==(const tuple_fields&) const = default;
};

}  // namespace detail

/// Unlike std::tuple, this is trivially copyable when its fields are, and so can be an item.
template <class... Ts>
  requires(sizeof...(Ts) > 0)
struct tuple : detail::tuple_fields<std::index_sequence_for<Ts...>, Ts...> {
  tuple() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): `return {a, b};` must work.
  LANEWISE_HOST_DEVICE constexpr tuple(const Ts&... values)
      : detail::tuple_fields<std::index_sequence_for<Ts...>, Ts...>(values...) {}

  template <std::size_t... Index, class... Others>
    requires(sizeof...(Others) == sizeof...(Ts) && (std::is_convertible_v<Others, Ts> && ...))
  // NOLINTNEXTLINE(google-explicit-constructor): it converts as its fields do.
  LANEWISE_HOST_DEVICE constexpr tuple(const detail::tuple_fields<std::index_sequence<Index...>, Others...>& other)
      : tuple(static_cast<Ts>(static_cast<const detail::tuple_field<Index, Others>&>(other).value)...) {}
};

template <class... Ts>
inline constexpr bool is_bitwise_copyable<tuple<Ts...>> = (is_bitwise_copyable<Ts> && ...);

template <std::size_t Index, class T>
LANEWISE_HOST_DEVICE constexpr T& get(detail::tuple_field<Index, T>& field) {
  return field.value;
}

template <std::size_t Index, class T>
LANEWISE_HOST_DEVICE constexpr const T& get(const detail::tuple_field<Index, T>& field) {
  return field.value;
}

template <std::size_t Index, class T>
LANEWISE_HOST_DEVICE constexpr T&& get(detail::tuple_field<Index, T>&& field) {
  return std::move(field).value;
}

namespace detail {

template <std::size_t Index, class... As, class... Bs>
LANEWISE_HOST_DEVICE constexpr bool less_from(const tuple<As...>& a, const tuple<Bs...>& b) {
  if constexpr (Index + 1 == sizeof...(As)) {
    return get<Index>(a) < get<Index>(b);
  } else {
    return get<Index>(a) < get<Index>(b) || (!(get<Index>(b) < get<Index>(a)) && less_from<Index + 1>(a, b));
  }
}

}  // namespace detail

/// Tuples order by their first fields that differ. The fields need only `<`.
template <class... As, class... Bs>
  requires(sizeof...(As) == sizeof...(Bs))
LANEWISE_HOST_DEVICE constexpr bool operator<(const tuple<As...>& a, const tuple<Bs...>& b) {
  return detail::less_from<0>(a, b);
}

template <class... As, class... Bs>
  requires(sizeof...(As) == sizeof...(Bs))
LANEWISE_HOST_DEVICE constexpr bool operator>(const tuple<As...>& a, const tuple<Bs...>& b) {
  return b < a;
}

template <class... As, class... Bs>
  requires(sizeof...(As) == sizeof...(Bs))
LANEWISE_HOST_DEVICE constexpr bool operator<=(const tuple<As...>& a, const tuple<Bs...>& b) {
  return !(b < a);
}

template <class... As, class... Bs>
  requires(sizeof...(As) == sizeof...(Bs))
LANEWISE_HOST_DEVICE constexpr bool operator>=(const tuple<As...>& a, const tuple<Bs...>& b) {
  return !(a < b);
}

template <class... Ts>
LANEWISE_HOST_DEVICE constexpr tuple<Ts...> make_tuple(Ts... values) {
  return {values...};
}

}  // namespace lanewise

template <class... Ts>
struct std::tuple_size<lanewise::tuple<Ts...>> : std::integral_constant<std::size_t, sizeof...(Ts)> {};

template <std::size_t Index, class... Ts>
struct std::tuple_element<Index, lanewise::tuple<Ts...>> : std::tuple_element<Index, std::tuple<Ts...>> {};
