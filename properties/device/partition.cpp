#include "properties/device/split_call.hpp"

namespace lanewise::properties {
namespace {

using std::uint32_t, std::uint64_t;

/// A lone wave, whose scan has no barrier to part its exchange from its staging.
using one_wave_transposed = select_config<17, 3, block_load_method::block_load_transpose>;

const family registered_partition(
    "partition", {},
    {
        split_variant<split::partition, uint32_t>("u32"),
        split_variant<split::partition, uint32_t, one_wave_transposed>("u32_17x3_transposed"),
        split_variant<split::partition, numbered<12>, small_split<17, 3, 400, 2>, chosen_by::flags>(
            "numbered_12_flags_17x3_many_launches"),
        narrow_count_variant<split::partition, std::uint8_t>("u8_counted_in_u8"),
    });

const family registered_two_way(
    "partition_two_way", {},
    {
        split_variant<split::two_way, uint64_t, default_config, chosen_by::flags>("u64_flags"),
        split_variant<split::two_way, numbered<12>, small_split<4, 2, 1, 64>>("numbered_12_launch_per_tile"),
        narrow_count_variant<split::two_way, std::uint8_t>("u8_counted_in_u8"),
    });

const family registered_three_way(
    "partition_three_way", {},
    {
        split_variant<split::three_way, uint32_t>("u32"),
        split_variant<split::three_way, numbered<12>, small_split<17, 2, 250, 3>>("numbered_12_17x2_many_launches"),
        split_variant<split::three_way, uint32_t, select_config<1024, 5, block_load_method::block_load_direct>>(
            "u32_1024x5_direct"),
        narrow_count_variant<split::three_way, std::int8_t>("u8_counted_in_i8"),
    });

}  // namespace
}  // namespace lanewise::properties
