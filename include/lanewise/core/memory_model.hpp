#pragma once

#include <lanewise/core/requirements.hpp>

#include <concepts>
#include <cstdint>

namespace lanewise {

enum class memory_order : std::uint8_t { relaxed, acquire, release, acq_rel };

/// The threads that an atomic operation or a fence synchronises with.
enum class memory_scope : std::uint8_t { block, device, system };

/// The types that every target loads, stores and modifies atomically.
template <class T>
concept atomic_word = std::unsigned_integral<T> && (sizeof(T) == 4 || sizeof(T) == 8);

template <class T>
concept atomic_addend = atomic_word<T> || std::same_as<T, float> || std::same_as<T, double>;

}  // namespace lanewise
