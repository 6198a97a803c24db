#pragma once

#include <cstddef>

#include "checks/memory/written_bytes.hpp"
#include "events/place.hpp"

namespace lanewise::sim::detail {

/// The host may fill pinned and managed memory from code that has no hooks, such as `fread`. This marks what such code
/// has written in and next to a range, which shows in bytes that no longer hold `fresh_host_byte`.
void mark_unseen_writes(const allocation& block, written_bytes& written, std::size_t offset, std::size_t count);

}  // namespace lanewise::sim::detail
