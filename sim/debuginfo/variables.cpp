#include "debuginfo/variables.hpp"

#include <gelf.h>

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <vector>

#include "debuginfo/modules.hpp"
#include "debuginfo/symbol_table.hpp"

namespace lanewise::sim::detail {
namespace {

struct section {
  std::uintptr_t offset = 0;
  std::size_t size = 0;
  variable_kind kind = variable_kind::ordinary;
  std::vector<variable> variables{};  ///< In order of offset.
};

struct variable_table {
  std::map<std::size_t, section> static_sections;
  section thread_local_block{.size = SIZE_MAX};
};

bool is_bookkeeping_symbol(std::string_view symbol) {
  constexpr auto prefixes =
      std::to_array<std::string_view>({"_ZGV", "__tls_guard", "_ZL11__tls_guard", "__gcov", "__llvm_gcov"});
  return std::ranges::any_of(prefixes, [symbol](std::string_view prefix) { return symbol.starts_with(prefix); });
}

bool is_simulator_symbol(std::string_view symbol) {
  return symbol.starts_with("_ZN8lanewise3sim6detail") || symbol.starts_with("lanewise_dynamic_shared");
}

section read_section(Elf* elf, std::size_t index) {
  GElf_Shdr header{};
  std::size_t names = 0;
  gelf_getshdr(elf_getscn(elf, index), &header);
  elf_getshdrstrndx(elf, &names);
  const std::string_view name = elf_strptr(elf, names, header.sh_name);
  section read{.offset = header.sh_addr, .size = header.sh_size};
  if ((header.sh_flags & SHF_WRITE) == 0 || name.ends_with(".rel.ro")) read.kind = variable_kind::read_only;
  if (name == "lanewise_managed") read.kind = variable_kind::managed;
  // Not all of clang's coverage counters have symbols, so their section counts as one variable.
  if (name == "__llvm_prf_cnts") {
    read.kind = variable_kind::bookkeeping;
    read.variables.push_back({read.offset, read.size, read.kind, "coverage counters"});
  }
  return read;
}

void add_symbol(Elf* elf, const GElf_Sym& symbol, const char* name, variable_table& table) {
  const unsigned type = GELF_ST_TYPE(symbol.st_info);
  if (type != STT_OBJECT && type != STT_TLS) return;
  if (type == STT_OBJECT && !table.static_sections.contains(symbol.st_shndx))
    table.static_sections[symbol.st_shndx] = read_section(elf, symbol.st_shndx);
  section& home = type == STT_TLS ? table.thread_local_block : table.static_sections[symbol.st_shndx];
  if (home.kind == variable_kind::bookkeeping) return;
  // Only a stray index takes a kernel into the simulator's thread-local state, so that counts as a gap.
  if (type == STT_TLS && is_simulator_symbol(name)) return;
  const bool is_hidden = is_bookkeeping_symbol(name) || is_simulator_symbol(name);
  home.variables.push_back({symbol.st_value, symbol.st_size, is_hidden ? variable_kind::bookkeeping : home.kind, name});
}

variable_table read_table(Elf* elf) {
  variable_table table;
  for_each_defined_symbol(elf, [&](const GElf_Sym& symbol, const char* name) { add_symbol(elf, symbol, name, table); });
  std::ranges::sort(table.thread_local_block.variables, {}, &variable::offset);
  for (auto& [index, each] : table.static_sections) std::ranges::sort(each.variables, {}, &variable::offset);
  return table;
}

const section* section_at(std::uintptr_t offset, const place& where) {
  static auto& tables = *new std::map<std::uintptr_t, variable_table>;
  const auto [entry, added] = tables.try_emplace(where.module);
  variable_table& table = entry->second;
  if (added)
    if (const module_file* const file = module_with_bias(where.module)) table = read_table(file->elf);
  if (where.region == region::static_shared) return &table.thread_local_block;
  for (const auto& [index, each] : table.static_sections)
    if (offset - each.offset < each.size) return &each;
  return nullptr;
}

}  // namespace

const variable* nearest_variable(std::uintptr_t address, const place& where) {
  if (where.region != region::static_shared && where.region != region::static_storage) return nullptr;
  const std::uintptr_t offset = address - variable_origin(where);
  const section* const home = section_at(offset, where);
  if (!home || home->variables.empty()) return nullptr;
  const auto after = std::ranges::upper_bound(home->variables, offset, {}, &variable::offset);
  const variable* const below = after == home->variables.begin() ? nullptr : &*std::prev(after);
  if (below && offset - below->offset < below->size) return below;
  if (home->kind == variable_kind::read_only) return nullptr;
  if (after == home->variables.end()) return below;
  if (!below) return &*after;
  // Indices run far past the end more often than far before the start.
  constexpr std::size_t overrun_bias = 16;
  return offset - (below->offset + below->size) <= overrun_bias * (after->offset - offset) ? below : &*after;
}

const variable* variable_at(std::uintptr_t address, const place& where) {
  const variable* const nearest = nearest_variable(address, where);
  return nearest && address - variable_origin(where) - nearest->offset < nearest->size ? nearest : nullptr;
}

bool is_bookkeeping(std::uintptr_t address, const place& where) {
  const variable* const holder = variable_at(address, where);
  return holder != nullptr && holder->kind == variable_kind::bookkeeping;
}

const std::string& name(const variable& named) {
  static auto& names = *new std::map<const variable*, std::string>;
  const auto [entry, added] = names.try_emplace(&named);
  std::string& text = entry->second;
  if (!added) return text;
  text = named.symbol;
  // lanewise-lower adds this to a source's own name for a device variable.
  if (constexpr std::string_view suffix = ".own"; text.ends_with(suffix)) text.resize(text.size() - suffix.size());
  on_large_stack([&] { text = demangled(text.c_str()); });
  if (const std::size_t scope = text.rfind("::"); scope != std::string::npos) text.erase(0, scope + 2);
  return text;
}

}  // namespace lanewise::sim::detail
