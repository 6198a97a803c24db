#include "machine_code/registry.hpp"

#include <lanewise/core/nearest_target.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace lanewise::sim::machine_code {
namespace {

using lanewise::detail::describe;
using lanewise::detail::nearest_target;

/// The GPU that a target stands for: itself, unless LANEWISE_GPUS lists another of its family.
std::string gpu_of(target family) {
  const char* const listed = std::getenv("LANEWISE_GPUS");
  std::istringstream names(listed ? listed : "");
  for (std::string name; names >> name;)
    if (nearest_target(name) == family) return name;
  return std::string(describe(family).name);
}

std::string read_code_object(std::string_view name, target gpu) {
  const char* const folder = std::getenv("LANEWISE_CODE_OBJECTS");
  if (folder == nullptr)
    throw std::runtime_error("the program holds no plain bundle of code objects, and LANEWISE_CODE_OBJECTS is not set");
  const std::string path = fmt::format("{}/{}/{}.co", folder, gpu_of(gpu), name.substr(0, name.find('\n')));
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

}  // namespace

device_module::device_module(const char* fat_binary) : fat_binary_(fat_binary), entries_(read_bundle(fat_binary)) {}

std::optional<target> device_module::only_target() const {
  return entries_.size() == 1 ? nearest_target(entries_.front().architecture) : std::nullopt;
}

void* device_module::add_managed(std::string symbol, std::span<const std::byte> initial) {
  const std::span<std::byte> bytes = managed_.try_emplace(std::move(symbol), initial.size()).first->second.bytes();
  std::ranges::copy(initial, bytes.begin());
  return bytes.data();
}

std::string device_module::file_bytes_for(target gpu) const {
  if (entries_.empty()) return read_code_object(fat_binary_, gpu);
  auto found = std::ranges::find(entries_, gpu_of(gpu), &bundle_entry::architecture);
  if (found == entries_.end())
    found = std::ranges::find_if(entries_,
                                 [&](const bundle_entry& each) { return nearest_target(each.architecture) == gpu; });
  if (found == entries_.end())
    throw std::runtime_error(fmt::format("the program has no code for {}", describe(gpu).name));
  return std::string(found->file_bytes);
}

program& device_module::code_for(target gpu) {
  if (const auto found = loaded_.find(gpu); found != loaded_.end()) return found->second;
  program& code = loaded_.try_emplace(gpu, file_bytes_for(gpu)).first->second;
  link_managed(code);
  return code;
}

void device_module::link_managed(const program& code) const {
  for (const auto& [symbol, bytes] : managed_) {
    const u64 address = bytes.address();  // Kernels reach the variable through a pointer of its name.
    if (const std::span<std::byte> pointer = code.object().find_variable(symbol); pointer.size() == sizeof address)
      std::memcpy(pointer.data(), &address, sizeof address);
  }
}

void device_module::reset_variables() {
  for (auto& [gpu, code] : loaded_) {
    code.reset_variables();
    link_managed(code);
  }
}

void device_module::list_memory(std::vector<std::span<const std::byte>>& ranges) const {
  for (const auto& [gpu, code] : loaded_) ranges.push_back(code.object().image());
  for (const auto& [symbol, bytes] : managed_) ranges.push_back(bytes.bytes());
}

registry& registry::instance() {
  static auto* const only = new registry;  // Kernels may still run while statics are destroyed.
  return *only;
}

device_module& registry::add_module(const char* fat_binary) {
  return *modules_.emplace_back(std::make_unique<device_module>(fat_binary));
}

void registry::reset_variables() {
  for (const auto& each : modules_) each->reset_variables();
}

std::optional<kernel_call> registry::find_kernel(const void* stand_in, target gpu) {
  const auto found = symbols_.find(stand_in);
  if (found == symbols_.end()) return std::nullopt;
  program& code = found->second.owner->code_for(gpu);
  kernel_call call{&code, code.object().find_kernel(found->second.name), {}, {}};
  if (call.kernel == nullptr)
    throw std::runtime_error(
        fmt::format("the code for {} lacks the kernel {}", code.object().gpu().name, found->second.name));
  for (const auto& each : modules_) each->list_memory(call.other_memory);
  return call;
}

std::span<std::byte> registry::find_variable(const void* stand_in, target gpu) {
  const auto found = symbols_.find(stand_in);
  if (found == symbols_.end()) return {};
  return found->second.owner->code_for(gpu).object().find_variable(found->second.name);
}

}  // namespace lanewise::sim::machine_code
