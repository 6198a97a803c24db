#pragma once

// The program's static and thread-local variables, from its symbol tables.

#include <cstddef>
#include <cstdint>
#include <string>

#include "events/place.hpp"

namespace lanewise::sim::detail {

enum class variable_kind : std::uint8_t {
  ordinary,     ///< A `__shared__`, `__device__`, `__constant__` or host variable.
  managed,      ///< A `__managed__` variable.
  read_only,    ///< A constant table or a virtual table.
  bookkeeping,  ///< The compiler's or the simulator's own: a guard, a coverage counter.
};

struct variable {
  std::uintptr_t offset = 0;  ///< From `variable_origin`.
  std::size_t size = 0;
  variable_kind kind = variable_kind::ordinary;
  const char* symbol = nullptr;
};

/// What the offsets of the variables in static shared memory or static storage count from.
inline std::uintptr_t variable_origin(const place& where) {
  return where.region == region::static_shared ? where.base : where.module;
}

/// The variable that holds `address`, or else the nearest one in the same section. Null in the other regions, in a
/// stripped program, and between read-only variables, where literals lie.
const variable* nearest_variable(std::uintptr_t address, const place& where);

/// The variable that holds `address`, or null.
const variable* variable_at(std::uintptr_t address, const place& where);

/// Whether `address` is in a variable that the user never declared. No check reports on those.
bool is_bookkeeping(std::uintptr_t address, const place& where);

/// The name in the source, without scopes.
const std::string& name(const variable& named);

}  // namespace lanewise::sim::detail
