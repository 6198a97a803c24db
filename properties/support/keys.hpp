#pragma once

#include <lanewise/lane/radix_key.hpp>
#include <lanewise/properties/trial.hpp>

#include <vector>

#include "oracle/sort.hpp"

// Sort keys as raw bits, so that one piece of host code serves every key type.
namespace lanewise::properties {

/// Half and bfloat16 alike, to a sort.
struct float16_bits {
  std::uint16_t bits;
};

struct key_type {
  oracle::key_format format;
  bool is_bool;

  std::size_t bytes() const { return format.bits / 8; }
};

template <class Key>
inline constexpr key_type key_type_of{
    {8 * sizeof(Key), std::floating_point<Key> || std::same_as<Key, float16_bits> ? oracle::number_kind::floating
                      : std::is_signed_v<Key> || std::same_as<Key, __int128_t>    ? oracle::number_kind::signed_integer
                                                                               : oracle::number_kind::unsigned_integer},
    std::same_as<Key, bool>};

/// A direction, and mostly the whole key, but also empty and unaligned bit ranges.
oracle::sort_request draw_request(trial& current, const key_type& type);

enum class distribution : std::uint8_t { uniform, low_entropy, few_values, all_equal, sorted, reversed, special };

inline distribution draw_distribution(trial& current) {
  return static_cast<distribution>(current.number("distribution", static_cast<unsigned>(distribution::special)));
}

/// Special keys are the extremes of each sign; as floats, both zeros, infinities, NaNs and denormals.
std::vector<oracle::raw_key> make_keys(const key_type& type, distribution shape, std::uint64_t seed, std::size_t size);

/// The keys as they lie in memory.
std::vector<std::byte> key_bytes(const key_type& type, const std::vector<oracle::raw_key>& keys);

template <class Key>
radix_order<Key> order_for(const oracle::sort_request& request) {
  return {request.descending ? sort_direction::descending : sort_direction::ascending, request.begin_bit,
          request.end_bit};
}

}  // namespace lanewise::properties

template <>
inline constexpr bool lanewise::is_sign_magnitude_key<lanewise::properties::float16_bits> = true;
