// Conversions between types, and the packing of two halves.

#include "machine_code/instructions/arithmetic.hpp"
#include "machine_code/instructions/operation.hpp"

namespace lanewise::sim::machine_code {
namespace {

template <class From>
constexpr auto same_value = [](From a) { return a; };

/// Drops the fraction and saturates. A NaN gives zero.
template <class To>
To to_integer(f64 value) {
  if (std::isnan(value)) return 0;
  return static_cast<To>(std::clamp<f64>(value, std::numeric_limits<To>::min(), std::numeric_limits<To>::max()));
}

template <class To, class From>
constexpr auto truncated = [](From a) { return to_integer<To>(static_cast<f64>(a)); };

template <unsigned Byte>
constexpr auto from_byte = [](u32 a) { return a >> 8 * Byte & 0xffU; };

u32 to_half_toward_zero(f32 value) {
  const u32 nearest = to_half(value);
  return std::abs(from_half(nearest)) > std::abs(value) ? nearest - 1 : nearest;
}

constexpr u32 pack(u32 low, u32 high) { return (low & 0xffffU) | high << 16U; }

constexpr std::array table{
    row<f32>("cvt_f32_i32", same_value<i32>),
    row<f32>("cvt_f32_u32", same_value<u32>),
    row<f32>("cvt_f32_f16", same_value<f16>),
    row<f32>("cvt_f32_f64", same_value<f64>),
    row<f64>("cvt_f64_i32", same_value<i32>),
    row<f64>("cvt_f64_u32", same_value<u32>),
    row<f64>("cvt_f64_f32", same_value<f32>),
    row<f16>("cvt_f16_f32", same_value<f32>),
    row<f16>("cvt_f16_i16", same_value<i16>),
    row<f16>("cvt_f16_u16", same_value<u16>),
    row<i32>("cvt_i32_i16", same_value<i16>),
    row<u32>("cvt_u32_u16", same_value<u16>),
    row<f32>("cvt_f32_bf16", [](u16 a) { return from_bfloat(a); }),
    row<f32>("cvt_hi_f32_f16", [](u32 a) { return from_half(a >> 16U); }),
    row<f32>("cvt_f32_ubyte0", from_byte<0>),
    row<f32>("cvt_f32_ubyte1", from_byte<1>),
    row<f32>("cvt_f32_ubyte2", from_byte<2>),
    row<f32>("cvt_f32_ubyte3", from_byte<3>),

    row<i32>("cvt_i32_f32", truncated<i32, f32>),
    row<u32>("cvt_u32_f32", truncated<u32, f32>),
    row<i32>("cvt_i32_f64", truncated<i32, f64>),
    row<u32>("cvt_u32_f64", truncated<u32, f64>),
    row<i16>("cvt_i16_f16", truncated<i16, f16>),
    row<u16>("cvt_u16_f16", truncated<u16, f16>),
    row<i32>("cvt_flr_i32_f32 cvt_floor_i32_f32", [](f32 a) { return to_integer<i32>(std::floor(a)); }),
    row<i32>("cvt_rpi_i32_f32 cvt_nearest_i32_f32", [](f32 a) { return to_integer<i32>(std::floor(a + 0.5)); }),

    row<u32>("pack_b32_f16", [](f16 a, f16 b) { return pack(std::bit_cast<u16>(a), std::bit_cast<u16>(b)); }),
    row<u32>("cvt_pk_f16_f32", [](f32 a, f32 b) { return pack(to_half(a), to_half(b)); }),
    row<u32>("cvt_pk_bf16_f32", [](f32 a, f32 b) { return pack(to_bfloat(a), to_bfloat(b)); }),
    row<u32>("cvt_pkrtz_f16_f32 cvt_pk_rtz_f16_f32",
             [](f32 a, f32 b) { return pack(to_half_toward_zero(a), to_half_toward_zero(b)); }),
    row<u32>("cvt_pk_u16_u32", [](u32 a, u32 b) { return pack(std::min(a, 0xffffU), std::min(b, 0xffffU)); }),
    row<u32>(
        "cvt_pk_i16_i32",
        [](i32 a, i32 b) { return pack(static_cast<u16>(to_integer<i16>(a)), static_cast<u16>(to_integer<i16>(b))); }),
    row<u16>("sat_pk_u8_i16", [](i32 a) { return to_integer<u8>(static_cast<i16>(a)) | to_integer<u8>(a >> 16) << 8; }),
};

}  // namespace

const operation* find_conversion(std::string_view name) { return find_row(table, name); }

}  // namespace lanewise::sim::machine_code
