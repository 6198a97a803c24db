#pragma once

#include <cstdint>

namespace lanewise::sim::detail {

enum class address_space : std::uint8_t { global, shared, constant, local, arguments };

/// What an address points at, for the running lane.
address_space space_of(const void* address);

}  // namespace lanewise::sim::detail
