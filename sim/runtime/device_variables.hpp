#pragma once

// Each device's own `__device__` and `__constant__` variables. Device 0 has those in the program's segments. Any other
// has a mirror of each segment, so a variable keeps its name and its bounds there.

#include <cstdint>
#include <optional>

namespace lanewise::sim::detail {

/// What fails by name where a variable has no copies.
inline constexpr const char* variables_without_copies =
    "__device__ and __constant__ variables on a device other than 0, unless lanewise-hipcc builds their kernels";

/// Makes the kernels that start from now on use this device's copies.
void use_variables_of(int device);

/// Gives this device's copies the values that they started with.
void reset_variables_of(int device);

/// Where `device` has what device 0 has at `address`. Nothing if that is in no variable that lanewise-hipcc has built.
std::optional<std::uintptr_t> address_on(int device, std::uintptr_t address);

/// The device whose copy of such a variable holds `address`.
std::optional<int> owner_of_variable(std::uintptr_t address);

}  // namespace lanewise::sim::detail
