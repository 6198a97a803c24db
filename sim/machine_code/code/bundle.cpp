#include "machine_code/code/bundle.hpp"

#include <cstdint>
#include <cstring>

namespace lanewise::sim::machine_code {

// The layout is "Bundled Binary File Layout" in the manual of clang-offload-bundler.
std::vector<bundle_entry> read_bundle(const char* start) {
  constexpr std::string_view magic = "__CLANG_OFFLOAD_BUNDLE__";
  if (!std::string_view(start).starts_with(magic)) return {};
  const char* next = start + magic.size();
  const auto read_number = [&] {
    std::uint64_t number = 0;
    std::memcpy(&number, next, sizeof number);
    next += sizeof number;
    return number;
  };
  std::vector<bundle_entry> entries;
  for (std::uint64_t left = read_number(); left > 0; --left) {
    const std::uint64_t offset = read_number();
    const std::uint64_t size = read_number();
    const std::uint64_t name_size = read_number();
    const std::string_view name(next, name_size);
    next += name_size;
    if (const std::size_t gpu = name.find("gfx"); gpu != std::string_view::npos)
      entries.push_back({name.substr(gpu, name.find(':', gpu) - gpu), {start + offset, size}});
  }
  return entries;
}

}  // namespace lanewise::sim::machine_code
