#pragma once

// The types of variables, from debug information.

#include <elfutils/libdw.h>

#include <cstddef>
#include <optional>
#include <string>

#include "debuginfo/variables.hpp"

namespace lanewise::sim::detail {

std::optional<Dwarf_Die> type_of(const variable& typed, const place& where);

/// Such as ".rows[3]": the smallest part of an object that holds `size` bytes at `offset`. Empty for the whole of it.
std::string path_in(Dwarf_Die type, std::ptrdiff_t offset, std::size_t size);

/// Such as "tile.rows[3][7]": the smallest part of a variable that holds `size` bytes at `offset`. The first index may
/// be out of bounds. Without types in the debug information, "tile+412".
std::string element_name(const variable& whole, const place& where, std::ptrdiff_t offset, std::size_t size);

}  // namespace lanewise::sim::detail
