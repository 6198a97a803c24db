#pragma once

// Accesses by instrumented code that is not a lane's.

#include <lanewise/sim/hip/device_calls.hpp>

#include <cstddef>
#include <cstdint>

#include "events/memory_access.hpp"

namespace lanewise::sim::detail {

/// Has the host's accesses to a `__managed__` variable announced.
void add_managed_variable(std::uintptr_t address, std::size_t size);

/// Shows the checks an access by host code, if it is to memory that the device knows.
void announce_host_access(const memory_access& access, const void* return_address);

// Real atomic operations, sequentially consistent. All but the store return the old value.
std::uint64_t host_load(const atomic_access& access, const void* return_address);
void host_store(const atomic_access& access, std::uint64_t value, const void* return_address);
std::uint64_t host_update(const atomic_access& access, atomic_update update, std::uint64_t operand,
                          const void* return_address);
std::uint64_t host_compare_exchange(const atomic_access& access, std::uint64_t expected, std::uint64_t desired,
                                    const void* return_address);

}  // namespace lanewise::sim::detail
