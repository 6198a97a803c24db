#include "steps.hpp"

namespace lanewise::frontend {
namespace {

/// An array on the stack may be given to hipHostRegister.
bool stays_private(const llvm::Value* object) {
  const auto* const local = dyn_cast<llvm::AllocaInst>(object);
  return local != nullptr && !local->getAllocatedType()->isArrayTy();
}

bool starts_thread(const llvm::Instruction& instruction) {
  const auto* const made = dyn_cast<llvm::CallBase>(&instruction);
  if (made == nullptr) return false;
  const llvm::StringRef name = made->getCalledOperand()->getName();
  return name == "pthread_create" || name == "thrd_create" || name.starts_with("_ZNSt6thread15_M_start_thread");
}

}  // namespace

void check_variable_uses(llvm::Function& function, const std::set<const llvm::Value*>& variables) {
  for (llvm::Instruction* const access : all(function)) {
    for (const memory_operand& operand : memory_operands(*access)) {
      if (!variables.contains(object_of(operand.address))) continue;
      builder at(access);
      call(at, "lanewise_host_uses_variable", {operand.address, operand.size, at.getInt32(encode(operand))});
    }
  }
}

void instrument_host_accesses(llvm::Function& function) {
  for (llvm::Instruction* const access : all(function)) {
    if (starts_thread(*access)) {
      builder at(access);
      call(at, "lanewise_host_starts_thread", {});
    }
    for (const memory_operand& operand : memory_operands(*access)) {
      const llvm::Value* const object = object_of(operand.address);
      const auto* const variable = dyn_cast<llvm::GlobalVariable>(object);
      // Any atomic or volatile word may be a flag that a stream's callback sets.
      const bool signals = operand.is_atomic || operand.is_volatile;
      if (!signals &&
          (variable != nullptr ? variable->isConstant() || variable->isThreadLocal() : stays_private(object)))
        continue;
      builder at(access);
      llvm::Value* const size = at.CreateZExt(operand.size, at.getInt64Ty());
      if (!signals) {
        const auto bound = [&](llvm::StringRef name) {
          return at.CreateLoad(at.getInt64Ty(), runtime_variable(at, name, at.getInt64Ty()));
        };
        llvm::Value* const begin = at.CreatePtrToInt(operand.address, at.getInt64Ty());
        enter_unlikely(at, at.CreateICmpUGT(at.CreateAdd(begin, size), bound("lanewise_watched_begin")));
        enter_unlikely(at, at.CreateICmpULT(begin, bound("lanewise_watched_end")));
      }
      call(at, "lanewise_host_access", {operand.address, size, at.getInt32(encode(operand))});
    }
  }
}

}  // namespace lanewise::frontend
