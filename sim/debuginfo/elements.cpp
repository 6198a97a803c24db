#include "debuginfo/elements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "debuginfo/dwarf.hpp"

namespace lanewise::sim::detail {
namespace {

using location = std::pair<region, std::uintptr_t>;
using type_index = std::map<location, Dwarf_Die>;

std::optional<location> location_of(Dwarf_Die entry) {
  Dwarf_Attribute attribute{};
  Dwarf_Op* steps = nullptr;
  std::size_t count = 0;
  if (dwarf_getlocation(dwarf_attr(&entry, DW_AT_location, &attribute), &steps, &count) != 0) return std::nullopt;
  if (count == 2 && (steps[1].atom == DW_OP_form_tls_address || steps[1].atom == DW_OP_GNU_push_tls_address))
    return location{region::static_shared, steps[0].number};
  if (count != 1) return std::nullopt;
  if (steps[0].atom == DW_OP_addr) return location{region::static_storage, steps[0].number};
  Dwarf_Attribute indexed{};
  Dwarf_Addr address = 0;
  if (steps[0].atom == DW_OP_addrx && dwarf_getlocation_attr(&attribute, steps, &indexed) == 0 &&
      dwarf_formaddr(&indexed, &address) == 0)
    return location{region::static_storage, address};
  return std::nullopt;
}

void add_variables(Dwarf_Die parent, type_index& index) {
  for (const Dwarf_Die child : dwarf::children(parent)) {
    if (dwarf::tag(child) != DW_TAG_variable) {
      add_variables(child, index);
    } else if (const auto where = location_of(child)) {
      if (const auto type = dwarf::type_of(child)) index.try_emplace(*where, *type);
    }
  }
}

/// The bytes from one index to the next, for each dimension.
std::vector<std::ptrdiff_t> strides(Dwarf_Die array) {
  std::vector<std::ptrdiff_t> found;
  std::size_t stride = dwarf::size_of(array);
  for (const Dwarf_Die dimension : dwarf::children(array)) {
    const std::size_t extent =
        dwarf::number(dimension, DW_AT_count).value_or(dwarf::number(dimension, DW_AT_upper_bound).value_or(0) + 1);
    if (extent == 0 || stride < extent) break;
    stride /= extent;
    found.push_back(static_cast<std::ptrdiff_t>(stride));
  }
  return found;
}

std::string path_in_array(Dwarf_Die array, std::ptrdiff_t offset, std::size_t size) {
  std::string path;
  for (const std::ptrdiff_t stride : strides(array)) {
    const std::ptrdiff_t index = (offset < 0 ? offset - stride + 1 : offset) / stride;
    path += fmt::format("[{}]", index);
    offset -= index * stride;
  }
  const auto element = dwarf::type_of(array);
  return element ? path + path_in(*element, offset, size) : path;
}

}  // namespace

std::string path_in(Dwarf_Die type, std::ptrdiff_t offset, std::size_t size) {
  if (dwarf::tag(type) == DW_TAG_array_type) return path_in_array(type, offset, size);
  const std::size_t whole = dwarf::size_of(type);
  if (offset < 0 || std::cmp_greater_equal(offset, whole)) return fmt::format("{:+}", offset);
  const auto begin = static_cast<std::size_t>(offset);
  std::vector<dwarf::member> holders = dwarf::members(type);
  std::erase_if(holders, [&](const dwarf::member& each) {
    return begin < each.offset || begin + size > each.offset + each.size;
  });
  // Of a union's members, nothing says which one was meant.
  if (holders.size() != 1 || size >= whole) return offset == 0 ? "" : fmt::format("{:+}", offset);
  const dwarf::member& holder = holders.front();
  return (holder.name.empty() ? "" : fmt::format(".{}", holder.name)) +
         path_in(holder.type, static_cast<std::ptrdiff_t>(begin - holder.offset), size);
}

std::optional<Dwarf_Die> type_of(const variable& typed, const place& where) {
  static auto& indexes = *new std::map<std::uintptr_t, type_index>;
  const auto [entry, added] = indexes.try_emplace(where.module);
  type_index& index = entry->second;
  if (added) {
    on_large_stack([&] {
      for (const Dwarf_Die unit : dwarf::units(*module_with_bias(where.module))) add_variables(unit, index);
    });
  }
  const auto found = index.find({where.region, typed.offset});
  return found == index.end() ? std::nullopt : std::optional(found->second);
}

std::string element_name(const variable& whole, const place& where, std::ptrdiff_t offset, std::size_t size) {
  if (const auto type = type_of(whole, where)) return name(whole) + path_in(*type, offset, size);
  return offset == 0 ? name(whole) : fmt::format("{}{:+}", name(whole), offset);
}

}  // namespace lanewise::sim::detail
