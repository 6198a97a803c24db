#pragma once

// How generated code describes an access to the hooks, in one word.

#include <cstdint>

namespace lanewise::frontend::access_code {

inline constexpr std::uint32_t writes = 1U << 0U;
inline constexpr std::uint32_t is_volatile = 1U << 1U;
inline constexpr std::uint32_t is_atomic = 1U << 2U;
inline constexpr std::uint32_t is_bulk = 1U << 3U;
/// The lane may have branched since its last access.
inline constexpr std::uint32_t after_branch = 1U << 4U;
/// A short load by a kernel in which no check needs to see each load by itself.
inline constexpr std::uint32_t may_batch = 1U << 5U;
/// The second byte holds the alignment,
inline constexpr unsigned alignment_shift = 8;
/// and the upper half the number of the straight code that the access is in.
inline constexpr unsigned stretch_shift = 16;

constexpr std::uint32_t alignment_of(std::uint32_t code) { return code >> alignment_shift & 0xffU; }

/// What an index has left.
enum class array_kind : std::uint8_t { local, member, row };

}  // namespace lanewise::frontend::access_code
