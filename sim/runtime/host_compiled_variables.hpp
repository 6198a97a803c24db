#pragma once

// To a host compiler, a `__device__` or `__constant__` variable is like any other global. So one is known only from the
// moment that a kernel is about to store to it, or a call takes it as a symbol. Use these under the device's lock.

#include <cstdint>
#include <memory>

#include "events/events.hpp"
#include "runtime/peers.hpp"

namespace lanewise::sim::detail {

/// Keeps the first value of each variable that a host compiler's kernel stores to on device 0. On any other device it
/// refuses the access, since only device 0 has the variable.
std::unique_ptr<observer> make_variable_observer(const peer_access& peers, finding_sink& sink);

/// Remembers what the variable that holds `address` holds now, unless that has been done before.
void keep_first_value(std::uintptr_t address, const place& where);

void restore_first_values();

}  // namespace lanewise::sim::detail
