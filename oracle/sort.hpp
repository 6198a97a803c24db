#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace oracle {

/// A key's bits, in the lowest `key_format::bits`.
using raw_key = __uint128_t;

enum class number_kind : std::uint8_t { unsigned_integer, signed_integer, floating };

struct key_format {
  unsigned bits;
  number_kind kind;
};

/// How many keys of the format come before this one. Both zeros count as the positive one.
inline raw_key place_of(raw_key key, key_format format) {
  const raw_key half = raw_key{1} << (format.bits - 1);
  if (format.kind == number_kind::unsigned_integer) return key;
  if (key < half) return half + key;
  const raw_key rest = key - half;
  if (format.kind == number_kind::signed_integer) return rest;
  return rest == 0 ? half : half - 1 - rest;
}

struct sort_request {
  key_format format;
  unsigned begin_bit;
  unsigned end_bit;
  bool descending;
};

/// The requested bits of a key's place, each inverted if the order is descending.
inline raw_key compared_part(raw_key key, const sort_request& request) {
  const raw_key place = place_of(key, request.format);
  raw_key part = 0;
  for (unsigned bit = request.end_bit; bit > request.begin_bit; --bit) {
    part = 2 * part + (((place >> (bit - 1)) % 2 == 1) != request.descending ? 1 : 0);
  }
  return part;
}

/// The indices from `first` to just before `last`, in the order that a stable sort leaves their keys in.
inline std::vector<std::size_t> sorted_indices(const std::vector<raw_key>& keys, std::size_t first, std::size_t last,
                                               const sort_request& request) {
  std::vector<std::pair<raw_key, std::size_t>> pairs;
  for (std::size_t index = first; index < last; ++index) pairs.emplace_back(compared_part(keys[index], request), index);
  std::ranges::sort(pairs);
  std::vector<std::size_t> indices(pairs.size());
  std::ranges::transform(pairs, indices.begin(), [](const auto& pair) { return pair.second; });
  return indices;
}

}  // namespace oracle
