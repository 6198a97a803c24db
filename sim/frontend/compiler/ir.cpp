#include "ir.hpp"

#include <llvm/IR/MDBuilder.h>

#include "frontend/access_code.hpp"

namespace lanewise::frontend {

std::vector<llvm::Function*> definitions(llvm::Module& module) {
  std::vector<llvm::Function*> found;
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) found.push_back(&function);
  }
  return found;
}

llvm::StringRef callee_name(const llvm::Instruction& instruction) {
  const auto* const made = dyn_cast<llvm::CallBase>(&instruction);
  return made != nullptr && made->getCalledFunction() != nullptr ? made->getCalledFunction()->getName() : "";
}

bool calls_device_function(const llvm::Instruction& instruction) {
  const auto* const made = dyn_cast<llvm::CallInst>(&instruction);
  return made != nullptr && (made->isIndirectCall() || callee_name(instruction).ends_with(".device"));
}

llvm::CallInst* call(builder& at, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments, llvm::Type* result) {
  std::vector<llvm::Value*> values;
  std::vector<llvm::Type*> types;
  for (llvm::Value* const argument : arguments) {
    values.push_back(argument->getType()->isPointerTy() ? at.CreatePointerCast(argument, at.getPtrTy()) : argument);
    types.push_back(values.back()->getType());
  }
  llvm::Function& caller = *at.GetInsertBlock()->getParent();
  auto* const type = llvm::FunctionType::get(result != nullptr ? result : at.getVoidTy(), types, false);
  llvm::CallInst* const made = at.CreateCall(caller.getParent()->getOrInsertFunction(name, type), values);
  made->setDoesNotThrow();
  made->setCannotMerge();  // A report finds its source line from the return address.
  if (llvm::DISubprogram* const scope = caller.getSubprogram(); scope != nullptr && !made->getDebugLoc())
    made->setDebugLoc(llvm::DILocation::get(at.getContext(), 0, 0, scope));
  return made;
}

llvm::AllocaInst* make_local(builder& at, llvm::Type* type) {
  return builder(&at.GetInsertBlock()->getParent()->getEntryBlock().front()).CreateAlloca(type);
}

void enter_unlikely(builder& at, llvm::Value* condition) {
  const llvm::DebugLoc line = at.getCurrentDebugLocation();
  llvm::BasicBlock* const head = at.GetInsertBlock();
  at.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(condition, at.GetInsertPoint(), false,
                                                    llvm::MDBuilder(at.getContext()).createUnlikelyBranchWeights()));
  at.SetCurrentDebugLocation(line);
  head->getTerminator()->setMetadata(added_by_front_end, llvm::MDNode::get(at.getContext(), {}));
}

bool follows_straight(const llvm::BasicBlock& block) {
  if (block.getSinglePredecessor() == block.getPrevNode() && !block.isEntryBlock() &&
      block.getPrevNode()->getSingleSuccessor() != nullptr)
    return true;
  return llvm::any_of(llvm::predecessors(&block), [](const llvm::BasicBlock* from) {
    return from->getTerminator()->hasMetadata(added_by_front_end);
  });
}

llvm::Value* object_of(llvm::Value* address) {
  llvm::Value* const nearest = llvm::getUnderlyingObject(address, 0);
  if (!isa<llvm::PHINode, llvm::SelectInst>(nearest)) return nearest;
  llvm::SmallVector<const llvm::Value*> objects;
  llvm::getUnderlyingObjects(nearest, objects, nullptr, 0);
  const bool is_known = objects.size() == 1 && isa<llvm::AllocaInst, llvm::Argument, llvm::GlobalValue>(objects[0]);
  return is_known ? const_cast<llvm::Value*>(objects[0]) : nearest;
}

void replace(llvm::Instruction& old, llvm::Value* value) {
  if (!old.getType()->isVoidTy()) old.replaceAllUsesWith(value);
  old.eraseFromParent();
}

void reject(builder& at, llvm::StringRef what, llvm::StringRef feature) {
  call(at, "__lanewise_reject", {at.CreateGlobalString(what), at.CreateGlobalString(feature)});
}

void reject(llvm::Instruction& operation, llvm::StringRef what, llvm::StringRef feature) {
  builder at(&operation);
  reject(at, what, feature);
  replace(operation, operation.getType()->isVoidTy() ? nullptr : llvm::Constant::getNullValue(operation.getType()));
}

llvm::Constant* runtime_variable(builder& at, llvm::StringRef name, llvm::Type* type) {
  return at.GetInsertBlock()->getModule()->getOrInsertGlobal(name, type);
}

llvm::SmallVector<memory_operand, 2> memory_operands(llvm::Instruction& instruction) {
  const auto size_of = [&](const llvm::Value* value) {
    return llvm::ConstantInt::get(llvm::Type::getInt64Ty(instruction.getContext()),
                                  instruction.getDataLayout().getTypeStoreSize(value->getType()));
  };
  if (auto* const load = dyn_cast<llvm::LoadInst>(&instruction))
    return {{load->getPointerOperand(), size_of(load), load->getAlign().value(), false, load->isVolatile(),
             load->isAtomic()}};
  if (auto* const store = dyn_cast<llvm::StoreInst>(&instruction))
    return {{store->getPointerOperand(), size_of(store->getValueOperand()), store->getAlign().value(), true,
             store->isVolatile(), store->isAtomic()}};
  if (auto* const update = dyn_cast<llvm::AtomicRMWInst>(&instruction))
    return {{.address = update->getPointerOperand(), .size = size_of(update), .writes = true, .is_atomic = true}};
  if (auto* const swap = dyn_cast<llvm::AtomicCmpXchgInst>(&instruction))
    return {{.address = swap->getPointerOperand(),
             .size = size_of(swap->getNewValOperand()),
             .writes = true,
             .is_atomic = true}};

  llvm::SmallVector<memory_operand, 2> sides;
  if (auto* const copy = dyn_cast<llvm::MemTransferInst>(&instruction))
    sides.push_back({.address = copy->getRawSource(),
                     .size = copy->getLength(),
                     .alignment = copy->getSourceAlign().valueOrOne().value(),
                     .is_bulk = true});
  if (auto* const fill = dyn_cast<llvm::MemIntrinsic>(&instruction))
    sides.push_back({.address = fill->getRawDest(),
                     .size = fill->getLength(),
                     .alignment = fill->getDestAlign().valueOrOne().value(),
                     .writes = true,
                     .is_bulk = true});
  return sides;
}

std::uint32_t encode(const memory_operand& operand) {
  // clang also claims what it knows of a variable's place. No instruction of a GPU needs more than its size, or 16.
  std::uint64_t alignment = std::min<std::uint64_t>(operand.alignment, 16);
  if (const auto* const size = dyn_cast<llvm::ConstantInt>(operand.size); size != nullptr && !size->isZero())
    alignment = llvm::MinAlign(alignment, size->getZExtValue());
  return (operand.writes ? access_code::writes : 0) | (operand.is_volatile ? access_code::is_volatile : 0) |
         (operand.is_atomic ? access_code::is_atomic : 0) | (operand.is_bulk ? access_code::is_bulk : 0) |
         static_cast<std::uint32_t>(alignment) << access_code::alignment_shift;
}

}  // namespace lanewise::frontend
