// PTX's arithmetic on integers. Most of it is done exactly, in 128 bits, and then cut down.

#include "ptx_emitter.hpp"

namespace lanewise::frontend::ptx {
namespace {

using llvm::Value;
using operation = llvm::Instruction::BinaryOps;
namespace intrinsic = llvm::Intrinsic;

Value* exact(builder& at, Value* value, bool is_signed) { return at.CreateIntCast(value, at.getInt128Ty(), is_signed); }

Value* read_exact(emitter& one, std::size_t index, data_type type) {
  return exact(one.at, one.read(index, type), type.is_signed());
}

/// Part `index` of a word that is cut into parts of `bits`.
Value* exact_part(builder& at, Value* word, unsigned bits, unsigned index, bool is_signed) {
  return exact(at, at.CreateTrunc(at.CreateLShr(word, index * bits), at.getIntNTy(bits)), is_signed);
}

Value* narrowed(builder& at, Value* value, unsigned bits, bool is_signed, bool saturates) {
  if (saturates) {
    using llvm::APInt;
    const APInt least = is_signed ? APInt::getSignedMinValue(bits).sext(128) : APInt(128, 0);
    const APInt most = is_signed ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits);
    value = at.CreateBinaryIntrinsic(intrinsic::smax, value, at.getInt(least));
    value = at.CreateBinaryIntrinsic(intrinsic::smin, value, at.getInt(most.zext(128)));
  }
  return at.CreateTrunc(value, at.getIntNTy(bits));
}

/// An operation on two exact values, by its name in PTX.
Value* combine(builder& at, llvm::StringRef name, Value* a, Value* b) {
  if (name == "add") return at.CreateAdd(a, b);
  if (name == "sub") return at.CreateSub(a, b);
  if (name == "min") return at.CreateBinaryIntrinsic(intrinsic::smin, a, b);
  if (name == "max") return at.CreateBinaryIntrinsic(intrinsic::smax, a, b);
  if (name == "absdiff") return at.CreateBinaryIntrinsic(intrinsic::abs, at.CreateSub(a, b), at.getFalse());
  require(name == "avrg");
  Value* const sum = at.CreateAdd(a, b);
  return at.CreateAShr(at.CreateAdd(sum, exact(at, at.CreateIsNotNeg(sum), false)), 1);
}

/// The flag outlives the statement, so the lane holds it.
void write_with_carry(emitter& one, llvm::StringRef name, Value* a, Value* b, bool carries_in) {
  builder& at = one.at;
  const unsigned bits = a->getType()->getIntegerBitWidth();
  Value* result = combine(at, name, exact(at, a, false), exact(at, b, false));
  if (carries_in) {
    Value* const carry = call(at, "lanewise_read_carry", {}, at.getInt32Ty());
    result = combine(at, name, result, exact(at, carry, false));
  }
  if (one.take("cc"))
    call(at, "lanewise_write_carry", {at.CreateAnd(at.CreateTrunc(at.CreateLShr(result, bits), at.getInt32Ty()), 1)});
  one.write(at.CreateTrunc(result, a->getType()));
}

void add_with_carry(emitter& one) {
  const data_type type = one.take_integer_type();
  Value* const a = one.read(1, type);
  write_with_carry(one, one.name().take_front(3), a, one.read(2, type), one.name().ends_with("c"));
}

/// `add`, `sub`, `min` and `max`, also on pairs of halves.
void binary(emitter& one) {
  builder& at = one.at;
  if (one.has("cc") && !one.name().starts_with("m")) {
    add_with_carry(one);
    return;
  }
  const data_type type = one.take_any_type();
  require(type.bits <= 64);
  const bool saturates = one.take("sat");
  const bool stays_positive = one.take("relu");
  const unsigned bits = type.bits / type.count;
  std::vector<Value*> results;
  for (unsigned part = 0; part < type.count; ++part) {
    Value* const a = exact_part(at, one.read(1, type), bits, part, type.is_signed());
    Value* result = combine(at, one.name(), a, exact_part(at, one.read(2, type), bits, part, type.is_signed()));
    if (stays_positive) result = combine(at, "max", result, at.getIntN(128, 0));
    results.push_back(narrowed(at, result, bits, type.is_signed(), saturates));
  }
  one.write(packed(at, results));
}

/// Of operands 1 and 2: the lower part, the upper part, or all.
Value* product(emitter& one, data_type type) {
  builder& at = one.at;
  const llvm::StringRef part = one.take_any({"lo", "hi", "wide"});
  require(!part.empty());
  const unsigned bits = one.name().ends_with("24") ? 24 : type.bits;
  require(bits <= type.bits && 2 * bits >= type.bits && (part != "wide" || bits <= 32));
  Value* const a = exact_part(at, one.read(1, type), bits, 0, type.is_signed());
  Value* const whole = at.CreateMul(a, exact_part(at, one.read(2, type), bits, 0, type.is_signed()));
  return at.CreateTrunc(at.CreateLShr(whole, part == "hi" ? 2 * bits - type.bits : 0),
                        at.getIntNTy(part == "wide" ? 2 * bits : type.bits));
}

void multiply_and_add(emitter& one) {
  const data_type type = one.take_integer_type();
  Value* const term = product(one, type);
  Value* const addend = one.read(3, {type.kind, term->getType()->getIntegerBitWidth()});
  if (one.take("sat")) {
    one.write(one.at.CreateBinaryIntrinsic(intrinsic::sadd_sat, term, addend));
  } else {
    write_with_carry(one, "add", term, addend, one.name() == "madc");
  }
}

/// A GPU does not trap. Its result for a divisor of 0 is unspecified, and here all ones.
template <operation Operation>
void divide(emitter& one) {
  builder& at = one.at;
  const data_type type = one.take_integer_type();
  Value* const a = read_exact(one, 1, type);
  Value* const b = read_exact(one, 2, type);
  Value* const is_zero = at.CreateIsNull(b);
  Value* const result = at.CreateBinOp(Operation, a, at.CreateSelect(is_zero, at.getIntN(128, 1), b));
  one.write(at.CreateTrunc(at.CreateOr(result, exact(at, is_zero, true)), type.in(at)));
}

void absolute(emitter& one) {
  one.write(one.at.CreateBinaryIntrinsic(intrinsic::abs, one.read(1, one.take_integer_type()), one.at.getFalse()));
}

void add_difference(emitter& one) {
  const data_type type = one.take_integer_type();
  Value* const a = read_exact(one, 1, type);
  Value* const difference = combine(one.at, "absdiff", a, read_exact(one, 2, type));
  one.write(one.at.CreateAdd(one.at.CreateTrunc(difference, type.in(one.at)), one.read(3, type)));
}

/// Of `Count` parts of one word, with as many bytes of another.
template <unsigned Count>
void dot_product(emitter& one) {
  builder& at = one.at;
  const bool is_a_signed = one.take_integer_type().is_signed();
  const bool is_b_signed = one.take_integer_type().is_signed();
  const unsigned first_byte = Count == 2 && one.take_any({"lo", "hi"}) == "hi" ? 2 : 0;
  Value* sum = read_exact(one, 3, u32);
  for (unsigned part = 0; part < Count; ++part) {
    Value* const a = exact_part(at, one.read(1, u32), 32 / Count, part, is_a_signed);
    sum = at.CreateAdd(sum, at.CreateMul(a, exact_part(at, one.read(2, u32), 8, first_byte + part, is_b_signed)));
  }
  one.write(at.CreateTrunc(sum, at.getInt32Ty()));
}

void convert(emitter& one) {
  const data_type to = one.take_integer_type();
  Value* const value = read_exact(one, 1, one.take_integer_type());
  one.write(narrowed(one.at, value, to.bits, to.is_signed(), one.take("sat")), to.is_signed());
}

/// The types of a video instruction's result and of its two inputs.
struct video_types {
  explicit video_types(emitter& one)
      : result(one.take_integer_type()), a(one.take_integer_type()), b(one.take_integer_type()) {
    require(result.bits == 32 && a.bits == 32 && b.bits == 32);
  }

  data_type result;
  data_type a;
  data_type b;
};

Value* video_shift(emitter& one, Value* value) {
  builder& at = one.at;
  Value* const count = exact(at, clamped_or_wrapped(at, one.read(2, u32), one.take_any({"clamp", "wrap"})), false);
  return one.name() == "vshl" ? at.CreateShl(value, count) : at.CreateAShr(value, count);
}

/// On whole words, and perhaps with a second operation on the result and operand 3.
void video(emitter& one) {
  builder& at = one.at;
  const video_types types(one);
  const bool is_signed = types.result.is_signed();
  Value* const a = read_exact(one, 1, types.a);
  Value* result = one.name().starts_with("vsh") ? video_shift(one, a)
                                                : combine(at, one.name().drop_front(), a, read_exact(one, 2, types.b));
  if (one.name() == "vadd" && one.has("sat") && !is_signed)
    throw unsupported{"an unsigned vadd.sat, which wraps on an H200 where PTX's manual has it saturate"};
  if (one.take("sat")) result = exact(at, narrowed(at, result, 32, is_signed, true), is_signed);
  if (const llvm::StringRef second = one.take_any({"add", "min", "max"}); !second.empty())
    result = combine(at, second, result, read_exact(one, 3, types.result));
  one.write(at.CreateTrunc(result, at.getInt32Ty()));
}

/// On each half or byte. With `.add`, the results are summed with operand 3.
template <unsigned Count>
void packed_video(emitter& one) {
  builder& at = one.at;
  const video_types types(one);
  const bool saturates = one.take("sat");
  Value* sum = read_exact(one, 3, u32);
  std::vector<Value*> results;
  for (unsigned part = 0; part < Count; ++part) {
    Value* const a = exact_part(at, one.read(1, u32), 32 / Count, part, types.a.is_signed());
    Value* const b = exact_part(at, one.read(2, u32), 32 / Count, part, types.b.is_signed());
    Value* const result = combine(at, one.name().drop_front().drop_back(), a, b);
    sum = at.CreateAdd(sum, result);
    results.push_back(narrowed(at, result, 32 / Count, types.result.is_signed(), saturates));
  }
  one.write(!saturates && one.take("add") ? at.CreateTrunc(sum, at.getInt32Ty()) : packed(at, results));
}

}  // namespace

instruction_table integer_instructions() {
  instruction_table table{
      {"abs", absolute},
      {"addc", add_with_carry},
      {"cvt", convert},
      {"div", divide<operation::SDiv>},
      {"dp2a", dot_product<2>},
      {"dp4a", dot_product<4>},
      {"neg", [](emitter& one) { one.write(one.at.CreateNeg(one.read(1, one.take_integer_type()))); }},
      {"rem", divide<operation::SRem>},
      {"sad", add_difference},
      {"subc", add_with_carry}};
  for (const char* const name : {"add", "sub", "min", "max"}) table[name] = binary;
  for (const char* const name : {"mul", "mul24"})
    table[name] = [](emitter& one) { one.write(product(one, one.take_integer_type())); };
  for (const char* const name : {"mad", "mad24", "madc"}) table[name] = multiply_and_add;
  for (const char* const name : {"vadd", "vsub", "vabsdiff", "vmin", "vmax", "vshl", "vshr"}) table[name] = video;
  for (const char* const name : {"vadd2", "vsub2", "vabsdiff2", "vmin2", "vmax2", "vavrg2"})
    table[name] = packed_video<2>;
  for (const char* const name : {"vadd4", "vsub4", "vabsdiff4", "vmin4", "vmax4", "vavrg4"})
    table[name] = packed_video<4>;
  return table;
}

}  // namespace lanewise::frontend::ptx
