#include "properties/device/split_call.hpp"

namespace lanewise::properties {
namespace {

using std::uint32_t, std::uint64_t, std::uint8_t;
using load = block_load_method;

using transposed =
    select_config<65, 3, load::block_load_transpose, load::block_load_warp_transpose, load::block_load_warp_transpose>;
using raked = select_config<96, 4, load::block_load_vectorize, load::block_load_direct, load::block_load_direct,
                            block_scan_algorithm::reduce_then_scan>;

const family registered_select(
    "select", {},
    {
        split_variant<split::select, uint32_t>("u32"),
        split_variant<split::select, uint8_t, default_config, chosen_by::flags>("u8_flags"),
        split_variant<split::select, numbered<512>>("numbered_512"),
        split_variant<split::select, uint32_t, small_split<1, 1, 1000, 1>>("u32_1x1"),
        split_variant<split::select, numbered<12>, small_split<17, 2, 250, 2>>("numbered_12_17x2_many_launches"),
        split_variant<split::select, numbered<12>, transposed, chosen_by::flags>("numbered_12_flags_65x3_transposed"),
        narrow_count_variant<split::select, uint8_t, chosen_by::flags>("u8_flags_counted_in_u8"),
    });

const family registered_unique(
    "unique", {},
    {
        split_variant<split::unique, uint32_t>("u32"),
        split_variant<split::unique, uint8_t, small_split<1, 1, 30, 64>>("u8_1x1_many_launches"),
        split_variant<split::unique, numbered<12>, small_split<8, 2, 300, 3>>("numbered_12_8x2_many_launches"),
        split_variant<split::unique, numbered<12>, raked>("numbered_12_96x4_raked"),
        narrow_count_variant<split::unique, std::int8_t>("u8_counted_in_i8"),
    });

const family registered_unique_by_key(
    "unique_by_key", {},
    {
        split_variant<split::unique_by_key, uint32_t, default_config, chosen_by::predicate, uint64_t>("u32_with_u64"),
        split_variant<split::unique_by_key, numbered<12>, small_split<17, 2, 250, 2>>(
            "numbered_12_with_u8_17x2_many_launches"),
        split_variant<split::unique_by_key, uint8_t, transposed, chosen_by::predicate, numbered<512>>(
            "u8_with_numbered_512_shrunk_tile"),
        narrow_count_variant<split::unique_by_key, uint8_t>("u8_counted_in_u8"),
    });

}  // namespace
}  // namespace lanewise::properties
