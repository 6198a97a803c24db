#pragma once

// A sort by fields is the usual sort, of keys that are seen as `decomposed_key`s.

#include <lanewise/core/double_buffer.hpp>
#include <lanewise/core/iterators.hpp>
#include <lanewise/lane/decomposed_key.hpp>

namespace lanewise::detail {

template <class Decomposer, class Key>
concept decomposer_or_identity = std::same_as<Decomposer, identity_decomposer> || key_decomposer<Decomposer, Key>;

template <class Seen>
struct wrap_key {
  template <class Key>
  LANEWISE_HOST_DEVICE Seen operator()(const Key& key) const {
    return {key};
  }
};

struct unwrap_key {
  template <class Seen>
  LANEWISE_HOST_DEVICE auto operator()(const Seen& seen) const {
    return seen.key;
  }
};

template <class Decomposer, class In>
auto decomposed_input(In keys) {
  if constexpr (std::same_as<Decomposer, identity_decomposer>) {
    return keys;
  } else if constexpr (std::is_pointer_v<In>) {
    return reinterpret_cast<const decomposed_key<value_t<In>, Decomposer>*>(keys);
  } else {
    using seen = decomposed_key<value_t<In>, Decomposer>;
    return transform_iterator<In, wrap_key<seen>, seen>(keys, {});
  }
}

template <class Decomposer, class In, class Out>
auto decomposed_output(Out keys) {
  if constexpr (std::same_as<Decomposer, identity_decomposer>) {
    return keys;
  } else if constexpr (std::same_as<Out, value_t<In>*>) {
    return reinterpret_cast<decomposed_key<value_t<In>, Decomposer>*>(keys);
  } else {
    return lanewise::make_transform_output_iterator(keys, unwrap_key{});
  }
}

/// Calls `sort(buffer)` on a buffer of decomposed keys, and leaves the caller's on the same side as that.
template <class Decomposer, class Key, class Sort>
hipError_t with_decomposed_buffer(double_buffer<Key>& keys, Sort sort) {
  using seen = decomposed_key<Key, Decomposer>;
  double_buffer<seen> buffer(reinterpret_cast<seen*>(keys.current()), reinterpret_cast<seen*>(keys.alternate()));
  const hipError_t error = sort(buffer);
  if (buffer.current() != reinterpret_cast<seen*>(keys.current())) keys.swap();
  return error;
}

}  // namespace lanewise::detail
