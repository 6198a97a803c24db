#include "machine_code/counts_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

#include "machine_code/refusal.hpp"

namespace lanewise::sim::machine_code {
namespace {

constexpr std::string_view header =
    "target\tblocks\twaves\tvgprs\tsgprs\tlds_bytes\tprivate_"
    "bytes\tscalar\tvector\tlds\tmemory\tloads\tstores\tatomics\t"
    "round_trips\tbank_conflicts\tkernel\n";

std::FILE* open_table() {
  const char* const path = std::getenv("LANEWISE_COUNTS");
  if (path == nullptr || *path == '\0') return nullptr;
  std::FILE* const file = std::fopen(path, "a+");
  if (file == nullptr) refuse_to_run(fmt::format("LANEWISE_COUNTS: cannot write {}: {}", path, std::strerror(errno)));
  const bool is_empty = std::fseek(file, 0, SEEK_END) != 0 || std::ftell(file) == 0;
  if (is_empty) {
    fmt::print(file, "{}", header);
    return file;
  }
  std::string start(header.size(), ' ');
  const bool is_table =
      std::fseek(file, 0, SEEK_SET) == 0 && std::fread(start.data(), start.size(), 1, file) == 1 && start == header;
  if (!is_table || std::fseek(file, 0, SEEK_END) != 0)
    refuse_to_run(fmt::format("LANEWISE_COUNTS: {} is no table of counts; name another file", path));
  return file;
}

std::FILE* table() {
  static std::FILE* const file = open_table();
  return file;
}

}  // namespace

bool is_counting() { return table() != nullptr; }

void write_counts(const kernel& code, const detail::launch_info& launch, std::size_t lds_bytes, const counts& counted) {
  std::string line(lanewise::detail::describe(launch.target).name);
  const auto [scalar, vector, lds, memory] = counted.instructions;
  for (const u64 number :
       std::initializer_list<u64>{launch.blocks, counted.waves, code.vector_registers, code.scalar_registers, lds_bytes,
                                  code.descriptor.private_bytes, scalar, vector, lds, memory, counted.loads,
                                  counted.stores, counted.atomics, counted.round_trips, counted.bank_conflicts})
    line += '\t' + std::to_string(number);
  fmt::print(table(), "{}\t{}\n", line, code.name);
  if (std::fflush(table()) != 0) refuse_to_run(fmt::format("LANEWISE_COUNTS: {}", std::strerror(errno)));
}

}  // namespace lanewise::sim::machine_code
