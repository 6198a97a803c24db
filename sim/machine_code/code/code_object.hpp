#pragma once

#include <lanewise/sim/finding.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "machine_code/code/architecture.hpp"

namespace lanewise::sim::machine_code {

/// Zeroed memory in whole cache lines, which a kernel may be given.
class device_bytes {
 public:
  explicit device_bytes(std::size_t size = 0) : pieces_(size / sizeof(piece) + 1) {}

  [[nodiscard]] std::span<std::byte> bytes() { return std::as_writable_bytes(std::span(pieces_)); }
  [[nodiscard]] std::span<const std::byte> bytes() const { return std::as_bytes(std::span(pieces_)); }
  [[nodiscard]] u64 address() const { return reinterpret_cast<u64>(pieces_.data()); }

 private:
  struct alignas(4096) piece {
    std::array<std::byte, 4096> bytes;
  };

  std::vector<piece> pieces_;
};

/// What the hardware reads to start a kernel: "Kernel Descriptor" in LLVM's guide to the AMDGPU back end.
struct kernel_descriptor {
  u32 lds_bytes;
  u32 private_bytes;
  u32 argument_bytes;
  u32 reserved;
  i64 entry_offset;
  std::array<u32, 5> more_reserved;
  u32 resources3;
  u32 resources1;
  u32 resources2;
  u16 properties;
  u16 preloaded_arguments;
  u32 last_reserved;
};
static_assert(sizeof(kernel_descriptor) == 64);

struct kernel_argument {
  std::string kind;  ///< Those that the runtime adds start with "hidden_".
  std::size_t offset;
  std::size_t size;
};

struct kernel {
  std::string name;  ///< As it is declared, with its template arguments.
  kernel_descriptor descriptor;
  u64 entry;
  std::vector<kernel_argument> arguments;
  unsigned most_threads;
  unsigned wave_size;
  unsigned vector_registers;  ///< With the accumulation registers.
  unsigned scalar_registers;
};

/// An AMD GPU's ELF file, loaded into the host's memory.
class code_object {
 public:
  /// Throws std::runtime_error.
  explicit code_object(std::string file_bytes);
  code_object(const code_object&) = delete;
  code_object& operator=(const code_object&) = delete;
  ~code_object();

  [[nodiscard]] const architecture& gpu() const { return *gpu_; }
  [[nodiscard]] std::span<const std::byte> image() const { return image_.bytes(); }
  [[nodiscard]] std::span<const std::byte> text() const { return text_; }

  /// By its mangled name. Null if there is none.
  [[nodiscard]] const kernel* find_kernel(const std::string& symbol) const;
  /// Empty if there is none.
  [[nodiscard]] std::span<std::byte> find_variable(const std::string& symbol) const;

  /// Gives each variable the value that the file has for it.
  void reset_variables();

  /// The source lines of an instruction, innermost first. Without debug information, its address in the file.
  [[nodiscard]] std::vector<source_frame> frames(u64 address) const;

 private:
  struct llvm_view;

  void load_segments();
  void read_symbols();
  void relocate();
  void read_kernels(std::string_view metadata);

  std::string file_bytes_;
  std::unique_ptr<llvm_view> file_;
  const architecture* gpu_ = nullptr;
  device_bytes image_;
  std::span<const std::byte> text_;
  std::map<std::string, std::span<std::byte>> symbols_;
  std::map<std::string, kernel> kernels_;
};

}  // namespace lanewise::sim::machine_code
