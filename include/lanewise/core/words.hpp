#pragma once

#include <lanewise/core/requirements.hpp>

#include <cstddef>
#include <cstdint>

namespace lanewise::detail {

/// Bits as they travel between lanes and through wide accesses: in 32-bit registers.
template <std::size_t Count>
struct words {
  std::uint32_t at[Count];
};

template <class T>
inline constexpr std::size_t word_count = (sizeof(T) + sizeof(std::uint32_t) - 1) / sizeof(std::uint32_t);

}  // namespace lanewise::detail
