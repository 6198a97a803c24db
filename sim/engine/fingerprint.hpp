#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace lanewise::sim::detail {

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t bits) {
  return std::rotl((hash ^ bits) * 0x9e3779b97f4a7c15, 29);
}

/// A hash of some bytes and of their address.
std::uint64_t fingerprint_memory(std::uintptr_t address, std::size_t size);

/// A hash of all that the caller at return address `pc` will go on from: its registers, and the stack from its frame
/// up to `stack_top`. It leaves out the simulator's own frames, which hold counters. Nothing if they cannot be unwound.
std::optional<std::uint64_t> fingerprint_caller(std::uintptr_t pc, std::uintptr_t stack_top);

}  // namespace lanewise::sim::detail
