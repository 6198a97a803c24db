#pragma once

// Where the structs that some code handles have padding, from debug information.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "events/call_site.hpp"
#include "events/place.hpp"

namespace lanewise::sim::detail {

/// In order of how surely a program that uses the struct must have written the byte.
enum class byte_role : std::uint8_t {
  padding,
  bit_field,  ///< Setting one field reads the others.
  variant,    ///< Part of only some members of a union.
  data,
};

struct struct_layout {
  std::vector<byte_role> bytes{};
  std::size_t alignment = 1;
  bool is_template_argument = false;  ///< Generic code may copy it a word at a time.
  bool is_host_only = false;          ///< It has a destructor, or is part of a class that does, such as a string.
};

/// The layouts with more than data in them, among the types that the code at `site` and its nearest callers use.
/// Nothing if the debug information has no types.
std::optional<std::vector<struct_layout>> layouts_at(call_site site);

/// The role of a byte in a `__shared__` variable, if its type is known.
std::optional<byte_role> declared_role(std::uintptr_t address, const place& where);

}  // namespace lanewise::sim::detail
