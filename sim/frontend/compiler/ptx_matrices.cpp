// PTX's instructions for tensor cores.

#include "matrices.hpp"
#include "ptx_emitter.hpp"

namespace lanewise::frontend::ptx {
namespace {

using llvm::Value;

void require_matrix(bool is_supported) {
  if (!is_supported) throw unsupported{"this form of matrix instruction"};
}

number_format take_format(emitter& one) {
  using enum number_format;
  static const std::map<llvm::StringRef, number_format> formats{
      {"f16", f16},   {"bf16", bf16}, {"tf32", tf32}, {"f32", f32}, {"f64", f64}, {"e4m3", e4m3},
      {"e5m2", e5m2}, {"s4", s4},     {"u4", u4},     {"s8", s8},   {"u8", u8},   {"s32", s32}};
  const llvm::StringRef name = one.take_first([](llvm::StringRef each) { return formats.contains(each); });
  require_matrix(!name.empty());
  return formats.at(name);
}

/// All but Volta's m8n8k4 on halves, which is four products in one.
bool exists(const matrix_operation& operation) {
  using enum number_format;
  const unsigned depth = operation.k * width_of(operation.a);
  if (width_of(operation.a) != width_of(operation.b) || is_integer(operation.a) != is_integer(operation.b))
    return false;
  if (operation.a == f64) return operation.c == f64 && operation.d == f64 && operation.k <= 16;
  const auto is_sum = [&](number_format each) {
    return is_integer(operation.a) ? each == s32 : each == f16 || each == f32;
  };
  return is_sum(operation.c) && is_sum(operation.d) && (depth == 128 || depth == 256);
}

matrix_operation take_operation(emitter& one) {
  matrix_operation operation{};
  for (const auto& [name, m, k] : {std::tuple{"m8n8k4", 8, 4},
                                   {"m8n8k16", 8, 16},
                                   {"m8n8k32", 8, 32},
                                   {"m16n8k4", 16, 4},
                                   {"m16n8k8", 16, 8},
                                   {"m16n8k16", 16, 16},
                                   {"m16n8k32", 16, 32},
                                   {"m16n8k64", 16, 64}}) {
    if (!one.take(name)) continue;
    operation = {matrix_core::nvidia, static_cast<std::uint8_t>(m), 8, static_cast<std::uint8_t>(k), {}, {}, {}, {}};
  }
  for (number_format* const format : {&operation.d, &operation.a, &operation.b, &operation.c})
    *format = take_format(one);
  require_matrix(operation.k != 0 && exists(operation) && !one.has("sp") && !one.has("sp::ordered_metadata"));
  if (operation.d == number_format::s32 && one.take("satfinite")) operation.d = number_format::s32_saturated;
  return operation;
}

/// The type of all of a lane's registers for one matrix, which the operand must have.
data_type registers_of(emitter& one, std::size_t index, unsigned bits, number_format format) {
  require(one.operand_at(index).parts.size() * std::max(32U, width_of(format)) == bits);
  return {'b', bits};
}

void multiply(emitter& one) {
  require(one.take("sync") && one.take("aligned"));
  const matrix_operation operation = take_operation(one);
  require_matrix(one.take_first([](llvm::StringRef each) { return each == "row" || each == "col"; }) == "row" &&
                 one.take("col"));
  const auto type_of = [&](std::size_t index, matrix_role role, number_format format) {
    return registers_of(one, index, bits_in_lane(operation, role, format), format);
  };
  const std::array inputs{one.read(1, type_of(1, matrix_role::a, operation.a)),
                          one.read(2, type_of(2, matrix_role::b, operation.b)),
                          one.read(3, type_of(3, matrix_role::accumulator, operation.c))};
  one.write(multiply_matrices(one.at, operation, inputs, type_of(0, matrix_role::accumulator, operation.d).in(one.at)));
}

/// `ldmatrix` and `stmatrix`.
template <bool Loads>
void transfer(emitter& one) {
  builder& at = one.at;
  require_matrix(one.take("sync") && one.take("aligned") && one.take("m8n8") && one.take("b16"));
  const llvm::StringRef number = one.take_any({"x1", "x2", "x4"});
  require(!number.empty());
  const auto count = static_cast<unsigned>(number.back() - '0');
  const data_type type{'b', 32 * count};
  Value* const row = one.address(Loads ? 1 : 0, one.take_shared());
  Value* const words = make_local(at, at.getInt128Ty());
  at.CreateStore(Loads ? at.getIntN(128, 0) : at.CreateZExt(one.read(1, type), at.getInt128Ty()), words);
  call(at, Loads ? "__lanewise_ptx_load_matrices" : "__lanewise_ptx_store_matrices",
       {row, words, at.getInt32(count), at.getInt32(one.take("trans") ? 1 : 0)});
  if (Loads) one.write(at.CreateLoad(type.in(at), words));
}

void transpose(emitter& one) {
  require_matrix(one.take("sync") && one.take("aligned") && one.take("m8n8") && one.take("trans") && one.take("b16"));
  one.write(call(one.at, "__lanewise_ptx_transpose", {one.read(1, u32)}, one.at.getInt32Ty()));
}

}  // namespace

instruction_table matrix_instructions() {
  return {{"ldmatrix", transfer<true>}, {"mma", multiply}, {"movmatrix", transpose}, {"stmatrix", transfer<false>}};
}

}  // namespace lanewise::frontend::ptx
