#include "properties/support/keys.hpp"

#include <algorithm>
#include <array>

#include "properties/support/noise.hpp"

namespace lanewise::properties {
namespace {

using oracle::raw_key;

raw_key random_bits(std::uint64_t seed, std::size_t index) {
  return raw_key{noise(seed, index)} << 64U | noise(~seed, index);
}

raw_key special_key(unsigned bits, std::uint64_t choice) {
  const raw_key sign = raw_key{1} << (bits - 1);
  const unsigned exponent_bits = bits == 64 ? 11 : bits == 32 ? 8 : 5;
  const raw_key infinity = sign - (sign >> exponent_bits);
  const std::array<raw_key, 6> magnitudes{0, 1, infinity - 1, infinity, infinity + 1, sign - 1};
  return (choice % 2 == 1 ? sign : 0) | magnitudes[choice / 2 % magnitudes.size()];
}

raw_key make_key(const key_type& type, distribution shape, std::uint64_t seed, std::size_t index) {
  switch (shape) {
    case distribution::low_entropy:
      return random_bits(seed, index) & random_bits(seed + 1, index) & random_bits(seed + 2, index);
    case distribution::few_values:
      return random_bits(seed, noise(seed, index) % 3);
    case distribution::all_equal:
      return random_bits(seed, 0);
    case distribution::special:
      return special_key(type.format.bits, noise(seed, index));
    default:
      return random_bits(seed, index);
  }
}

}  // namespace

oracle::sort_request draw_request(trial& current, const key_type& type) {
  const unsigned bits = type.format.bits;
  oracle::sort_request request{type.format, 0, bits, current.flag("descending")};
  if (current.flag("bit_range")) {
    request.begin_bit = static_cast<unsigned>(current.count("begin_bit", bits, {8}));
    request.end_bit -= static_cast<unsigned>(current.count("ignored_high_bits", bits - request.begin_bit, {8}));
  }
  return request;
}

std::vector<raw_key> make_keys(const key_type& type, distribution shape, std::uint64_t seed, std::size_t size) {
  const raw_key mask = type.is_bool ? 1 : ~raw_key{0} >> (128 - type.format.bits);
  std::vector<raw_key> keys(size);
  for (std::size_t index = 0; index < size; ++index) keys[index] = make_key(type, shape, seed, index) & mask;
  if (shape == distribution::sorted || shape == distribution::reversed) {
    std::ranges::sort(keys, {}, [&](raw_key key) { return oracle::place_of(key, type.format); });
  }
  if (shape == distribution::reversed) std::ranges::reverse(keys);
  return keys;
}

std::vector<std::byte> key_bytes(const key_type& type, const std::vector<raw_key>& keys) {
  std::vector<std::byte> bytes;
  for (const raw_key key : keys) {
    for (unsigned bit = 0; bit < type.format.bits; bit += 8) bytes.push_back(static_cast<std::byte>(key >> bit));
  }
  return bytes;
}

}  // namespace lanewise::properties
