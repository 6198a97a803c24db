#include <lanewise/properties/suite.hpp>

#include "properties/device/sort_variant.hpp"
#include "properties/support/arrays.hpp"
#include "properties/support/noise.hpp"
#include "properties/support/scratch.hpp"

// Sorts with each path and each rank method forced, on small tiles.
namespace lanewise::properties {
namespace {

using path = radix_sort_path;
using rank = block_radix_rank_algorithm;

/// Batches of three tiles, which pass through shared memory in two slices.
using sliced = radix_sort_config<64, 3, 8, rank::default_algorithm, path::onesweep, 600, 2, 2>;

using bare_keys = radix_sort_config<64, 3, 8, rank::match, path::onesweep>;

/// Only keys without values, sorted by all their bits, let a pass reorder equal digits.
void sorts_bare_keys(trial& current) {
  constexpr key_type type = key_type_of<float16_bits>;
  const std::size_t size = 400 + current.number("more_keys", 400);
  const std::uint64_t seed = current.seed("data");
  const oracle::sort_request request{type.format, 0, type.format.bits, current.flag("descending")};
  for (const distribution shape : {distribution::uniform, distribution::low_entropy, distribution::special}) {
    const std::vector<oracle::raw_key> keys = make_keys(type, shape, seed, size);
    std::vector<float16_bits> given;
    std::vector<float16_bits> expected;
    for (const std::size_t source : oracle::sorted_indices(keys, 0, size, request)) {
      given.push_back({static_cast<std::uint16_t>(keys[given.size()])});
      expected.push_back({static_cast<std::uint16_t>(keys[source])});
    }
    const device_array<float16_bits> sorted(given);
    run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
      return call_named_sort<bare_keys, false, false>(request.descending, scratch, bytes, sorted.data(), sorted.data(),
                                                      size, request.begin_bit, request.end_bit, stream);
    });
    expect_items("keys", expected, sorted.read());
  }
}

/// The keys differ only in a drawn set of their bytes, and in one of those perhaps only once. Keys and values are each
/// in place or not.
void leaves_out_passes(trial& current) {
  const std::size_t size = 1 + current.count("more_items", 800, {192});
  const std::uint64_t seed = current.seed("data");
  const std::uint64_t varying = current.number("varying_bytes", 15);
  const oracle::sort_request request{key_type_of<std::int32_t>.format, 0, current.flag("three_passes") ? 24U : 32U,
                                     current.flag("descending")};
  std::vector<oracle::raw_key> raw(size);
  for (std::size_t index = 0; index < size; ++index) {
    for (unsigned byte = 0; byte < 4; ++byte)
      raw[index] |= noise(seed, (varying >> byte) % 2 == 1 ? index : 0) & (0xffU << (8 * byte));
  }
  if (current.flag("one_outlier")) raw[current.number("outlier", size - 1)] ^= 1U << current.number("bit", 31);

  std::vector<std::int32_t> keys;
  std::vector<std::int32_t> sorted_keys;
  std::vector<std::uint64_t> values;
  const std::vector<std::size_t> sources = oracle::sorted_indices(raw, 0, size, request);
  for (const std::size_t source : sources) {
    values.push_back(keys.size());
    keys.push_back(static_cast<std::int32_t>(raw[keys.size()]));
    sorted_keys.push_back(static_cast<std::int32_t>(raw[source]));
  }
  const device_array<std::int32_t> keys_in(keys);
  const device_array<std::int32_t> keys_apart(size);
  const device_array<std::uint64_t> values_in(values);
  const device_array<std::uint64_t> values_apart(size);
  const auto& keys_out = current.flag("keys_in_place") ? keys_in : keys_apart;
  const auto& values_out = current.flag("values_in_place") ? values_in : values_apart;
  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return call_named_sort<sliced, false, true>(request.descending, scratch, bytes, keys_in.data(), keys_out.data(),
                                                values_in.data(), values_out.data(), size, 0U, request.end_bit, stream);
  });
  expect_items("keys", sorted_keys, keys_out.read());
  expect_items("values", sources, values_out.read());
}

const suite registered_others{
    {"device/radix_sort_path/onesweep_all_bits_of_bare_f16", sorts_bare_keys},
    {"device/radix_sort_path/onesweep_leaves_out_shared_digits", leaves_out_passes},
};

const family registered(
    "radix_sort_path", {.one_launch = false},
    {
        sort_variant<__int128_t, no_value, radix_sort_config<64, 2, 7, rank::match, path::one_block>>(
            "one_block_i128_match"),
        sort_variant<bool, opaque_value<512>, radix_sort_config<17, 16, 1, rank::basic, path::one_block>>(
            "one_block_bool_with_512_bytes_basic"),
        sort_variant<double, std::uint8_t, radix_sort_config<5, 3, 4, rank::basic_memoize, path::merge, 100>>(
            "merge_f64_with_u8_memoize"),
        sort_variant<float16_bits, no_value, bare_keys>("onesweep_f16_match"),
        sort_variant<std::int32_t, std::uint64_t, sliced>("onesweep_i32_with_u64_match_sliced"),
        sort_variant<float16_bits, opaque_value<3>,
                     radix_sort_config<17, 2, 5, rank::basic_memoize, path::onesweep, 250, 3>>(
            "onesweep_f16_with_3_bytes_memoize"),
    });

}  // namespace
}  // namespace lanewise::properties
