#include "properties/device/digest.hpp"
#include "properties/device/scan_call.hpp"

namespace lanewise::properties {
namespace {

using scan = scan_call<initial_value::none, false>;

using transposed =
    scan_config<65, 3, block_load_method::block_load_transpose, block_store_method::block_store_warp_transpose>;
using raked = scan_config<96, 4, block_load_method::block_load_vectorize, block_store_method::block_store_direct,
                          block_scan_algorithm::reduce_then_scan>;
/// Far more shared memory than any target has, so the tile must shrink.
using oversized =
    scan_config<64, 8, block_load_method::block_load_transpose, block_store_method::block_store_transpose>;

const family registered(
    "inclusive_scan", {.repeatable = true},
    {
        variant_of<scan, wrapping_sum<std::uint32_t>>("u32_sum"),
        variant_of<scan, composition<std::uint8_t>>("u8_composition"),
        variant_of<scan, float_sum<float>>("f32_sum"),
        variant_of<scan, checked<8>>("checked_8"),
        variant_of<scan, checked<512>>("checked_512"),
        variant_of<scan, checked<8>, small_scan<1, 1, 1000, 1>>("checked_8_1x1"),
        variant_of<scan, checked<8>, small_scan<17, 2, 250, 2>>("checked_8_17x2_many_launches"),
        variant_of<scan, checked<8>, transposed>("checked_8_65x3_transposed"),
        variant_of<scan, checked<3>, raked>("checked_3_96x4_raked"),
        variant_of<scan, checked<512>, oversized>("checked_512_shrunk_tile"),
        variant_of<scan, composition<std::uint32_t>, small_scan<17, 2, 250, 2>>("u32_composition_17x2_many_launches"),
    });

const suite registered_digests{digest_of<scan, float_sum<float>>(
    "inclusive_scan/f32_sum",
    {.cdna = 6534888311412771200U, .rdna = 6693862747080260798U, .nvidia = 7524214428305212147U})};

}  // namespace
}  // namespace lanewise::properties
