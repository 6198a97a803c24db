#include "debuginfo/dwarf.hpp"

#include <algorithm>
#include <map>

namespace lanewise::sim::detail::dwarf {
namespace {

/// Entries by the code that they cover. libdw's own look-up needs a table that clang does not emit, and misses the
/// member functions of local classes, lambdas among them.
class code_index {
 public:
  void add(Dwarf_Die entry) {
    Dwarf_Addr base = 0;
    Dwarf_Addr begin = 0;
    Dwarf_Addr end = 0;
    for (std::ptrdiff_t next = 0; (next = dwarf_ranges(&entry, next, &base, &begin, &end)) > 0;) {
      const bool discarded_by_linker = begin <= 1;
      if (!discarded_by_linker && begin < end) ranges_.try_emplace(begin, end, entry);
    }
  }

  std::optional<Dwarf_Die> find(Dwarf_Addr address) const {
    const auto after = ranges_.upper_bound(address);
    if (after == ranges_.begin()) return std::nullopt;
    const auto& [end, entry] = std::prev(after)->second;
    return address < end ? std::optional(entry) : std::nullopt;
  }

 private:
  std::map<Dwarf_Addr, std::pair<Dwarf_Addr, Dwarf_Die>> ranges_;
};

void add_functions(Dwarf_Die parent, code_index& index) {
  for (const Dwarf_Die child : children(parent)) {
    if (tag(child) == DW_TAG_subprogram) index.add(child);
    if (tag(child) != DW_TAG_inlined_subroutine) add_functions(child, index);
  }
}

std::optional<Dwarf_Die> function_at(const module_file& file, std::uintptr_t address) {
  static auto& indexes = *new std::map<const void*, code_index>;
  const auto unit = unit_at(file, address);
  if (!unit) return std::nullopt;
  const auto [of_functions, new_unit] = indexes.try_emplace(unit->addr);
  if (new_unit) add_functions(*unit, of_functions->second);
  return of_functions->second.find(address - file.bias);
}

std::optional<Dwarf_Die> referred_to(Dwarf_Die entry, unsigned attribute) {
  Dwarf_Attribute found{};
  Dwarf_Die other{};
  if (!dwarf_formref_die(dwarf_attr_integrate(&entry, attribute, &found), &other)) return std::nullopt;
  return other;
}

std::optional<Dwarf_Die> inner_scope(Dwarf_Die scope, Dwarf_Addr address) {
  for (Dwarf_Die child : children(scope)) {
    const bool is_scope = tag(child) == DW_TAG_lexical_block || tag(child) == DW_TAG_inlined_subroutine;
    if (is_scope && dwarf_haspc(&child, address) > 0) return child;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Dwarf_Die> units(const module_file& file) {
  std::vector<Dwarf_Die> found;
  Dwarf_CU* unit = nullptr;
  Dwarf_Die entry{};
  while (file.dwarf && dwarf_get_units(file.dwarf, unit, &unit, nullptr, nullptr, &entry, nullptr) == 0)
    found.push_back(entry);
  return found;
}

std::optional<Dwarf_Die> unit_at(const module_file& file, std::uintptr_t address) {
  static auto& indexes = *new std::map<const module_file*, code_index>;
  const auto [of_units, new_file] = indexes.try_emplace(&file);
  if (new_file)
    for (const Dwarf_Die unit : units(file)) of_units->second.add(unit);
  return of_units->second.find(address - file.bias);
}

std::vector<Dwarf_Die> children(Dwarf_Die parent) {
  std::vector<Dwarf_Die> found;
  Dwarf_Die child{};
  for (int status = dwarf_child(&parent, &child); status == 0; status = dwarf_siblingof(&child, &child))
    found.push_back(child);
  return found;
}

int tag(Dwarf_Die entry) { return dwarf_tag(&entry); }

std::string_view name(Dwarf_Die entry) {
  const char* const text = dwarf_diename(&entry);
  return text ? text : "";
}

std::optional<std::uint64_t> number(Dwarf_Die entry, unsigned attribute) {
  Dwarf_Attribute found{};
  Dwarf_Word value = 0;
  if (dwarf_formudata(dwarf_attr_integrate(&entry, attribute, &found), &value) != 0) return std::nullopt;
  return value;
}

std::optional<Dwarf_Die> type_of(Dwarf_Die entry) {
  std::optional<Dwarf_Die> type = referred_to(entry, DW_AT_type);
  if (type && dwarf_peel_type(&*type, &*type) != 0) return std::nullopt;
  return type;
}

std::string type_name_of(Dwarf_Die entry) {
  const std::optional<Dwarf_Die> type = referred_to(entry, DW_AT_type);
  if (!type) return "void";
  if (tag(*type) == DW_TAG_const_type || tag(*type) == DW_TAG_volatile_type || tag(*type) == DW_TAG_restrict_type)
    return type_name_of(*type);
  return tag(*type) == DW_TAG_pointer_type ? type_name_of(*type) + '*' : std::string(name(*type));
}

std::size_t size_of(Dwarf_Die type) {
  Dwarf_Word size = 0;
  return dwarf_aggregate_size(&type, &size) == 0 ? size : 0;
}

std::size_t alignment_of(Dwarf_Die type) {
  if (const auto declared = number(type, DW_AT_alignment)) return *declared;
  if (const auto element = type_of(type); element && tag(type) == DW_TAG_array_type) return alignment_of(*element);
  if (!is_class(type)) return std::max<std::size_t>(size_of(type), 1);
  std::size_t alignment = 1;
  for (const member& each : members(type)) alignment = std::max(alignment, alignment_of(each.type));
  return alignment;
}

bool is_class(Dwarf_Die type) {
  return tag(type) == DW_TAG_structure_type || tag(type) == DW_TAG_class_type || tag(type) == DW_TAG_union_type;
}

std::vector<member> members(Dwarf_Die type) {
  std::vector<member> found;
  for (Dwarf_Die child : children(type)) {
    if (tag(child) != DW_TAG_member && tag(child) != DW_TAG_inheritance) continue;
    const auto its_type = type_of(child);
    const bool is_static = dwarf_hasattr(&child, DW_AT_declaration) != 0;
    if (!its_type || is_static) continue;
    const std::size_t size = size_of(*its_type);
    std::size_t offset = number(child, DW_AT_data_member_location).value_or(0);
    if (const auto bit = number(child, DW_AT_data_bit_offset); bit && size != 0) offset = *bit / 8 / size * size;
    found.push_back({name(child), *its_type, offset, size, number(child, DW_AT_bit_size).has_value()});
  }
  return found;
}

std::vector<Dwarf_Die> parameters(Dwarf_Die function) {
  std::vector<Dwarf_Die> found = children(referred_to(function, DW_AT_abstract_origin).value_or(function));
  std::erase_if(found, [](Dwarf_Die child) { return tag(child) != DW_TAG_formal_parameter; });
  return found;
}

std::vector<Dwarf_Die> scopes_at(const module_file& file, std::uintptr_t address) {
  std::vector<Dwarf_Die> scopes;
  const Dwarf_Addr in_file = address - file.bias;
  for (auto scope = function_at(file, address); scope; scope = inner_scope(*scope, in_file)) scopes.push_back(*scope);
  std::ranges::reverse(scopes);
  return scopes;
}

}  // namespace lanewise::sim::detail::dwarf
