// PTX's logic, shifts and fields of bits.

#include "ptx_emitter.hpp"

namespace lanewise::frontend::ptx {
namespace {

using llvm::Value;
using operation = llvm::Instruction::BinaryOps;
namespace intrinsic = llvm::Intrinsic;

Value* constant(const Value* like, std::uint64_t number) { return llvm::ConstantInt::get(like->getType(), number); }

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

void funnel_shift(emitter& one) {
  builder& at = one.at;
  const llvm::StringRef direction = one.take_any({"l", "r"});
  require(one.take("b32") && !direction.empty());
  Value* const both = joined_words(one);
  Value* const count = clamped_or_wrapped(at, one.read(3, u32), one.take_any({"clamp", "wrap"}));
  Value* const right = direction == "r" ? count : at.CreateSub(at.getInt32(32), count);
  one.write(at.CreateTrunc(shifted(at, operation::LShr, both, right), at.getInt32Ty()));
}

/// A mode stands for four sets of selectors, of which the lowest two bits choose one.
Value* take_selectors(emitter& one) {
  builder& at = one.at;
  for (const auto& [mode, sets] : {std::pair{"f4e", 0x6543'5432'4321'3210UL},
                                   {"b4e", 0x0123'7012'6701'5670UL},
                                   {"rc8", 0x3333'2222'1111'0000UL},
                                   {"ecl", 0x3333'3222'3211'3210UL},
                                   {"ecr", 0x3210'2210'1110'0000UL},
                                   {"rc16", 0x3232'1010'3232'1010UL}}) {
    if (!one.take(mode)) continue;
    Value* const count = at.CreateShl(at.CreateAnd(one.read(3, u32), 3), 4);
    return at.CreateTrunc(shifted(at, operation::LShr, at.getInt64(sets), count), at.getInt32Ty());
  }
  return one.read(3, u32);
}

/// Each nibble chooses one of eight bytes, and its top bit spreads that byte's sign.
void permute(emitter& one) {
  builder& at = one.at;
  require(one.take("b32"));
  Value* const bytes = joined_words(one);
  Value* const selectors = take_selectors(one);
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

Value* sign_extended(builder& at, Value* field, Value* mask) {
  Value* const sign = at.CreateXor(mask, at.CreateLShr(mask, 1));
  return at.CreateSub(at.CreateXor(field, sign), sign);
}

void extract_field(emitter& one) {
  builder& at = one.at;
  const data_type type = one.take_integer_type();
  Value* const word = one.read(1, type);
  Value* const first = at.CreateAnd(one.read(2, u32), 0xff);
  Value* const length = at.CreateAnd(one.read(3, u32), 0xff);
  Value* const mask = low_bits(at, type, length);
  Value* const field =
      at.CreateAnd(shifted(at, type.is_signed() ? operation::AShr : operation::LShr, word, first), mask);
  one.write(type.is_signed() ? sign_extended(at, field, mask) : field);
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

/// Extends the lowest bits, or the sign of the highest of them.
void extend(emitter& one) {
  builder& at = one.at;
  const data_type type = one.take_integer_type();
  Value* const length = clamped_or_wrapped(at, one.read(2, u32), one.take_any({"clamp", "wrap"}));
  Value* const mask = low_bits(at, type, length);
  Value* const field = at.CreateAnd(one.read(1, type), mask);
  one.write(type.is_signed() ? sign_extended(at, field, mask) : field);
}

void find_nth_bit(emitter& one) {
  require(one.take("b32"));
  one.write(call(one.at, "__lanewise_ptx_find_nth_bit", {one.read(1, u32), one.read(2, u32), one.read(3, u32)},
                 one.at.getInt32Ty()));
}

}  // namespace

instruction_table bit_instructions() {
  return {{"and", logic<operation::And>},
          {"bfe", extract_field},
          {"bfi", insert_field},
          {"bfind", find_bit},
          {"bmsk", make_mask},
          {"brev", on_bits<intrinsic::bitreverse>},
          {"clz", [](emitter& one) { one.write(leading_zeros(one.at, one.read(1, one.take_integer_type()))); }},
          {"cnot", [](emitter& one) { one.write(one.at.CreateIsNull(one.read(1, one.take_integer_type()))); }},
          {"fns", find_nth_bit},
          {"lop3", look_up},
          {"not", [](emitter& one) { one.write(one.at.CreateNot(one.read(1, one.take_integer_type()))); }},
          {"or", logic<operation::Or>},
          {"popc", on_bits<intrinsic::ctpop>},
          {"prmt", permute},
          {"shf", funnel_shift},
          {"shl", shift},
          {"shr", shift},
          {"szext", extend},
          {"xor", logic<operation::Xor>}};
}

}  // namespace lanewise::frontend::ptx
