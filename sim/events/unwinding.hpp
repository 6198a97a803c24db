#pragma once

#include "events/call_site.hpp"

namespace lanewise::sim::detail {

/// The site of a return address that is on this thread's stack now. Unwinding takes microseconds, but needs no hooks.
call_site unwind_to(const void* return_address);

}  // namespace lanewise::sim::detail
