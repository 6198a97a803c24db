#pragma once

#include <lanewise/core/target.hpp>

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "machine_code/code/bundle.hpp"
#include "machine_code/dispatch.hpp"
#include "machine_code/program.hpp"

namespace lanewise::sim::machine_code {

/// The device code of one source file. Its fat binary holds a code object for each GPU, or else is just a name: then
/// the code objects are the files $LANEWISE_CODE_OBJECTS/GPU/NAME.co, so that each can be built, or changed, on its
/// own.
class device_module {
 public:
  explicit device_module(const char* fat_binary);

  /// The one target that it has code for, if there is just one.
  [[nodiscard]] std::optional<target> only_target() const;

  /// Makes a `__managed__` variable, and returns its address.
  void* add_managed(std::string symbol, std::span<const std::byte> initial);

  /// Loads the code for a target when it is first asked for. Throws std::runtime_error.
  program& code_for(target gpu);

  /// Gives all but the managed ones their first values.
  void reset_variables();

  /// Adds its code objects and managed variables.
  void list_memory(std::vector<std::span<const std::byte>>& ranges) const;

  void note_variable() { has_variables_ = true; }
  [[nodiscard]] bool has_variables() const { return has_variables_; }

 private:
  [[nodiscard]] std::string file_bytes_for(target gpu) const;
  void link_managed(const program& code) const;

  const char* fat_binary_;
  std::vector<bundle_entry> entries_;
  std::map<std::string, device_bytes> managed_;
  std::map<target, program> loaded_;
  bool has_variables_ = false;
};

/// What a program's sources register as it starts. Use it under the device's lock.
class registry {
 public:
  static registry& instance();

  device_module& add_module(const char* fat_binary);
  /// The host knows a kernel or a variable by the address of a stand-in.
  void add_symbol(const void* stand_in, device_module& owner, const char* symbol) {
    symbols_[stand_in] = {&owner, symbol};
  }

  /// Whether the source of a kernel or a variable has any `__device__` or `__constant__` variable.
  [[nodiscard]] bool source_has_variables(const void* stand_in) const {
    const auto found = symbols_.find(stand_in);
    return found != symbols_.end() && found->second.owner->has_variables();
  }

  void reset_variables();

  // These throw std::runtime_error for a code object that cannot be loaded.

  /// Without its arguments. Unset if `stand_in` is no kernel's.
  std::optional<kernel_call> find_kernel(const void* stand_in, target gpu);
  /// Empty if `stand_in` is no variable's.
  std::span<std::byte> find_variable(const void* stand_in, target gpu);

 private:
  struct device_symbol {
    device_module* owner;
    const char* name;
  };

  std::vector<std::unique_ptr<device_module>> modules_;
  std::map<const void*, device_symbol> symbols_;
};

}  // namespace lanewise::sim::machine_code
