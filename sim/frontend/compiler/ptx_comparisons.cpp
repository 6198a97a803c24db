// PTX's comparisons, selections and moves, which take every type.

#include "ptx_emitter.hpp"

namespace lanewise::frontend::ptx {
namespace {

using llvm::Value;
using operation = llvm::Instruction::BinaryOps;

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

/// Of operands 1 and 2: one answer for each number that they hold.
std::vector<Value*> compare(emitter& one, data_type type) {
  const llvm::CmpInst::Predicate comparison = take_comparison(one, type);
  if (!type.is_float()) {
    require(type.count == 1);
    Value* const a = one.read(1, type);
    return {one.at.CreateCmp(comparison, a, one.read(2, type))};
  }
  const bool flushes = one.take("ftz");
  std::vector<Value*> answers = read_as_doubles(one, 1, type, flushes);
  const std::vector<Value*> others = read_as_doubles(one, 2, type, flushes);
  for (const auto& [answer, other] : llvm::zip(answers, others)) answer = one.at.CreateCmp(comparison, answer, other);
  return answers;
}

void join_with_predicate(emitter& one, std::vector<Value*>& answers) {
  const llvm::StringRef joiner = one.take_any({"and", "or", "xor"});
  if (joiner.empty()) return;
  const operation join = joiner == "and" ? operation::And : joiner == "xor" ? operation::Xor : operation::Or;
  for (Value*& answer : answers) answer = one.at.CreateBinOp(join, answer, one.read(3, predicate));
}

/// A second result is the answer for the upper halves, or else the opposite of the first.
void set_predicate(emitter& one) {
  std::vector<Value*> answers = compare(one, one.take_any_type());
  if (answers.size() == 1) answers.push_back(one.at.CreateNot(answers.front()));
  join_with_predicate(one, answers);
  one.write_pair(answers.front(), answers.back());
}

/// True is all ones in an integer, and 1 in a float.
void set_register(emitter& one) {
  builder& at = one.at;
  const data_type to = one.take_any_type();
  const data_type from = one.take_any_type();
  require(to.bits / from.count >= 16 && (!to.is_float() || to.count == from.count));
  std::vector<Value*> answers = compare(one, from);
  join_with_predicate(one, answers);
  const unsigned bits = to.bits / from.count;
  const std::uint64_t one_as_float = to.format == number_format::f16 ? 0x3c00 : 0x3f800000U >> (bits == 16 ? 16 : 0);
  require(bits <= 32);
  for (Value*& answer : answers) {
    answer = at.CreateSExt(answer, at.getIntNTy(bits));
    if (to.is_float()) answer = at.CreateAnd(answer, one_as_float);
  }
  one.write(packed(at, answers));
}

void select(emitter& one) {
  const data_type type = one.take_type();
  Value* const a = one.read(1, type);
  Value* const b = one.read(2, type);
  one.write(one.at.CreateSelect(one.read(3, predicate), a, b));
}

void select_by_sign(emitter& one) {
  builder& at = one.at;
  const data_type type = one.take_type();
  const data_type chooser = one.take_type();
  Value* const is_first = chooser.is_float()
                              ? at.CreateFCmpOGE(read_as_doubles(one, 3, chooser, one.take("ftz")).front(),
                                                 llvm::ConstantFP::get(at.getDoubleTy(), 0))
                              : at.CreateIsNotNeg(one.read(3, chooser));
  Value* const a = one.read(1, type);
  one.write(at.CreateSelect(is_first, a, one.read(2, type)));
}

}  // namespace

instruction_table comparison_instructions() {
  return {{"mov", [](emitter& one) { one.write(one.read(1, one.take_any_type())); }},
          {"selp", select},
          {"set", set_register},
          {"setp", set_predicate},
          {"slct", select_by_sign}};
}

}  // namespace lanewise::frontend::ptx
