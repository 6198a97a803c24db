// PTX's instructions on floats, and its conversions. The runtime computes each number.

#include <bit>

#include "frontend/float_code.hpp"
#include "ptx_emitter.hpp"

namespace lanewise::frontend::ptx {
namespace {

using llvm::Value;
using sim::detail::rounding;
using operation = float_operation;

Value* evaluate(builder& at, const float_code& code, llvm::ArrayRef<Value*> inputs) {
  std::vector<Value*> arguments{at.getInt64(std::bit_cast<std::uint64_t>(code))};
  for (Value* const input : inputs) arguments.push_back(at.CreateZExt(input, at.getInt64Ty()));
  arguments.resize(4, at.getInt64(0));
  return at.CreateTrunc(call(at, "lanewise_ptx_float", arguments, at.getInt64Ty()), at.getIntNTy(width_of(code.to)));
}

/// The bits of each number in an operand, lowest first.
std::vector<Value*> read_numbers(emitter& one, std::size_t index, data_type type) {
  Value* const whole = to_integer(one.at, one.read(index, type));
  const unsigned width = type.bits / type.count;
  std::vector<Value*> numbers;
  for (unsigned part = 0; part < type.count; ++part)
    numbers.push_back(one.at.CreateTrunc(one.at.CreateLShr(whole, part * width), one.at.getIntNTy(width)));
  return numbers;
}

/// `suffix` is "i" for the modes that round to a whole number.
std::optional<rounding> take_rounding(emitter& one, const std::string& suffix = "") {
  for (const auto& [name, mode] :
       {std::pair{"rn", rounding::rn}, {"rz", rounding::rz}, {"rp", rounding::ru}, {"rm", rounding::rd}}) {
    if (one.take(name + suffix)) return mode;
  }
  return std::nullopt;
}

float_clamp take_clamp(emitter& one) {
  return one.take("sat") ? float_clamp::zero_to_one : one.take("relu") ? float_clamp::not_negative : float_clamp::none;
}

operation variant_of(emitter& one, operation plain) {
  if (plain == operation::min && one.take("NaN")) return operation::min_or_nan;
  if (plain == operation::max && one.take("NaN")) return operation::max_or_nan;
  // An approximation is computed exactly, but for the range of a quotient.
  return one.take_any({"approx", "full"}) == "approx" && plain == operation::divide ? operation::divide_by_reciprocal
                                                                                    : plain;
}

template <operation Operation, unsigned Inputs>
void compute(emitter& one) {
  const data_type type = one.take_any_type();
  require(type.is_float() && type.bits / type.count >= 16);
  const bool flushes = one.take("ftz");
  const float_code code{.operation = variant_of(one, Operation),
                        .from = type.format,
                        .to = type.format,
                        .mode = take_rounding(one).value_or(rounding::rn),
                        .flushes_inputs = flushes,
                        .flushes_result = flushes,
                        .clamp = take_clamp(one)};
  std::vector<Value*> results;
  for (unsigned part = 0; part < type.count; ++part) {
    std::vector<Value*> inputs;
    for (unsigned input = 1; input <= Inputs; ++input) inputs.push_back(read_numbers(one, input, type)[part]);
    results.push_back(evaluate(one.at, code, inputs));
  }
  one.write(packed(one.at, results));
}

Value* as_double(builder& at, float_code code, Value* bits) {
  code.to = number_format::f64;
  return at.CreateBitCast(evaluate(at, code, {bits}), at.getDoubleTy());
}

void convert_to_integer(emitter& one, data_type to, data_type from) {
  builder& at = one.at;
  const std::optional<rounding> mode = take_rounding(one, "i");
  require(mode && to.count == 1 && from.count == 1 && to.bits >= 8 && to.bits <= 64);
  one.take("sat");  // It saturates in any case.
  const float_code code{operation::to_whole, from.format, {}, *mode, one.take("ftz")};
  Value* const whole = as_double(at, code, read_numbers(one, 1, from).front());
  Value* result = at.CreateIntrinsic(
      to.in(at), to.is_signed() ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat, {whole});
  if (from.bits == 64 || to.bits == 64)
    result = at.CreateSelect(at.CreateFCmpUNO(whole, whole), at.getInt(llvm::APInt::getSignMask(to.bits)), result);
  one.write(result, to.is_signed());
}

/// A pair may come from two operands, of which the first goes in the upper half.
std::vector<Value*> read_sources(emitter& one, data_type to, data_type from) {
  if (from.is_float() && from.count == to.count) return read_numbers(one, 1, from);
  require(from.count == 1);
  if (from.is_float()) return {read_numbers(one, 2, from).front(), read_numbers(one, 1, from).front()};
  require(to.count == 1 && from.bits <= 64);
  return {one.at.CreateIntCast(one.read(1, from), one.at.getInt64Ty(), from.is_signed())};
}

void convert(emitter& one) {
  const data_type to = one.take_any_type();
  const data_type from = one.take_any_type();
  require(to.is_float() || from.is_float());
  if (!to.is_float()) {
    convert_to_integer(one, to, from);
    return;
  }
  const std::optional<rounding> to_whole = take_rounding(one, "i");
  const bool flushes = one.take("ftz");
  const operation from_float = to_whole          ? operation::to_whole
                               : one.take("rna") ? operation::convert_ties_away
                                                 : operation::convert;
  const operation from_integer = from.is_signed() ? operation::convert_signed : operation::convert_unsigned;
  const float_code code{.operation = from.is_float() ? from_float : from_integer,
                        .from = from.format,
                        .to = to.format,
                        .mode = to_whole.value_or(take_rounding(one).value_or(rounding::rn)),
                        .flushes_inputs = flushes && from.format == number_format::f32,
                        .flushes_result = flushes && to.format == number_format::f32,
                        .stays_finite = one.take("satfinite"),
                        .clamp = take_clamp(one)};
  std::vector<Value*> numbers = read_sources(one, to, from);
  for (Value*& number : numbers) number = evaluate(one.at, code, {number});
  one.write(packed(one.at, numbers));
}

void test_class(emitter& one) {
  using enum llvm::FPClassTest;
  const data_type type = one.take_type();
  require(type.is_float());
  for (const auto& [name, classes] : {std::pair{"finite", fcFinite},
                                      {"infinite", fcInf},
                                      {"number", ~fcNan},
                                      {"notanumber", fcNan},
                                      {"normal", fcNormal | fcZero},
                                      {"subnormal", fcSubnormal}}) {
    if (one.take(name)) one.write(one.at.createIsFPClass(one.read(1, type), classes));
  }
}

}  // namespace

std::vector<Value*> read_as_doubles(emitter& one, std::size_t index, data_type type, bool flushes) {
  std::vector<Value*> numbers = read_numbers(one, index, type);
  for (Value*& number : numbers) number = as_double(one.at, {.from = type.format, .flushes_inputs = flushes}, number);
  return numbers;
}

instruction_table float_instructions() {
  return {{"abs", compute<operation::absolute, 1>},
          {"add", compute<operation::add, 2>},
          {"copysign", compute<operation::copy_sign, 2>},
          {"cos", compute<operation::cos, 1>},
          {"cvt", convert},
          {"div", compute<operation::divide, 2>},
          {"ex2", compute<operation::exp2, 1>},
          {"fma", compute<operation::multiply_add, 3>},
          {"lg2", compute<operation::log2, 1>},
          {"mad", compute<operation::multiply_add, 3>},
          {"max", compute<operation::max, 2>},
          {"min", compute<operation::min, 2>},
          {"mul", compute<operation::multiply, 2>},
          {"neg", compute<operation::negate, 1>},
          {"rcp", compute<operation::reciprocal, 1>},
          {"rsqrt", compute<operation::reciprocal_root, 1>},
          {"sin", compute<operation::sin, 1>},
          {"sqrt", compute<operation::square_root, 1>},
          {"sub", compute<operation::subtract, 2>},
          {"tanh", compute<operation::tanh, 1>},
          {"testp", test_class}};
}

}  // namespace lanewise::frontend::ptx
