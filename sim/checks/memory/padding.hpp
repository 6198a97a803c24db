#pragma once

#include "checks/memory/written_bytes.hpp"
#include "events/events.hpp"

namespace lanewise::sim::detail {

/// Whether the unwritten bytes of a read are only the padding of a struct that is being copied. `written` describes
/// the memory from `read.place.base` on.
bool reads_only_padding(const access_event& read, const written_bytes& written);

}  // namespace lanewise::sim::detail
