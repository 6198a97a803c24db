#include "steps.hpp"

namespace lanewise::frontend {
namespace {

void redirect(llvm::Module& module, llvm::StringRef from, llvm::StringRef to) {
  llvm::Function* const old = module.getFunction(from);
  if (old == nullptr || !old->isDeclaration()) return;
  old->replaceAllUsesWith(module.getOrInsertFunction(to, old->getFunctionType()).getCallee());
  old->eraseFromParent();
}

}  // namespace

void use_device_heap(llvm::Module& device) {
  for (const char* const name : {"malloc", "_Znwm", "_Znam"}) redirect(device, name, "lanewise_device_malloc");
  for (const char* const name : {"free", "_ZdlPv", "_ZdaPv", "_ZdlPvm", "_ZdaPvm"})
    redirect(device, name, "lanewise_device_free");
}

void relax_gpu_requirement(llvm::Module& host, const llvm::Module& device) {
  const auto is_device_code = [](const llvm::Function& each) {
    return !each.isDeclaration() && each.hasExternalLinkage();
  };
  if (llvm::none_of(device, is_device_code)) redirect(host, "lanewise_require_gpu", "lanewise_prefer_gpu");
}

}  // namespace lanewise::frontend
