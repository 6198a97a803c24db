#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>

#include "steps.hpp"

namespace lanewise::frontend {
namespace {

/// Assembly with no instruction in it only hides values from the optimiser: each output is the input that is tied to
/// it.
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

/// Of AMD's assembly only the waits are known. Each access is complete before the next, so they have nothing to do, but
/// to make the barrier that follows them order memory.
void lower_amd_assembly(llvm::CallInst& statement, llvm::StringRef text) {
  bool waits = false;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    const llvm::StringRef mnemonic = line.ltrim().take_until(llvm::isSpace);
    waits = waits || mnemonic.starts_with("s_wait");
    if (mnemonic.empty() || mnemonic.starts_with(";") || mnemonic.starts_with("//") || mnemonic.starts_with("s_wait") ||
        mnemonic == "s_nop")
      continue;
    reject(statement, mnemonic, "inline assembly");
    return;
  }
  builder at(&statement);
  if (waits) call(at, "llvm.amdgcn.s.waitcnt", {at.getInt32(0)});
  lower_empty_assembly(statement);
}

}  // namespace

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
      lower_amd_assembly(*statement, text);
    }
  }
}

}  // namespace lanewise::frontend
