#include "properties/device/sort_variant.hpp"

// Sorts with each path and each rank method forced, on small tiles.
namespace lanewise::properties {
namespace {

using path = radix_sort_path;
using rank = block_radix_rank_algorithm;

/// Batches of three tiles, which pass through shared memory in two slices.
struct sliced {
  static constexpr path detail_path = path::onesweep;
  static constexpr detail::tuning detail_sort{.threads = 64, .items = 3, .size_limit = 600, .window = 2, .slices = 2};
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
        sort_variant<std::int32_t, std::uint64_t, sliced>("onesweep_i32_with_u64_match_sliced"),
        sort_variant<float16_bits, opaque_value<3>,
                     radix_sort_config<17, 2, 5, rank::basic_memoize, path::onesweep, 250, 3>>(
            "onesweep_f16_with_3_bytes_memoize"),
    });

}  // namespace
}  // namespace lanewise::properties
