#pragma once

// Walks over debug information entries.

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "debuginfo/modules.hpp"

namespace lanewise::sim::detail::dwarf {

std::vector<Dwarf_Die> units(const module_file& file);
std::optional<Dwarf_Die> unit_at(const module_file& file, std::uintptr_t address);
std::vector<Dwarf_Die> children(Dwarf_Die parent);

int tag(Dwarf_Die entry);
std::string_view name(Dwarf_Die entry);
std::optional<std::uint64_t> number(Dwarf_Die entry, unsigned attribute);

/// The entry's type, without typedefs and qualifiers.
std::optional<Dwarf_Die> type_of(Dwarf_Die entry);
/// The entry's type as the source spells it, without qualifiers and namespaces. Empty if it has no name.
std::string type_name_of(Dwarf_Die entry);
/// Zero if it is not known.
std::size_t size_of(Dwarf_Die type);
std::size_t alignment_of(Dwarf_Die type);
bool is_class(Dwarf_Die type);

/// A data member or a base class.
struct member {
  std::string_view name;  ///< Empty for a base class or an anonymous member.
  Dwarf_Die type;
  std::size_t offset;
  std::size_t size;
  bool is_bit_field;  ///< Then `offset` and `size` give its whole storage unit.
};

std::vector<member> members(Dwarf_Die type);

/// All the parameters of a function or of an inlined call, used or not.
std::vector<Dwarf_Die> parameters(Dwarf_Die function);

/// The blocks, inlined calls and the function that hold the instruction at `address`, innermost first.
std::vector<Dwarf_Die> scopes_at(const module_file& file, std::uintptr_t address);

}  // namespace lanewise::sim::detail::dwarf
