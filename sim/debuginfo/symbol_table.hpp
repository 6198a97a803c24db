#pragma once

// A module's symbol table, which names its functions and variables even where debug information does not.

#include <gelf.h>

#include <cstdint>
#include <functional>
#include <string>

#include "debuginfo/modules.hpp"

namespace lanewise::sim::detail {

/// Visits each symbol that the file defines and that has a size. The name lasts as long as `elf`.
void for_each_defined_symbol(Elf* elf, const std::function<void(const GElf_Sym&, const char* name)>& visit);

/// Such as "sum" inside `void app::sum<int>(int*) const`. Empty if no function holds the address. Needs a large stack.
std::string function_name_at(const module_file& file, std::uintptr_t address);

}  // namespace lanewise::sim::detail
