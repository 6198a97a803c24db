#include <llvm/IR/DebugInfoMetadata.h>

#include "steps.hpp"

namespace lanewise::frontend {

void add_debug_copies(llvm::Function& function) {
  llvm::DenseMap<llvm::DebugVariable, llvm::AllocaInst*> copies;
  for (llvm::Instruction* const place : all(function)) {
    for (llvm::DbgVariableRecord& record :
         llvm::make_early_inc_range(llvm::filterDbgVars(place->getDbgRecordRange()))) {
      if (!record.isDbgValue() || record.hasArgList() || record.getExpression()->isComplex()) continue;
      if (!record.isKillLocation()) {
        llvm::Value* const value = record.getValue();
        llvm::AllocaInst*& copy = copies[llvm::DebugVariable(&record)];
        if (copy == nullptr) {
          copy = builder(&*function.getEntryBlock().begin()).CreateAlloca(value->getType());
          llvm::DbgVariableRecord::createDVRDeclare(copy, record.getVariable(), record.getExpression(),
                                                    record.getDebugLoc())
              ->insertBefore(&record);
        }
        const llvm::DataLayout& layout = function.getDataLayout();
        if (layout.getTypeStoreSize(value->getType()) <= *copy->getAllocationSize(layout))
          new llvm::StoreInst(value, copy, false, copy->getAlign(), place->getIterator());
      }
      record.eraseFromParent();
    }
  }
}

}  // namespace lanewise::frontend
