#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lanewise::sim::machine_code {

// The widths that AMD's manuals name.
using u8 = std::uint8_t;
using i8 = std::int8_t;
using u16 = std::uint16_t;
using i16 = std::int16_t;
using u32 = std::uint32_t;
using i32 = std::int32_t;
using u64 = std::uint64_t;
using i64 = std::int64_t;
using f16 = _Float16;
using f32 = float;
using f64 = double;

/// GPUs of one generation have the same caches, wait counts and start of a wave. CDNA 4 is CDNA 3 in all of those.
enum class generation : u8 { cdna2, cdna3, rdna2, rdna3, rdna4 };

struct architecture {
  std::string_view name;
  machine_code::generation generation;
  unsigned elf_machine;  ///< The low byte of a code object's flags.

  [[nodiscard]] constexpr bool is_cdna() const { return generation <= generation::cdna3; }
};

inline constexpr std::array architectures{
    architecture{"gfx90a", generation::cdna2, 0x3f},  architecture{"gfx942", generation::cdna3, 0x4c},
    architecture{"gfx950", generation::cdna3, 0x4f},  architecture{"gfx1030", generation::rdna2, 0x36},
    architecture{"gfx1100", generation::rdna3, 0x41}, architecture{"gfx1151", generation::rdna3, 0x4a},
    architecture{"gfx1201", generation::rdna4, 0x4e}};

}  // namespace lanewise::sim::machine_code
