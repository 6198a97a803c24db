#include "properties/device/sort_variant.hpp"

namespace lanewise::properties {
namespace {

using small = radix_sort_config<17, 3, 3, block_radix_rank_algorithm::basic, radix_sort_path::automatic, 200>;

const family registered(
    "segmented_radix_sort", {.one_launch = false},
    {
        sort_variant<std::int16_t, no_value, default_config, true>("i16"),
        sort_variant<float, std::uint16_t, small, true>("f32_with_u16_17x3_many_launches"),
        sort_variant<float, std::uint16_t, small, true, true>("f32_with_u16_17x3_short_and_long"),
        sort_variant<std::int16_t, no_value, default_config, true, true>("i16_short_and_long"),
        sort_variant<double, opaque_value<24>, small, true, true>("f64_with_24_bytes_17x3_short_and_long"),
    });

}  // namespace
}  // namespace lanewise::properties
