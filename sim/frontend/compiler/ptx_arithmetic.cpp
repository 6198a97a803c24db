// PTX's instructions that compute from registers alone.

#include "ptx_emitter.hpp"

namespace lanewise::frontend::ptx {
namespace {

using llvm::Value;
using operation = llvm::Instruction::BinaryOps;
namespace intrinsic = llvm::Intrinsic;

Value* constant(const Value* like, std::uint64_t number) { return llvm::ConstantInt::get(like->getType(), number); }

/// The type of an instruction that rounds floats, and only to the nearest.
data_type take_rounded_type(emitter& one) {
  const data_type type = one.take_type();
  if (type.is_float()) one.take("rn");
  return type;
}

template <operation OnIntegers, operation OnFloats>
void add_or_subtract(emitter& one) {
  const data_type type = take_rounded_type(one);
  Value* const a = one.read(1, type);
  one.write(one.at.CreateBinOp(type.is_float() ? OnFloats : OnIntegers, a, one.read(2, type)));
}

/// Of operands 1 and 2: the lower half, the upper half, or all.
Value* integer_product(emitter& one, data_type type) {
  const llvm::StringRef part = one.take_any({"lo", "hi", "wide"});
  require(!part.empty());
  const auto widened = [&](std::size_t index) {
    return one.at.CreateIntCast(one.read(index, type), one.at.getIntNTy(2 * type.bits), type.is_signed());
  };
  Value* const a = widened(1);
  Value* const product = one.at.CreateMul(a, widened(2));
  if (part == "wide") return product;
  return one.at.CreateTrunc(one.at.CreateLShr(product, part == "hi" ? type.bits : 0), type.in(one.at));
}

void multiply(emitter& one) {
  const data_type type = take_rounded_type(one);
  one.write(type.is_float() ? one.at.CreateFMul(one.read(1, type), one.read(2, type)) : integer_product(one, type));
}

void multiply_and_add(emitter& one) {
  const data_type type = take_rounded_type(one);
  if (type.is_float()) {
    require(type.bits != 16);
    one.write(one.at.CreateIntrinsic(type.in(one.at), intrinsic::fma,
                                     {one.read(1, type), one.read(2, type), one.read(3, type)}));
    return;
  }
  Value* const product = integer_product(one, type);
  one.write(one.at.CreateAdd(product, one.read(3, {type.kind, product->getType()->getIntegerBitWidth()})));
}

template <operation Signed, operation Unsigned>
void divide(emitter& one) {
  builder& at = one.at;
  const data_type type = take_rounded_type(one);
  Value* const a = one.read(1, type);
  Value* const b = one.read(2, type);
  if (type.is_float()) {
    require(one.name() == "div");
    one.write(at.CreateFDiv(a, b));
    return;
  }
  // A GPU does not trap. Its result for a divisor of 0 is unspecified, and here all ones.
  Value* const is_zero = at.CreateIsNull(b);
  const auto widened = [&](Value* value) {
    return at.CreateIntCast(value, at.getIntNTy(2 * type.bits), type.is_signed());
  };
  Value* const divisor = widened(at.CreateSelect(is_zero, constant(b, 1), b));
  Value* const result = at.CreateBinOp(type.is_signed() ? Signed : Unsigned, widened(a), divisor);
  one.write(
      at.CreateSelect(is_zero, llvm::Constant::getAllOnesValue(a->getType()), at.CreateTrunc(result, a->getType())));
}

template <intrinsic::ID Signed, intrinsic::ID Unsigned, intrinsic::ID Float>
void extreme(emitter& one) {
  const data_type type = one.take_type();
  Value* const a = one.read(1, type);
  one.write(one.at.CreateBinaryIntrinsic(type.is_float()    ? Float
                                         : type.is_signed() ? Signed
                                                            : Unsigned,
                                         a, one.read(2, type)));
}

void absolute(emitter& one) {
  const data_type type = one.take_type();
  Value* const a = one.read(1, type);
  one.write(type.is_float() ? one.at.CreateUnaryIntrinsic(intrinsic::fabs, a)
                            : one.at.CreateBinaryIntrinsic(intrinsic::abs, a, one.at.getFalse()));
}

void negate(emitter& one) {
  const data_type type = one.take_type();
  one.write(type.is_float() ? one.at.CreateFNeg(one.read(1, type)) : one.at.CreateNeg(one.read(1, type)));
}

template <operation Operation>
void logic(emitter& one) {
  const data_type type = one.take_integer_type();
  Value* const a = one.read(1, type);
  one.write(one.at.CreateBinOp(Operation, a, one.read(2, type)));
}

/// Bit 4a + 2b + c of the last operand is the result for those three bits.
void look_up(emitter& one) {
  builder& at = one.at;
  require(one.take("b32"));
  const std::array inputs{one.read(1, u32), one.read(2, u32), one.read(3, u32)};
  Value* const table = one.read(4, u32);
  Value* result = at.getInt32(0);
  for (unsigned row = 0; row < 8; ++row) {
    Value* term = at.CreateNeg(at.CreateAnd(at.CreateLShr(table, row), 1));
    for (unsigned input = 0; input < 3; ++input)
      term = at.CreateAnd(term, (row << input & 4U) != 0 ? inputs.at(input) : at.CreateNot(inputs.at(input)));
    result = at.CreateOr(result, term);
  }
  one.write(result);
}

/// A count past the width shifts everything out.
Value* shifted(builder& at, operation direction, Value* value, Value* count) {
  const unsigned bits = value->getType()->getIntegerBitWidth();
  Value* const within = at.CreateBinaryIntrinsic(intrinsic::umin, count, constant(count, bits - 1));
  Value* const result = at.CreateBinOp(direction, value, at.CreateZExtOrTrunc(within, value->getType()));
  if (direction == operation::AShr) return result;
  return at.CreateSelect(at.CreateICmpEQ(within, count), result, constant(value, 0));
}

void shift(emitter& one) {
  const data_type type = one.take_integer_type();
  const operation direction = one.name() == "shl" ? operation::Shl
                              : type.is_signed()  ? operation::AShr
                                                  : operation::LShr;
  Value* const value = one.read(1, type);
  one.write(shifted(one.at, direction, value, one.read(2, u32)));
}

/// Operand 2 above operand 1.
Value* joined_words(emitter& one) {
  Value* const low = one.at.CreateZExt(one.read(1, u32), one.at.getInt64Ty());
  return one.at.CreateOr(one.at.CreateShl(one.at.CreateZExt(one.read(2, u32), one.at.getInt64Ty()), 32), low);
}

Value* clamped_or_wrapped(builder& at, Value* count, llvm::StringRef mode) {
  require(!mode.empty());
  return mode == "clamp" ? at.CreateBinaryIntrinsic(intrinsic::umin, count, at.getInt32(32)) : at.CreateAnd(count, 31);
}

void funnel_shift(emitter& one) {
  builder& at = one.at;
  const llvm::StringRef direction = one.take_any({"l", "r"});
  require(one.take("b32") && !direction.empty());
  Value* const both = joined_words(one);
  Value* const count = clamped_or_wrapped(at, one.read(3, u32), one.take_any({"clamp", "wrap"}));
  Value* const right = direction == "r" ? count : at.CreateSub(at.getInt32(32), count);
  one.write(at.CreateTrunc(shifted(at, operation::LShr, both, right), at.getInt32Ty()));
}

/// Each nibble chooses one of eight bytes, and its top bit spreads that byte's sign.
void permute(emitter& one) {
  builder& at = one.at;
  require(one.take("b32"));
  Value* const bytes = joined_words(one);
  Value* const selectors = one.read(3, u32);
  Value* result = at.getInt32(0);
  for (unsigned place = 0; place < 4; ++place) {
    Value* const selector = at.CreateLShr(selectors, 4 * place);
    Value* byte =
        at.CreateTrunc(shifted(at, operation::LShr, bytes, at.CreateShl(at.CreateAnd(selector, 7), 3)), at.getInt8Ty());
    byte = at.CreateSelect(at.CreateIsNotNull(at.CreateAnd(selector, 8)), at.CreateAShr(byte, 7), byte);
    result = at.CreateOr(at.CreateShl(at.CreateZExt(byte, at.getInt32Ty()), 8 * place), result);
  }
  one.write(result);
}

Value* low_bits(builder& at, data_type type, Value* count) {
  return at.CreateNot(shifted(at, operation::Shl, llvm::Constant::getAllOnesValue(type.in(at)), count));
}

void extract_field(emitter& one) {
  builder& at = one.at;
  const data_type type = one.take_integer_type();
  Value* const word = one.read(1, type);
  Value* const first = at.CreateAnd(one.read(2, u32), 0xff);
  Value* const length = at.CreateAnd(one.read(3, u32), 0xff);
  Value* const mask = low_bits(at, type, length);
  Value* field = at.CreateAnd(shifted(at, type.is_signed() ? operation::AShr : operation::LShr, word, first), mask);
  if (type.is_signed()) {
    Value* const sign = at.CreateXor(mask, at.CreateLShr(mask, 1));
    field = at.CreateSub(at.CreateXor(field, sign), sign);
  }
  one.write(field);
}

void insert_field(emitter& one) {
  builder& at = one.at;
  const data_type type = one.take_integer_type();
  Value* const first = at.CreateAnd(one.read(3, u32), 0xff);
  Value* const mask = shifted(at, operation::Shl, low_bits(at, type, at.CreateAnd(one.read(4, u32), 0xff)), first);
  Value* const field = at.CreateAnd(shifted(at, operation::Shl, one.read(1, type), first), mask);
  one.write(at.CreateOr(at.CreateAnd(one.read(2, type), at.CreateNot(mask)), field));
}

void make_mask(emitter& one) {
  const llvm::StringRef mode = one.take_any({"clamp", "wrap"});
  require(one.take("b32"));
  Value* const first = clamped_or_wrapped(one.at, one.read(1, u32), mode);
  Value* const length = clamped_or_wrapped(one.at, one.read(2, u32), mode);
  one.write(shifted(one.at, operation::Shl, low_bits(one.at, u32, length), first));
}

Value* leading_zeros(builder& at, Value* word) {
  return at.CreateZExtOrTrunc(at.CreateBinaryIntrinsic(intrinsic::ctlz, word, at.getFalse()), at.getInt32Ty());
}

/// The highest bit that differs from the sign, or all ones.
void find_bit(emitter& one) {
  builder& at = one.at;
  const data_type type = one.take_integer_type();
  Value* word = one.read(1, type);
  if (type.is_signed()) word = at.CreateXor(word, at.CreateAShr(word, type.bits - 1));
  Value* const zeros = leading_zeros(at, word);
  Value* const found = one.take("shiftamt") ? zeros : at.CreateSub(at.getInt32(type.bits - 1), zeros);
  one.write(at.CreateSelect(at.CreateIsNull(word), at.getInt32(~0U), found));
}

template <intrinsic::ID Function>
void on_bits(emitter& one) {
  one.write(one.at.CreateUnaryIntrinsic(Function, one.read(1, one.take_integer_type())));
}

llvm::CmpInst::Predicate take_comparison(emitter& one, data_type type) {
  using enum llvm::CmpInst::Predicate;
  using table = std::initializer_list<std::pair<llvm::StringRef, llvm::CmpInst::Predicate>>;
  const table on_floats{{"eq", FCMP_OEQ},  {"ne", FCMP_ONE},  {"lt", FCMP_OLT},  {"le", FCMP_OLE},  {"gt", FCMP_OGT},
                        {"ge", FCMP_OGE},  {"equ", FCMP_UEQ}, {"neu", FCMP_UNE}, {"ltu", FCMP_ULT}, {"leu", FCMP_ULE},
                        {"gtu", FCMP_UGT}, {"geu", FCMP_UGE}, {"num", FCMP_ORD}, {"nan", FCMP_UNO}};
  const table on_signed{{"eq", ICMP_EQ},  {"ne", ICMP_NE},  {"lt", ICMP_SLT},
                        {"le", ICMP_SLE}, {"gt", ICMP_SGT}, {"ge", ICMP_SGE}};
  const table on_unsigned{{"eq", ICMP_EQ},  {"ne", ICMP_NE},  {"lt", ICMP_ULT}, {"le", ICMP_ULE}, {"gt", ICMP_UGT},
                          {"ge", ICMP_UGE}, {"lo", ICMP_ULT}, {"ls", ICMP_ULE}, {"hi", ICMP_UGT}, {"hs", ICMP_UGE}};
  for (const auto& [name, comparison] : type.is_float() ? on_floats : type.is_signed() ? on_signed : on_unsigned) {
    if (one.take(name)) return comparison;
  }
  throw unsupported{};
}

void set_predicate(emitter& one) {
  builder& at = one.at;
  const data_type type = one.take_type();
  Value* const a = one.read(1, type);
  Value* const holds = at.CreateCmp(take_comparison(one, type), a, one.read(2, type));
  const llvm::StringRef joiner = one.take_any({"and", "or", "xor"});
  Value* const other = joiner.empty() ? at.getFalse() : one.read(3, predicate);
  const operation join = joiner == "and" ? operation::And : joiner == "xor" ? operation::Xor : operation::Or;
  const operand& results = one.operand_at(0);
  const bool is_pair = results.is == operand::kind::pair;
  one.write(is_pair ? results.parts.front() : results, at.CreateBinOp(join, holds, other));
  if (is_pair) one.write(results.parts.back(), at.CreateBinOp(join, at.CreateNot(holds), other));
}

void select(emitter& one) {
  const data_type type = one.take_type();
  Value* const a = one.read(1, type);
  Value* const b = one.read(2, type);
  one.write(one.at.CreateSelect(one.read(3, predicate), a, b));
}

Value* rounded_to_integer(emitter& one, Value* real) {
  for (const auto& [name, function] : {std::pair{"rni", intrinsic::rint},
                                       {"rzi", intrinsic::trunc},
                                       {"rmi", intrinsic::floor},
                                       {"rpi", intrinsic::ceil}}) {
    if (one.take(name)) return one.at.CreateUnaryIntrinsic(function, real);
  }
  return real;
}

void convert(emitter& one) {
  builder& at = one.at;
  const data_type to = take_rounded_type(one);
  const data_type from = one.take_type();
  Value* value = one.read(1, from);
  if (!from.is_float()) {
    const auto to_float = from.is_signed() ? llvm::Instruction::SIToFP : llvm::Instruction::UIToFP;
    value = to.is_float() ? at.CreateCast(to_float, value, to.in(at))
                          : at.CreateIntCast(value, to.in(at), from.is_signed());
  } else if (value = rounded_to_integer(one, value); to.is_float()) {
    value = at.CreateFPCast(value, to.in(at));
  } else {
    one.take("sat");  // It saturates in any case.
    value = at.CreateIntrinsic(to.in(at), to.is_signed() ? intrinsic::fptosi_sat : intrinsic::fptoui_sat, {value});
  }
  one.write(value, to.is_signed());
}

}  // namespace

instruction_table arithmetic_instructions() {
  return {{"abs", absolute},
          {"add", add_or_subtract<operation::Add, operation::FAdd>},
          {"and", logic<operation::And>},
          {"bfe", extract_field},
          {"bfi", insert_field},
          {"bfind", find_bit},
          {"bmsk", make_mask},
          {"brev", on_bits<intrinsic::bitreverse>},
          {"clz", [](emitter& one) { one.write(leading_zeros(one.at, one.read(1, one.take_integer_type()))); }},
          {"cvt", convert},
          {"div", divide<operation::SDiv, operation::UDiv>},
          {"fma", multiply_and_add},
          {"lop3", look_up},
          {"mad", multiply_and_add},
          {"max", extreme<intrinsic::smax, intrinsic::umax, intrinsic::maxnum>},
          {"min", extreme<intrinsic::smin, intrinsic::umin, intrinsic::minnum>},
          {"mov", [](emitter& one) { one.write(one.read(1, one.take_type())); }},
          {"mul", multiply},
          {"neg", negate},
          {"not", [](emitter& one) { one.write(one.at.CreateNot(one.read(1, one.take_integer_type()))); }},
          {"or", logic<operation::Or>},
          {"popc", on_bits<intrinsic::ctpop>},
          {"prmt", permute},
          {"rem", divide<operation::SRem, operation::URem>},
          {"selp", select},
          {"setp", set_predicate},
          {"shf", funnel_shift},
          {"shl", shift},
          {"shr", shift},
          {"sub", add_or_subtract<operation::Sub, operation::FSub>},
          {"xor", logic<operation::Xor>}};
}

}  // namespace lanewise::frontend::ptx
