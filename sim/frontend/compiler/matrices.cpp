#include "matrices.hpp"

#include <llvm/Support/Regex.h>

#include <bit>

namespace lanewise::frontend {
namespace {

using llvm::Value;
using sim::detail::number_format;

std::optional<number_format> amd_format(llvm::StringRef name) {
  using enum number_format;
  static const std::map<llvm::StringRef, number_format> formats{
      {"f16", f16}, {"bf16", bf16}, {"xf32", tf32}, {"f32", f32},       {"f64", f64},      {"i32", s32},
      {"i8", s8},   {"iu8", s8},    {"iu4", s4},    {"fp8", e4m3_fnuz}, {"bf8", e5m2_fnuz}};
  const auto found = formats.find(name);
  return found != formats.end() ? std::optional(found->second) : std::nullopt;
}

/// From a name such as `llvm.amdgcn.mfma.f32.16x16x32.fp8.bf8`.
std::optional<matrix_operation> named_operation(llvm::StringRef name) {
  static const llvm::Regex pattern(
      R"(^llvm\.amdgcn\.(mfma|wmma)\.([a-z0-9]+)\.([0-9]+)x([0-9]+)x([0-9]+)\.?([a-z]+[0-9]+)(\.(fp8|bf8))?)");
  llvm::SmallVector<llvm::StringRef> parts;
  if (!pattern.match(name, &parts)) return std::nullopt;
  const auto size = [&](std::size_t index) { return static_cast<std::uint8_t>(std::stoul(parts[index].str())); };
  const auto sum = amd_format(parts[2]);
  const auto a = amd_format(parts[6]);
  const auto b = parts[8].empty() ? a : amd_format(parts[8]);
  if (!sum || !a || !b) return std::nullopt;
  const matrix_core core = parts[1] == "mfma" ? matrix_core::cdna : matrix_core::rdna4;
  return matrix_operation{core, size(3), size(4), size(5), *a, *b, *sum, *sum};
}

bool is_zero(const Value* value) { return isa<llvm::Constant>(value) && cast<llvm::Constant>(value)->isNullValue(); }

bool holds(const Value* items, const matrix_operation& operation, matrix_role role, number_format format) {
  return items->getType()->getPrimitiveSizeInBits() == bits_in_lane(operation, role, format);
}

/// Of one block of matrices, with no broadcast.
Value* lower_mfma(builder& at, const matrix_operation& operation, llvm::ArrayRef<Value*> arguments) {
  if (!llvm::all_of(arguments.drop_front(3), is_zero) || !holds(arguments[0], operation, matrix_role::a, operation.a))
    return nullptr;
  return multiply_matrices(at, operation, arguments.take_front(3), arguments[2]->getType());
}

/// RDNA 3 keeps each 16-bit sum in one half of a register.
Value* multiply_halves(builder& at, const matrix_operation& operation, std::vector<Value*> inputs, bool is_upper) {
  constexpr int sums = 8;
  Value* const registers = inputs[2];
  std::vector<int> chosen;
  std::vector<int> merged;
  for (int item = 0; item < sums; ++item) {
    chosen.push_back(2 * item + (is_upper ? 1 : 0));
    merged.insert(merged.end(), {is_upper ? 2 * item : 2 * sums + item, is_upper ? 2 * sums + item : 2 * item + 1});
  }
  inputs[2] = at.CreateShuffleVector(registers, chosen);
  return at.CreateShuffleVector(registers, multiply_matrices(at, operation, inputs, registers->getType()), merged);
}

/// In waves of 32 lanes. Integers come after a flag that says whether they are signed.
Value* lower_wmma(builder& at, matrix_operation operation, llvm::ArrayRef<Value*> arguments, bool is_rdna3) {
  using enum number_format;
  if (is_rdna3) operation.core = matrix_core::rdna3;
  std::vector<Value*> inputs(arguments.begin(), arguments.begin() + 3);
  if (operation.d == s32) {
    const number_format without_sign = operation.a == s8 ? u8 : u4;
    if (is_zero(arguments[0])) operation.a = without_sign;
    if (is_zero(arguments[2])) operation.b = without_sign;
    if (!is_zero(arguments[5])) operation.d = s32_saturated;
    inputs = {arguments[1], arguments[3], arguments[4]};
  }
  for (number_format* const factor : {&operation.a, &operation.b})
    *factor = *factor == e4m3_fnuz ? e4m3 : *factor == e5m2_fnuz ? e5m2 : *factor;
  const bool has_halves = is_rdna3 && width_of(operation.c) == 16;
  if (!holds(inputs[2], operation, matrix_role::accumulator, has_halves ? f32 : operation.c)) return nullptr;
  return has_halves ? multiply_halves(at, operation, inputs, !is_zero(arguments[3]))
                    : multiply_matrices(at, operation, inputs, inputs[2]->getType());
}

}  // namespace

unsigned bits_in_lane(const matrix_operation& operation, matrix_role role, number_format format) {
  return operation.items(role) * width_of(format);
}

Value* multiply_matrices(builder& at, const matrix_operation& operation, llvm::ArrayRef<Value*> inputs,
                         llvm::Type* result) {
  std::vector<Value*> arguments{at.getInt64(std::bit_cast<std::uint64_t>(operation))};
  for (Value* const input : inputs) at.CreateStore(input, arguments.emplace_back(make_local(at, input->getType())));
  at.CreateStore(llvm::Constant::getNullValue(result), arguments.emplace_back(make_local(at, result)));
  call(at, "__lanewise_multiply_matrices", arguments);
  return at.CreateLoad(result, arguments.back());
}

bool lower_amd_matrix_intrinsic(llvm::CallInst& intrinsic) {
  const std::optional<matrix_operation> operation = named_operation(callee_name(intrinsic));
  if (!operation) return false;
  builder at(&intrinsic);
  const llvm::SmallVector<Value*> arguments(intrinsic.args());
  const bool is_rdna3 = intrinsic.getFunction()->getFnAttribute("target-cpu").getValueAsString().starts_with("gfx11");
  Value* const result = operation->core == matrix_core::cdna ? lower_mfma(at, *operation, arguments)
                                                             : lower_wmma(at, *operation, arguments, is_rdna3);
  if (result != nullptr) replace(intrinsic, result);
  return result != nullptr;
}

}  // namespace lanewise::frontend
