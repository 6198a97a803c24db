#pragma once

// What the entries of the table of PTX instructions work with.

#include <lanewise/sim/hip/number_formats.hpp>

#include "ir.hpp"
#include "ptx_syntax.hpp"

namespace lanewise::frontend::ptx {

using sim::detail::number_format;

/// Thrown for an instruction, or a form of one, that the table lacks.
struct unsupported {
  std::string feature = "this instruction of inline assembly";
};

/// A type such as `.s32`.
struct data_type {
  char kind;  ///< b, u, s or f, or p for a predicate.
  unsigned bits;
  unsigned count = 1;      ///< How many numbers share those bits, as in `.f16x2`.
  number_format format{};  ///< Of a float.

  static std::optional<data_type> named(llvm::StringRef name);

  [[nodiscard]] bool is_signed() const { return kind == 's'; }
  [[nodiscard]] bool is_float() const { return kind == 'f'; }
  /// An integer, unless it is one `.f16`, `.f32` or `.f64`.
  [[nodiscard]] llvm::Type* in(builder& at) const;
};

inline constexpr data_type predicate{'p', 1};
inline constexpr data_type u32{'u', 32};
inline constexpr data_type u64{'u', 64};

/// An operand of the statement, or a register that it declares.
struct variable {
  llvm::AllocaInst* storage = nullptr;  ///< Holds an integer.
  llvm::Value* input = nullptr;         ///< The operand as it came, while nothing has written to it.
};

struct variables {
  std::vector<variable> arguments;
  std::vector<variable> locals;
};

/// A value's bits, as an integer of its width.
llvm::Value* to_integer(builder& at, llvm::Value* value);

/// Integers of one width side by side, the first lowest.
llvm::Value* packed(builder& at, llvm::ArrayRef<llvm::Value*> parts);

/// The count of a shift, under the modifier `.clamp` or `.wrap`.
llvm::Value* clamped_or_wrapped(builder& at, llvm::Value* count, llvm::StringRef mode);

/// One instruction on its way to LLVM's IR. Its entry must take each modifier that it heeds, and any other makes the
/// instruction unsupported. All of these may throw that.
class emitter {
 public:
  emitter(builder& where, const instruction& source, variables& known);

  [[nodiscard]] llvm::StringRef name() const { return name_; }

  [[nodiscard]] bool has(llvm::StringRef modifier) const { return llvm::is_contained(modifiers_, modifier); }
  [[nodiscard]] bool has_float_type() const;

  bool take(llvm::StringRef modifier);
  /// The first in the instruction that is wanted, or nothing.
  llvm::StringRef take_first(llvm::function_ref<bool(llvm::StringRef)> is_wanted);
  /// The first of these that it has, or nothing.
  llvm::StringRef take_any(std::initializer_list<llvm::StringRef> modifiers);
  /// Those that start like this.
  void ignore(llvm::StringRef prefix);
  /// Whether it names shared memory. A cluster has one block, so its shared memory is the block's.
  bool take_shared() { return !take_any({"shared", "shared::cta", "shared::cluster"}).empty(); }
  /// The first type that is left.
  data_type take_any_type();
  /// The same, which must be one number of at most 64 bits.
  data_type take_type();
  data_type take_integer_type();
  /// Checks that no modifier is left, and that no operand is unused.
  void finish() const;

  [[nodiscard]] std::size_t operand_count() const { return source_->operands.size(); }
  const operand& operand_at(std::size_t index);
  bool is_predicate(std::size_t index);

  llvm::Value* read(const operand& source, data_type type);
  llvm::Value* read(std::size_t index, data_type type) { return read(operand_at(index), type); }
  /// A register that is wider than the value gets its sign if `is_signed`.
  void write(const operand& target, llvm::Value* value, bool is_signed = false);
  void write(llvm::Value* value, bool is_signed = false) { write(operand_at(0), value, is_signed); }
  /// To `a|b`, or the first alone to `a`.
  void write_pair(llvm::Value* first, llvm::Value* second);
  /// The generic address that `[...]` names.
  llvm::Value* address(std::size_t index, bool is_shared);

  builder& at;

 private:
  variable& variable_of(const operand& named);
  llvm::Value* read_bits(const operand& source, unsigned bits);

  const instruction* source_;
  variables* variables_;
  llvm::StringRef name_;
  llvm::SmallVector<llvm::StringRef> modifiers_;
  std::size_t operands_used_ = 0;
};

inline void require(bool is_supported) {
  if (!is_supported) throw unsupported{};
}

/// Each number in an operand of floats, exactly.
std::vector<llvm::Value*> read_as_doubles(emitter& one, std::size_t index, data_type type, bool flushes);

/// By the first word of the opcode. To support one more instruction is to add an entry to one of these.
using instruction_table = std::map<std::string_view, void (*)(emitter&)>;
/// For an instruction that has a type of float, this one comes first.
instruction_table float_instructions();
instruction_table integer_instructions();
instruction_table bit_instructions();
instruction_table comparison_instructions();
instruction_table memory_instructions();
instruction_table asynchronous_instructions();
instruction_table thread_instructions();
instruction_table matrix_instructions();

}  // namespace lanewise::frontend::ptx
