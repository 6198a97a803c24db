#pragma once

// One thread's loads and stores, at the rank that it names. Places past `valid_items` are left as they are.

#include <lanewise/cub/collective.hpp>
#include <lanewise/lane/access.hpp>

#include <climits>

namespace lanewise::detail {

/// A thread's i-th item lies at `first + i * stride`.
struct thread_places {
  int first;
  int stride;
};

LANEWISE_DEVICE thread_places warp_striped_places(int rank, int count) {
  constexpr int wave = backend::compiled_wave_size;
  return {(rank / wave * wave * count) + (rank % wave), wave};
}

template <class In, class T, int Count>
LANEWISE_DEVICE void read_places(thread_places places, In input, T (&items)[Count], int valid) {
  LANEWISE_UNROLL
  for (int i = 0; i < Count; ++i) {
    const int position = places.first + (i * places.stride);
    if (valid == INT_MAX || position < valid) items[i] = static_cast<T>(static_cast<value_t<In>>(input[position]));
  }
}

template <class Out, class T, int Count>
LANEWISE_DEVICE void write_places(thread_places places, Out output, const T (&items)[Count], int valid) {
  LANEWISE_UNROLL
  for (int i = 0; i < Count; ++i) {
    const int position = places.first + (i * places.stride);
    if (valid == INT_MAX || position < valid) detail::write(output, static_cast<unsigned>(position), items[i]);
  }
}

}  // namespace lanewise::detail

namespace lanewise::cub {

template <item T, int Count, item_input In>
LANEWISE_DEVICE void LoadDirectBlocked(int rank, In input, T (&items)[Count], int valid_items = INT_MAX) {
  detail::read_places({rank * Count, 1}, input, items, valid_items);
}

template <item T, detail::converts_to<T> Default, int Count, item_input In>
LANEWISE_DEVICE void LoadDirectBlocked(int rank, In input, T (&items)[Count], int valid_items, Default otherwise) {
  detail::fill_array(items, otherwise);
  detail::read_places({rank * Count, 1}, input, items, valid_items);
}

template <item T, int Count, item_output<T> Out>
LANEWISE_DEVICE void StoreDirectBlocked(int rank, Out output, const T (&items)[Count], int valid_items = INT_MAX) {
  detail::write_places({rank * Count, 1}, output, items, valid_items);
}

template <int Threads, item T, int Count, item_input In>
LANEWISE_DEVICE void LoadDirectStriped(int rank, In input, T (&items)[Count], int valid_items = INT_MAX) {
  detail::read_places({rank, Threads}, input, items, valid_items);
}

template <int Threads, item T, detail::converts_to<T> Default, int Count, item_input In>
LANEWISE_DEVICE void LoadDirectStriped(int rank, In input, T (&items)[Count], int valid_items, Default otherwise) {
  detail::fill_array(items, otherwise);
  detail::read_places({rank, Threads}, input, items, valid_items);
}

template <int Threads, item T, int Count, item_output<T> Out>
LANEWISE_DEVICE void StoreDirectStriped(int rank, Out output, const T (&items)[Count], int valid_items = INT_MAX) {
  detail::write_places({rank, Threads}, output, items, valid_items);
}

template <item T, int Count, item_input In>
LANEWISE_DEVICE void LoadDirectWarpStriped(int rank, In input, T (&items)[Count], int valid_items = INT_MAX) {
  detail::read_places(detail::warp_striped_places(rank, Count), input, items, valid_items);
}

template <item T, detail::converts_to<T> Default, int Count, item_input In>
LANEWISE_DEVICE void LoadDirectWarpStriped(int rank, In input, T (&items)[Count], int valid_items, Default otherwise) {
  detail::fill_array(items, otherwise);
  detail::read_places(detail::warp_striped_places(rank, Count), input, items, valid_items);
}

template <item T, int Count, item_output<T> Out>
LANEWISE_DEVICE void StoreDirectWarpStriped(int rank, Out output, const T (&items)[Count], int valid_items = INT_MAX) {
  detail::write_places(detail::warp_striped_places(rank, Count), output, items, valid_items);
}

}  // namespace lanewise::cub
