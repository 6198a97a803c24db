#include "debuginfo/arrays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "debuginfo/describe.hpp"
#include "debuginfo/dwarf.hpp"
#include "debuginfo/elements.hpp"
#include "debuginfo/names.hpp"

namespace lanewise::sim::detail {
namespace {

/// A typed pointer into an allocation.
struct array {
  Dwarf_Die element;
  std::string element_name;
  std::ptrdiff_t element_size;
  std::string name{};        ///< Empty unless it is a kernel's parameter.
  std::ptrdiff_t start = 0;  ///< Its offset in the allocation.
};

std::optional<array> array_behind(std::optional<Dwarf_Die> pointer) {
  if (!pointer || dwarf::tag(*pointer) != DW_TAG_pointer_type) return std::nullopt;
  const std::optional<Dwarf_Die> element = dwarf::type_of(*pointer);
  if (!element || dwarf::size_of(*element) == 0) return std::nullopt;
  return array{*element, short_name(dwarf::type_name_of(*pointer)),
               static_cast<std::ptrdiff_t>(dwarf::size_of(*element))};
}

std::vector<Dwarf_Die> scopes_of_call(std::uintptr_t return_address) {
  const module_file* const file = module_at(return_address);
  return file && file->dwarf ? dwarf::scopes_at(*file, return_address - 1) : std::vector<Dwarf_Die>{};
}

/// From the `T**` that hipMalloc and its kin take, unless the caller cast it to `void**`.
std::optional<array> allocated_array(const finding_memory& memory) {
  if (memory.allocated.stack.empty()) return std::nullopt;
  const std::vector<Dwarf_Die> scopes = scopes_of_call(memory.allocated.stack.front());
  constexpr std::array allocators{"hipMalloc", "hipHost", "cudaMalloc", "cudaHost"};
  const auto call = std::ranges::find_if(scopes, [&](Dwarf_Die scope) {
    return std::ranges::any_of(allocators, [&](const char* start) { return dwarf::name(scope).starts_with(start); });
  });
  if (call == scopes.end()) return std::nullopt;
  const std::vector<Dwarf_Die> parameters = dwarf::parameters(*call);
  const std::optional<Dwarf_Die> result = parameters.empty() ? std::nullopt : dwarf::type_of(parameters.front());
  return result ? array_behind(dwarf::type_of(*result)) : std::nullopt;
}

std::vector<Dwarf_Die> kernel_parameters(const finding& found) {
  if (found.kernel.empty() || found.sides.empty()) return {};
  for (const std::uintptr_t address : std::views::reverse(found.sides.front().stack)) {
    const std::vector<Dwarf_Die> scopes = scopes_of_call(address);
    const auto kernel = std::ranges::find(scopes.rbegin(), scopes.rend(), found.kernel, dwarf::name);
    if (kernel != scopes.rend()) return dwarf::parameters(*kernel);
  }
  return {};
}

/// The kernel's parameters that point into the finding's allocation.
std::vector<array> passed_arrays(const finding& found, std::span<const std::byte> arguments) {
  std::vector<array> arrays;
  std::size_t end = 0;
  for (const Dwarf_Die parameter : kernel_parameters(found)) {
    const std::optional<Dwarf_Die> type = dwarf::type_of(parameter);
    if (!type) return {};
    const std::size_t alignment = dwarf::alignment_of(*type);
    const std::size_t begin = (end + alignment - 1) / alignment * alignment;
    end = begin + dwarf::size_of(*type);
    std::optional<array> passed = array_behind(type);
    if (!passed || end > arguments.size()) continue;
    std::uintptr_t address = 0;
    std::memcpy(&address, &arguments[begin], sizeof address);
    passed->name = dwarf::name(parameter);
    passed->start = static_cast<std::ptrdiff_t>(address - found.memory->base);
    if (!passed->name.empty() && address - found.memory->base <= found.memory->size) arrays.push_back(*passed);
  }
  // Only the front end lays arguments out like the members of a struct.
  return end == arguments.size() ? arrays : std::vector<array>{};
}

/// The last to start at or before `offset`, or else the first to start after it.
std::optional<array> nearest(const std::vector<array>& arrays, std::ptrdiff_t offset) {
  if (arrays.empty()) return std::nullopt;
  return std::ranges::min(arrays, {}, [offset](const array& each) {
    return std::pair(each.start > offset, std::abs(offset - each.start));
  });
}

std::ptrdiff_t index_at(const array& within, std::ptrdiff_t offset) {
  offset -= within.start;
  return (offset < 0 ? offset - within.element_size + 1 : offset) / within.element_size;
}

std::string elements_at(const array& within, const finding_memory& memory) {
  const std::ptrdiff_t first = index_at(within, memory.offset);
  const std::ptrdiff_t last =
      index_at(within, memory.offset + std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(memory.bytes), 1) - 1);
  if (within.name.empty()) {
    return first == last ? fmt::format("index {} of {}", first, memory.type)
                         : fmt::format("indices {}..{} of {}", first, last, memory.type);
  }
  if (first != last) return fmt::format("{}[{}..{}]", within.name, first, last);
  const std::ptrdiff_t rest = memory.offset - within.start - first * within.element_size;
  return fmt::format("{}[{}]{}", within.name, first, path_in(within.element, rest, memory.bytes));
}

/// Such as "int[129]". Empty unless the allocation is a whole number of the array's elements.
std::string type_of_whole(const std::optional<array>& within, const finding_memory& memory) {
  const auto size = static_cast<std::ptrdiff_t>(memory.size);
  if (!within || within->element_name.empty() || within->start != 0 || size % within->element_size != 0) return {};
  return fmt::format("{}[{}]", within->element_name, size / within->element_size);
}

void name_elements(finding& found, std::span<const std::byte> arguments) {
  finding_memory& memory = *found.memory;
  const std::optional<array> allocated = allocated_array(memory);
  std::optional<array> within = nearest(passed_arrays(found, arguments), memory.offset);
  memory.type = type_of_whole(allocated, memory);
  if (memory.type.empty()) {
    memory.type = type_of_whole(within, memory);
  } else if (!within && memory.offset % allocated->element_size == 0) {
    within = allocated;
  }
  const std::string bytes = describe(memory);
  if (const std::size_t at = found.message.find(bytes); within && at != std::string::npos)
    found.message.replace(at, bytes.size(), elements_at(*within, memory));
}

}  // namespace

void name_array_elements(finding& found, std::span<const std::byte> arguments) {
  if (found.memory) on_large_stack([&] { name_elements(found, arguments); });
}

}  // namespace lanewise::sim::detail
