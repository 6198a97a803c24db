// One `asm` statement of PTX: its operands, registers, predicates and branches.

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>

#include "ptx_emitter.hpp"
#include "steps.hpp"

namespace lanewise::frontend {
namespace ptx {
namespace {

void emit_from_table(emitter& one) {
  static const instruction_table on_floats = float_instructions();
  static const instruction_table others = [] {
    instruction_table all;
    for (const auto table : {integer_instructions, bit_instructions, comparison_instructions, memory_instructions,
                             asynchronous_instructions, thread_instructions, matrix_instructions})
      all.merge(table());
    return all;
  }();
  const instruction_table& table = one.has_float_type() && on_floats.contains(one.name()) ? on_floats : others;
  const auto entry = table.find(one.name());
  if (entry == table.end() && one.name().ends_with("mma")) throw unsupported{"this form of matrix instruction"};
  require(entry != table.end());
  entry->second(one);
}

std::optional<llvm::StringRef> constant_string(llvm::Value* value) {
  const auto* const array = value != nullptr ? dyn_cast<llvm::GlobalVariable>(value->stripPointerCasts()) : nullptr;
  if (array == nullptr || !array->isConstant() || !array->hasInitializer()) return std::nullopt;
  if (array->getInitializer()->isNullValue()) return "";
  const auto* const letters = dyn_cast<llvm::ConstantDataArray>(array->getInitializer());
  return letters != nullptr && letters->isCString() ? std::optional(letters->getAsCString()) : std::nullopt;
}

class statement_lowering {
 public:
  explicit statement_lowering(llvm::CallInst& statement) : statement_(&statement), at_(&statement) {}

  void run() {
    program code;
    try {
      bind_operands();
      code = parse(pasted_text(), variables_.arguments.size());
    } catch (const syntax_error& error) {
      reject(*statement_, "inline assembly", std::string("this PTX: ") + error.what());
      return;
    }
    for (const std::string& name : code.register_types) {
      const std::optional<data_type> type = data_type::named(name);
      variables_.locals.push_back({type ? make_storage(at_.getIntNTy(type->bits)) : nullptr});
    }
    for (const instruction& each : code.instructions) {
      if (each.opcode.empty()) {
        labels_[each.label] = start_block();
        // A loop may come back here with another address in it.
        for (variable& argument : variables_.arguments) argument.input = nullptr;
      } else {
        emit(each);
      }
    }
    for (const auto& [jump, label] : jumps_) resolve(*jump, label);
    replace(*statement_, outputs());
  }

 private:
  llvm::AllocaInst* make_storage(llvm::Type* type) {
    llvm::AllocaInst* const storage = make_local(at_, type);
    at_.CreateStore(llvm::Constant::getNullValue(type), storage);
    return storage;
  }

  [[nodiscard]] llvm::ArrayRef<llvm::Type*> output_types() const {
    if (result_->isVoidTy()) return {};
    return result_->isStructTy() ? result_->subtypes() : llvm::ArrayRef(result_);
  }

  variable make_variable(llvm::Type* type) {
    if (!type->isSingleValueType()) throw syntax_error("an operand is no number");
    const llvm::TypeSize bits = statement_->getDataLayout().getTypeSizeInBits(type);
    return {make_storage(at_.getIntNTy(static_cast<unsigned>(bits)))};
  }

  void bind_operands() {
    for (llvm::Type* const type : output_types()) variables_.arguments.push_back(make_variable(type));
    unsigned next = 0;
    for (const auto& constraint : cast<llvm::InlineAsm>(statement_->getCalledOperand())->ParseConstraints()) {
      if (constraint.isIndirect) throw syntax_error("an operand is not in a register");
      if (!constraint.hasArg()) continue;
      llvm::Value* const input = statement_->getArgOperand(next++);
      unsigned output = 0;
      const bool is_tied = !llvm::StringRef(constraint.Codes.front()).getAsInteger(10, output);
      const variable bound =
          is_tied ? variables_.arguments.at(output) : variable{make_variable(input->getType()).storage, input};
      at_.CreateStore(at_.CreateZExtOrTrunc(to_integer(at_, input), bound.storage->getAllocatedType()), bound.storage);
      variables_.arguments.push_back(bound);
    }
  }

  /// An operand that continues a word is a piece of it, such as a modifier.
  [[nodiscard]] std::string pasted_text() const {
    std::string text;
    llvm::StringRef rest = cast<llvm::InlineAsm>(statement_->getCalledOperand())->getAsmString();
    while (!rest.empty()) {
      llvm::StringRef after = rest.drop_front();
      std::size_t index = 0;
      const bool continues_word = rest[0] == '$' && !text.empty() && (llvm::isAlnum(text.back()) || text.back() == '.');
      const bool is_operand = continues_word && !after.consumeInteger(10, index) && index < variables_.arguments.size();
      const auto piece = is_operand ? constant_string(variables_.arguments[index].input) : std::nullopt;
      text += piece.value_or(rest.take_front());
      rest = piece ? after : rest.drop_front();
    }
    return text;
  }

  /// Code goes on in a new basic block.
  llvm::BasicBlock* start_block() {
    llvm::BasicBlock* const block = statement_->getParent()->splitBasicBlock(statement_);
    at_.SetInsertPoint(statement_);
    return block;
  }

  void emit(const instruction& source) {
    emitter one(at_, source, variables_);
    // Holds the place of a refusal, which must come before whatever part of the instruction is made.
    auto* const first = cast<llvm::Instruction>(at_.CreateFreeze(at_.getFalse()));
    try {
      if (source.guard) {
        at_.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(one.read(*source.guard, predicate), statement_, false));
        at_.SetCurrentDebugLocation(statement_->getDebugLoc());
        first->moveBefore(&*at_.GetInsertPoint());
      }
      one.name() == "bra" ? jump(one) : emit_from_table(one);
      one.finish();
    } catch (const unsupported& lacking) {
      builder before(first);
      reject(before, source.opcode, lacking.feature);
    }
    first->eraseFromParent();
    at_.SetInsertPoint(statement_);
  }

  void jump(emitter& one) {
    one.take("uni");
    const operand& target = one.operand_at(0);
    require(target.is == operand::kind::name);
    llvm::BasicBlock* const from = at_.GetInsertBlock();
    from->splitBasicBlock(at_.GetInsertPoint());
    jumps_.emplace_back(from->getTerminator(), target.name);
  }

  void resolve(llvm::Instruction& jump, const std::string& label) {
    if (const auto target = labels_.find(label); target != labels_.end()) {
      jump.setSuccessor(0, target->second);
    } else {
      builder before(&jump);
      reject(before, "bra", "a jump out of an asm statement, to " + label);
    }
  }

  llvm::Value* outputs() {
    llvm::Value* result = result_->isStructTy() ? llvm::PoisonValue::get(result_) : nullptr;
    for (const auto& [index, type] : llvm::enumerate(output_types())) {
      llvm::AllocaInst* const storage = variables_.arguments[index].storage;
      llvm::Value* const value = at_.CreateBitOrPointerCast(at_.CreateLoad(storage->getAllocatedType(), storage), type);
      result = result_->isStructTy() ? at_.CreateInsertValue(result, value, static_cast<unsigned>(index)) : value;
    }
    return result;
  }

  llvm::CallInst* statement_;
  llvm::Type* result_ = statement_->getType();
  builder at_;
  variables variables_;
  std::map<std::string, llvm::BasicBlock*> labels_;
  std::vector<std::pair<llvm::Instruction*, std::string>> jumps_;
};

}  // namespace
}  // namespace ptx

void lower_ptx(llvm::CallInst& statement) { ptx::statement_lowering(statement).run(); }

}  // namespace lanewise::frontend
