#include "debuginfo/symbols.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <string_view>

#include "debuginfo/dwarf.hpp"
#include "debuginfo/symbol_table.hpp"

namespace lanewise::sim::detail {
namespace {

std::string absolute_path(Dwarf_Die unit, const char* file) {
  if (!file) return {};
  Dwarf_Attribute found{};
  const char* const directory = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &found));
  return (std::filesystem::path(directory ? directory : "") / file).lexically_normal();
}

std::string function_name(Dwarf_Die function) {
  const std::string_view name = dwarf::name(function);
  if (name.starts_with("operator()")) return "operator()";
  return std::string(name.starts_with("operator") ? name : name.substr(0, name.find('<')));
}

source_frame line_at(Dwarf_Die unit, Dwarf_Addr address) {
  Dwarf_Line* const row = dwarf_getsrc_die(&unit, address);
  int line = 0;
  int column = 0;
  dwarf_lineno(row, &line);
  dwarf_linecol(row, &column);
  return {.file = absolute_path(unit, dwarf_linesrc(row, nullptr, nullptr)),
          .line = static_cast<unsigned>(line),
          .column = static_cast<unsigned>(column)};
}

source_frame caller_of(Dwarf_Die unit, Dwarf_Die inlined) {
  Dwarf_Files* files = nullptr;
  dwarf_getsrcfiles(&unit, &files, nullptr);
  const auto number = [&](unsigned attribute) {
    return static_cast<unsigned>(dwarf::number(inlined, attribute).value_or(0));
  };
  return {.file = absolute_path(unit, dwarf_filesrc(files, number(DW_AT_call_file), nullptr, nullptr)),
          .line = number(DW_AT_call_line),
          .column = number(DW_AT_call_column)};
}

std::vector<source_frame> frames_at(const module_file& file, std::uintptr_t address) {
  const std::optional<Dwarf_Die> unit = dwarf::unit_at(file, address);
  if (!unit) return {};
  source_frame next = line_at(*unit, address - file.bias);
  const std::vector<Dwarf_Die> scopes = dwarf::scopes_at(file, address);
  // At -g1, clang describes a function only if something is inlined into it. The others have just their lines.
  if (scopes.empty() && !next.file.empty()) {
    next.function = function_name_at(file, address);
    return {next};
  }
  std::vector<source_frame> frames;
  for (const Dwarf_Die scope : scopes) {
    if (dwarf::tag(scope) == DW_TAG_lexical_block) continue;
    next.function = function_name(scope);
    frames.push_back(next);
    if (dwarf::tag(scope) == DW_TAG_inlined_subroutine) next = caller_of(*unit, scope);
  }
  return frames;
}

/// Whose code a file holds, in the order in which a report prefers them.
enum class author : std::uint8_t { user, library, runtime };

author author_of(std::string_view file) {
  static const auto& simulator = *new std::string(std::filesystem::path(__FILE__).parent_path().parent_path() / "");
  const auto has = [file](std::string_view part) { return file.find(part) != std::string_view::npos; };
  if (file.empty() || file.starts_with(simulator) || has("/include/lanewise/sim/") || has("/include/hip/") ||
      has("/include/hipblas/") || has("/include/lanewise/backend") || has("/include/c++/") ||
      has("/sim/include/cuda_") || has("/sim/include/cooperative_groups/") || has("/sim/include/mma.h") ||
      has("/include/boost/"))
    return author::runtime;
  constexpr auto library_folders = std::to_array<std::string_view>(
      {"/include/lanewise/", "/include/rocprim/", "/include/hipcub/", "/include/cccl/", "/include/cub/", "/cub/cub/",
       "/include/thrust/", "/thrust/thrust/", "/include/cuda/std/", "/include/cuda/__", "/libcudacxx/include/"});
  const bool is_installed = file.starts_with("/usr/include/") || file.starts_with("/usr/lib/") ||
                            file.starts_with("/opt/rocm") || file.starts_with("/usr/local/cuda");
  return is_installed || std::ranges::any_of(library_folders, has) ? author::library : author::user;
}

source_frame module_offset(std::uintptr_t address) {
  const module_file* const file = module_at(address);
  if (!file) return {.file = fmt::format("{:#x}", address)};
  std::error_code ignored;
  const std::string name = std::filesystem::canonical(file->path, ignored).filename();
  return {.file = fmt::format("{}+{:#x}", name, address - file->bias)};
}

}  // namespace

const std::vector<source_frame>& resolve(std::uintptr_t return_address) {
  static auto& known = *new std::map<std::uintptr_t, std::vector<source_frame>>;
  const auto [entry, added] = known.try_emplace(return_address);
  std::vector<source_frame>& frames = entry->second;
  if (!added) return frames;
  const module_file* const file = module_at(return_address);
  if (file && file->dwarf) on_large_stack([&] { frames = frames_at(*file, return_address - 1); });
  return frames;
}

std::vector<source_frame> user_frames(std::span<const std::uintptr_t> stack) {
  std::vector<source_frame> frames;
  for (const std::uintptr_t address : stack) std::ranges::copy(resolve(address), std::back_inserter(frames));
  if (frames.empty()) return stack.empty() ? frames : std::vector{module_offset(stack.front())};
  const auto its_author = [](const source_frame& frame) { return author_of(frame.file); };
  const author preferred = its_author(std::ranges::min(frames, {}, its_author));
  std::erase_if(frames, [&](const source_frame& frame) { return its_author(frame) != preferred; });
  // clang gives line 0 to code of its own, such as the call of a hook as a function starts.
  if (frames.size() > 1 && frames.front().line == 0) frames.erase(frames.begin());
  return frames;
}

bool is_users(const source_frame& frame) { return author_of(frame.file) == author::user; }

std::span<const source_frame> leading_frames(const finding_side& side) {
  if (const auto own = std::ranges::find_if(side.frames, is_users); own != side.frames.end())
    return {own, side.frames.end()};
  const bool has_users_launch = side.launch && !side.launch->frames.empty() && is_users(side.launch->frames.front());
  return has_users_launch && !side.frames.empty() ? side.launch->frames : side.frames;
}

}  // namespace lanewise::sim::detail
