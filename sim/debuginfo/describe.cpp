#include "debuginfo/describe.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "debuginfo/elements.hpp"
#include "debuginfo/variables.hpp"

namespace lanewise::sim::detail {
namespace {

std::string byte_range(std::uintptr_t offset, std::size_t size) {
  const auto first = static_cast<std::ptrdiff_t>(offset);
  if (size <= 1) return fmt::format("byte {}", first);
  return fmt::format("bytes {}..{}", first, static_cast<std::ptrdiff_t>(offset + size - 1));
}

std::string_view name(allocation_kind kind) {
  constexpr auto names = std::to_array<std::string_view>({"device", "pinned", "managed"});
  return names.at(static_cast<std::size_t>(kind));
}

std::string with_article(std::size_t number) {
  const std::string digits = std::to_string(number);
  const bool eleven_or_eighteen = digits.size() % 3 == 2 && (digits.starts_with("11") || digits.starts_with("18"));
  return (digits.starts_with('8') || eleven_or_eighteen ? "an " : "a ") + digits;
}

std::string allocation_name(std::size_t size, std::string_view kind) {
  return fmt::format("{}-byte {} allocation", with_article(size), kind);
}

finding_side host_side(std::string action, call_site site) {
  return {.action = std::move(action), .stack = return_addresses(site)};
}

}  // namespace

std::string describe(const allocation& block) { return allocation_name(block.size, name(block.kind)); }

std::optional<finding_memory> memory_at(std::uintptr_t address, std::size_t size, const place& where) {
  const allocation* const block = where.allocation;
  if (block == nullptr) return std::nullopt;
  return finding_memory{.kind = std::string(name(block->kind)),
                        .base = block->base,
                        .size = block->size,
                        .offset = static_cast<std::ptrdiff_t>(address - block->base),
                        .bytes = size,
                        .allocated = host_side("allocated", block->allocated_at)};
}

std::string describe(const finding_memory& memory) {
  return fmt::format("{} of {}", byte_range(static_cast<std::uintptr_t>(memory.offset), memory.bytes),
                     allocation_name(memory.size, memory.kind));
}

std::string describe(std::uintptr_t address, std::size_t size, const place& where) {
  if (const variable* const nearest = nearest_variable(address, where)) {
    const auto offset = static_cast<std::ptrdiff_t>(address - variable_origin(where) - nearest->offset);
    return element_name(*nearest, where, offset, size);
  }
  const std::string bytes = byte_range(address - where.base, size);
  // No address is printed, so that a report is the same in every run.
  switch (where.region) {
    case region::allocation:
      return fmt::format("{} of {}", bytes, describe(*where.allocation));
    case region::dynamic_shared:
      return fmt::format("{} of dynamic shared memory", bytes);
    case region::static_shared:
      return fmt::format("{} of shared memory", byte_count(size));
    case region::static_storage:
      return fmt::format("{} of static storage", byte_count(size));
    case region::unallocated:
      return "unallocated device memory";
    case region::lane_stack:
      return "another thread's stack";
    case region::lane_constants:
      return "the kernel's arguments";
    case region::other:
      break;
  }
  return "host memory";
}

std::string byte_count(std::size_t count) { return count == 1 ? "1 byte" : fmt::format("{} bytes", count); }

touch touch_of(const access_event& access) {
  constexpr auto actions = std::to_array<std::string_view>({"read", "write", "atomic"});
  const std::string_view action = actions.at(static_cast<std::size_t>(access.kind));
  return {action, access.lane, access.address, access.size, access.place, access.site};
}

touch touch_of(const free_event& freed) { return {"free", nullptr, freed.address, 0, freed.place, freed.site}; }

touch source_of(const transfer_event& transfer) {
  return {"copy from", nullptr, transfer.source, transfer.size, transfer.source_place, transfer.site};
}

touch destination_of(const transfer_event& transfer) {
  const std::string_view action = transfer.is_memset ? "memset" : "copy to";
  return {action, nullptr, transfer.destination, transfer.size, transfer.destination_place, transfer.site};
}

finding finding_about(finding_kind kind, const touch& touched, std::string cause) {
  finding found{.kind = kind,
                .message = describe(touched.address, touched.size, touched.place),
                .sides = {host_side(std::string(touched.action), touched.site)},
                .cause = std::move(cause),
                .memory = memory_at(touched.address, touched.size, touched.place)};
  if (touched.lane) found.sides.front().thread = touched.lane->id;
  if (const allocation* const block = touched.place.allocation) {
    if (block->freed) found.sides.push_back(host_side("freed", block->freed_at));
    found.sides.push_back(host_side("allocated", block->allocated_at));
  }
  return found;
}

}  // namespace lanewise::sim::detail
