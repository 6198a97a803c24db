#pragma once

// What the compiler's hooks call. Each of these may be called on any thread at any time: on the host, in a lane, or
// from the simulator itself, into which the linker may have merged instrumented inline functions. They sort that out.

#include <lanewise/sim/hip/device_calls.hpp>

#include <cstddef>
#include <cstdint>

#include "events/memory_access.hpp"

namespace lanewise::sim::detail {

/// The lane whose own code is running on this thread. Null on the host, and inside the simulator and its observers.
const lane_info* running_lane();

/// Announces a plain or volatile access that the caller is about to make. Other lanes may run first, and if an
/// observer refuses the access, this does not return.
void announce_access(const memory_access& access, const void* return_address);

// These perform the operation too; outside a lane, as a real atomic. All but the store return the old value.
std::uint64_t perform_load(const atomic_access& access, const void* return_address);
void perform_store(const atomic_access& access, std::uint64_t value, const void* return_address);
std::uint64_t perform_update(const atomic_access& access, atomic_update update, std::uint64_t operand,
                             const void* return_address);
std::uint64_t perform_compare_exchange(const atomic_access& access, std::uint64_t expected, std::uint64_t desired,
                                       const void* return_address);
/// A lane's load or store of 16 bytes.
void perform_wide_access(const atomic_access& access, access_kind kind, std::uint64_t* halves,
                         const void* return_address);
void perform_fence(ordering order, memory_scope scope, const void* return_address);

}  // namespace lanewise::sim::detail
