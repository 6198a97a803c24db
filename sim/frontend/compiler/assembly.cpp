#include <llvm/IR/InlineAsm.h>

#include "steps.hpp"

namespace lanewise::frontend {

void lower_empty_assembly(llvm::CallInst& statement) {
  builder at(&statement);
  llvm::Type* const type = statement.getType();
  llvm::Value* result = type->isVoidTy() ? nullptr : llvm::Constant::getNullValue(type);
  unsigned argument = 0;
  for (const auto& operand : cast<llvm::InlineAsm>(statement.getCalledOperand())->ParseConstraints()) {
    if (!operand.hasArg()) continue;
    llvm::Value* const input = statement.getArgOperand(argument++);
    unsigned output = 0;
    if (llvm::StringRef(operand.Codes.front()).getAsInteger(10, output)) continue;
    result = type->isStructTy() ? at.CreateInsertValue(result, input, output) : input;
  }
  replace(statement, result);
}

void lower_exits(llvm::Function& function) {
  for (llvm::CallInst* const mark : all<llvm::CallInst>(function)) {
    if (callee_name(*mark) != exit_mark) continue;
    if (!function.hasFnAttribute(kernel_attribute)) {
      reject(*mark, "exit", "it in a function that is recursive, called through a pointer or in another source");
      continue;
    }
    llvm::Instruction* const end = llvm::SplitBlockAndInsertIfThen(builder(mark).getTrue(), mark, true);
    builder(end).CreateRetVoid();
    end->eraseFromParent();
    mark->eraseFromParent();
  }
}

void lower_assembly(llvm::Function& function) {
  const bool is_ptx = llvm::StringRef(function.getParent()->getTargetTriple()).starts_with("nvptx");
  for (llvm::CallInst* const statement : all<llvm::CallInst>(function)) {
    if (!statement->isInlineAsm()) continue;
    const llvm::StringRef text = cast<llvm::InlineAsm>(statement->getCalledOperand())->getAsmString();
    if (text.trim().empty()) {
      lower_empty_assembly(*statement);
    } else if (is_ptx) {
      lower_ptx(*statement);
    } else {
      lower_amd_assembly(*statement);
    }
  }
}

}  // namespace lanewise::frontend
