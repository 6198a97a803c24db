#include "checks/memory/layouts.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "debuginfo/dwarf.hpp"
#include "debuginfo/elements.hpp"

namespace lanewise::sim::detail {
namespace {

constexpr std::size_t largest_struct = std::size_t{1} << 17U;
constexpr unsigned functions_searched = 3;

struct_layout layout_of(Dwarf_Die type);

struct_layout array_layout(Dwarf_Die element, std::size_t size) {
  struct_layout layout = layout_of(element);
  const std::size_t stride = layout.bytes.size();
  layout.bytes.resize(size, byte_role::data);
  for (std::size_t byte = stride; byte < size; ++byte) layout.bytes[byte] = layout.bytes[byte - stride];
  return layout;
}

struct_layout class_layout(Dwarf_Die type, std::size_t size) {
  struct_layout layout{.bytes = std::vector(size, byte_role::padding)};
  const std::vector<dwarf::member> members = dwarf::members(type);
  std::vector<std::size_t> members_with_data(size);
  for (const dwarf::member& each : members) {
    const struct_layout part = layout_of(each.type);
    layout.alignment = std::max(layout.alignment, each.offset % part.alignment == 0 ? part.alignment : 1);
    for (std::size_t byte = 0; byte < part.bytes.size() && each.offset + byte < size; ++byte) {
      const byte_role role = each.is_bit_field ? byte_role::bit_field : part.bytes[byte];
      layout.bytes[each.offset + byte] = std::max(layout.bytes[each.offset + byte], role);
      members_with_data[each.offset + byte] += role == byte_role::data ? 1 : 0;
    }
  }
  if (dwarf::tag(type) != DW_TAG_union_type) return layout;
  for (std::size_t byte = 0; byte < size; ++byte)
    if (layout.bytes[byte] == byte_role::data && members_with_data[byte] < members.size())
      layout.bytes[byte] = byte_role::variant;
  return layout;
}

struct_layout layout_of(Dwarf_Die type) {
  const std::size_t size = dwarf::size_of(type);
  if (size == 0 || size > largest_struct) return {};
  if (dwarf::is_class(type)) return class_layout(type, size);
  if (const auto element = dwarf::type_of(type); element && dwarf::tag(type) == DW_TAG_array_type)
    return array_layout(*element, size);
  return {std::vector(size, byte_role::data), size};
}

class type_collector {
 public:
  void add_scope(Dwarf_Die scope) {
    add_type_of(scope, false);
    for (const Dwarf_Die child : dwarf::children(scope)) {
      const int tag = dwarf::tag(child);
      if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) add_type_of(child, false);
      if (tag == DW_TAG_template_type_parameter) add_type_of(child, true);
    }
    // An inlined or out-of-line copy of a function leaves some of its entries with the original.
    for (const unsigned link : {DW_AT_abstract_origin, DW_AT_specification}) {
      Dwarf_Attribute found{};
      if (Dwarf_Die original{}; dwarf_formref_die(dwarf_attr(&scope, link, &found), &original)) add_scope(original);
    }
  }

  std::optional<std::vector<struct_layout>> take() {
    return seen_.empty() ? std::nullopt : std::optional(std::move(layouts_));
  }

 private:
  static bool is_destructor(Dwarf_Die member) {
    return dwarf::tag(member) == DW_TAG_subprogram && dwarf::name(member).starts_with('~') &&
           dwarf::number(member, DW_AT_defaulted).value_or(DW_DEFAULTED_no) == DW_DEFAULTED_no;
  }

  void add_type_of(Dwarf_Die entry, bool is_template_argument, bool is_host_only = false) {
    const auto type = dwarf::type_of(entry);
    if (!type || !seen_.emplace(type->addr, is_template_argument, is_host_only).second) return;
    if (!dwarf::is_class(*type)) {
      // What a pointer points at, or an array holds.
      add_type_of(*type, is_template_argument, is_host_only && dwarf::tag(*type) != DW_TAG_pointer_type);
      return;
    }
    struct_layout layout = layout_of(*type);
    is_host_only = is_host_only || std::ranges::any_of(dwarf::children(*type), is_destructor);
    layout.is_template_argument = is_template_argument;
    layout.is_host_only = is_host_only;
    const auto data = static_cast<std::size_t>(std::ranges::count(layout.bytes, byte_role::data));
    const auto padding = static_cast<std::size_t>(std::ranges::count(layout.bytes, byte_role::padding));
    if (data != layout.bytes.size() && padding != layout.bytes.size()) layouts_.push_back(std::move(layout));
    for (const Dwarf_Die child : dwarf::children(*type))
      if (dwarf::tag(child) == DW_TAG_member || dwarf::tag(child) == DW_TAG_inheritance)
        add_type_of(child, false, is_host_only);
  }

  std::set<std::tuple<const void*, bool, bool>> seen_;
  std::vector<struct_layout> layouts_;
};

void collect(call_site site, type_collector& types) {
  unsigned functions = 0;
  for (const std::uintptr_t address : return_addresses(site)) {
    const module_file* const file = module_at(address);
    if (!file) return;
    for (const Dwarf_Die scope : dwarf::scopes_at(*file, address - 1)) {
      // The lambda round a kernel holds its arguments, whose padding has nothing to do with the memory read.
      if (functions > 0 && dwarf::name(scope).starts_with("operator()")) return;
      types.add_scope(scope);
      if (dwarf::tag(scope) != DW_TAG_lexical_block && ++functions == functions_searched) return;
    }
  }
}

}  // namespace

std::optional<std::vector<struct_layout>> layouts_at(call_site site) {
  type_collector types;
  on_large_stack([&] { collect(site, types); });
  return types.take();
}

std::optional<byte_role> declared_role(std::uintptr_t address, const place& where) {
  static auto& layouts = *new std::map<const variable*, struct_layout>;
  const variable* const holder = variable_at(address, where);
  if (!holder) return std::nullopt;
  const auto [entry, added] = layouts.try_emplace(holder);
  if (added)
    if (const auto type = type_of(*holder, where)) entry->second = layout_of(*type);
  const std::vector<byte_role>& bytes = entry->second.bytes;
  const std::size_t offset = address - variable_origin(where) - holder->offset;
  return offset < bytes.size() ? std::optional(bytes[offset]) : std::nullopt;
}

}  // namespace lanewise::sim::detail
