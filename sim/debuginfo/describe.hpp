#pragma once

// The words that checks put into findings.

#include <lanewise/sim/finding.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "events/events.hpp"

namespace lanewise::sim::detail {

/// Such as "items[64]", or "bytes 8..11 of a 516-byte device allocation".
std::string describe(std::uintptr_t address, std::size_t size, const place& where);

/// Such as "a 516-byte device allocation".
std::string describe(const allocation& block);

/// Unset outside allocations. The reporter turns the bytes that `describe` gave into an index, if it finds their type.
std::optional<finding_memory> memory_at(std::uintptr_t address, std::size_t size, const place& where);

/// What `describe` gave for those bytes.
std::string describe(const finding_memory& memory);

/// Such as "1 byte" or "4 bytes".
std::string byte_count(std::size_t count);

/// Bytes that a lane or the host is about to touch, whether by an access, a copy or a memset.
struct touch {
  std::string_view action;
  const lane_info* lane;
  std::uintptr_t address;
  std::size_t size;
  const detail::place& place;
  call_site site;
};

touch touch_of(const access_event& access);
touch touch_of(const free_event& freed);
touch source_of(const transfer_event& transfer);
touch destination_of(const transfer_event& transfer);

/// An error about `touched`. Its sides are the touch itself, and where the memory was freed and allocated.
finding finding_about(finding_kind kind, const touch& touched, std::string cause);

}  // namespace lanewise::sim::detail
