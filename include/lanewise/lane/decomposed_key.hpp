#pragma once

#include <lanewise/core/tuple.hpp>
#include <lanewise/lane/radix_key.hpp>

#include <tuple>
#include <utility>

namespace lanewise {

/// Leaves a key as it is.
struct identity_decomposer {};

namespace detail {

template <class Decomposer, class Key>
__host__ __device__ auto decompose_on_either_side(Key& key) -> decltype(Decomposer()(key));

template <class Decomposer, class Key>
using fields_t = decltype(detail::decompose_on_either_side<Decomposer>(some<Key>()));

template <class Fields, std::size_t Index>
using field_t = std::remove_cvref_t<std::tuple_element_t<Index, Fields>>;

}  // namespace detail

/// A function without state that gives a tuple of a struct's fields, or of references to them, the most significant
/// first.
template <class Decomposer, class Key>
concept key_decomposer = std::is_empty_v<Decomposer> && std::is_default_constructible_v<Decomposer> &&
                         requires { sizeof(std::tuple_size<detail::fields_t<Decomposer, Key>>); };

namespace detail {

/// A struct as a radix key: its ordinal is its fields' ordinals in a row.
template <item Key, key_decomposer<Key> Decomposer,
          class Indices = std::make_index_sequence<std::tuple_size_v<fields_t<Decomposer, Key>>>>
struct decomposed_key;

template <item Key, key_decomposer<Key> Decomposer, std::size_t... Index>
struct decomposed_key<Key, Decomposer, std::index_sequence<Index...>> {
  using fields = fields_t<Decomposer, Key>;
  static_assert((radix_key<field_t<fields, Index>> && ...),
                "each field that a decomposer gives must be a key that lanewise's radix sorts take");
  static constexpr unsigned detail_key_bits = (key_bits<field_t<fields, Index>> + ...);
  static_assert(detail_key_bits <= 128,
                "a decomposer's fields may have 128 bits in all; sort wider keys with merge_sort");

  Key key;

  LANEWISE_DEVICE auto detail_ordinal() const {
    using std::get;
    Key copy = key;  // A decomposer may ask for a key that it could change.
    const fields all = Decomposer()(copy);
    ordinal_t<decomposed_key> ordinal = 0;
    (append(ordinal, get<Index>(all)), ...);
    return ordinal;
  }

 private:
  template <class Ordinal, radix_key Field>
  LANEWISE_DEVICE static void append(Ordinal& ordinal, const Field& field) {
    ordinal = (ordinal << (key_bits<Field> - 1) << 1U) | sort_value(radix_order<Field>{}, field);
  }
};

}  // namespace detail

template <class Key, class Decomposer, class Indices>
inline constexpr bool is_bitwise_copyable<detail::decomposed_key<Key, Decomposer, Indices>> = true;

}  // namespace lanewise
