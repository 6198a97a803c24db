#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "steps.hpp"

namespace lanewise::frontend {
namespace {

// AMD and NVIDIA number these address spaces alike. The host's code generator treats them all as one.
constexpr unsigned global_space = 1;
constexpr unsigned shared_space = 3;
constexpr unsigned constant_space = 4;

constexpr unsigned most_threads = 1024;

std::map<std::string, unsigned> find_kernels(llvm::Module& device) {
  std::map<std::string, unsigned> kernels;
  for (const llvm::Function* const function : definitions(device)) {
    if (function->getCallingConv() != llvm::CallingConv::AMDGPU_KERNEL) continue;
    unsigned& bound = kernels[function->getName().str()] = most_threads;
    function->getFnAttribute("amdgpu-flat-work-group-size")
        .getValueAsString()
        .split(',')
        .second.getAsInteger(10, bound);
  }
  if (llvm::NamedMDNode* const annotations = device.getNamedMetadata("nvvm.annotations")) {
    for (const llvm::MDNode* const note : annotations->operands()) {
      const auto* const function = llvm::mdconst::dyn_extract_or_null<llvm::Function>(note->getOperand(0));
      if (function == nullptr) continue;
      unsigned& bound = kernels.try_emplace(function->getName().str(), most_threads).first->second;
      if (cast<llvm::MDString>(note->getOperand(1))->getString() == "maxntidx")
        bound = static_cast<unsigned>(llvm::mdconst::extract<llvm::ConstantInt>(note->getOperand(2))->getZExtValue());
    }
    device.eraseNamedMetadata(annotations);
  }
  return kernels;
}

/// A GPU's debug information names the address space of each variable.
llvm::DIExpression* without_address_space(llvm::DIExpression* expression) {
  unsigned space = 0;
  const llvm::DIExpression* const rest = llvm::DIExpression::extractAddressClass(expression, space);
  return llvm::DIExpression::get(expression->getContext(),
                                 rest != nullptr ? rest->getElements() : llvm::ArrayRef<std::uint64_t>{});
}

void replace_variable(llvm::GlobalVariable& old, llvm::GlobalVariable& fresh) {
  old.replaceAllUsesWith(llvm::ConstantExpr::getPointerCast(&fresh, old.getType()));
  old.eraseFromParent();
}

llvm::GlobalVariable& move_to_host_space(llvm::GlobalVariable& old) {
  auto* const fresh = new llvm::GlobalVariable(*old.getParent(), old.getValueType(), old.isConstant(), old.getLinkage(),
                                               old.hasInitializer() ? old.getInitializer() : nullptr, "", &old,
                                               old.getThreadLocalMode(), 0);
  fresh->takeName(&old);
  fresh->setAlignment(old.getAlign());
  fresh->setSection(old.getSection());
  fresh->setUnnamedAddr(old.getUnnamedAddr());
  llvm::SmallVector<llvm::DIGlobalVariableExpression*> descriptions;
  old.getDebugInfo(descriptions);
  for (llvm::DIGlobalVariableExpression* const each : descriptions) {
    each->replaceOperandWith(1, without_address_space(each->getExpression()));
    fresh->addDebugInfo(each);
  }
  replace_variable(old, *fresh);
  return *fresh;
}

/// Each resident block has an OS thread, whose thread-local variables are its shared memory.
void make_shared(llvm::GlobalVariable& variable) {
  variable.setThreadLocal(true);
  if (variable.isDeclaration()) {
    constexpr llvm::StringLiteral dynamic = "lanewise_dynamic_shared";
    if (llvm::GlobalVariable* const first = variable.getParent()->getNamedGlobal(dynamic)) {
      replace_variable(variable, *first);
    } else {
      variable.setName(dynamic);
    }
    return;
  }
  variable.setLinkage(llvm::GlobalValue::InternalLinkage);
  variable.setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::None);
  variable.setInitializer(llvm::Constant::getNullValue(variable.getValueType()));
  variable.setAlignment(std::max(variable.getAlign().valueOrOne(), llvm::Align(16)));
}

void retarget_variables(llvm::Module& device, device_exports& exports) {
  std::vector<llvm::GlobalVariable*> variables;
  for (llvm::GlobalVariable& variable : device.globals()) variables.push_back(&variable);
  for (llvm::GlobalVariable* const old : variables) {
    if (old->getName().starts_with("llvm.") || old->getName().starts_with("__hip_cuid_") ||
        (old->getName().starts_with("__oclc_") && old->use_empty())) {
      old->removeDeadConstantUsers();
      old->replaceAllUsesWith(llvm::Constant::getNullValue(old->getType()));
      old->eraseFromParent();
      continue;
    }
    const unsigned space = old->getAddressSpace();
    const bool is_named_by_host = old->isExternallyInitialized() && (space == global_space || space == constant_space);
    llvm::GlobalVariable& variable = move_to_host_space(*old);
    if (space == shared_space) {
      make_shared(variable);
    } else if (is_named_by_host && !variable.isDeclaration()) {
      exports.variables.insert(variable.getName().str());
      if (space == constant_space) exports.constants.insert(variable.getName().str());
      variable.setConstant(false);
      variable.setExternallyInitialized(true);
    } else if (!variable.isDeclaration() && !variable.hasLocalLinkage()) {
      variable.setLinkage(llvm::GlobalValue::InternalLinkage);
    }
  }
}

void retarget_locals(llvm::Function& function) {
  for (llvm::Instruction& each : llvm::instructions(function)) {
    for (llvm::DbgVariableRecord& record : llvm::filterDbgVars(each.getDbgRecordRange()))
      record.setExpression(without_address_space(record.getExpression()));
  }
  for (llvm::AllocaInst* const local : all<llvm::AllocaInst>(function)) {
    if (local->getAddressSpace() == 0) continue;
    llvm::Type* const private_pointer = local->getType();
    const std::vector<llvm::User*> users(local->user_begin(), local->user_end());
    local->mutateType(llvm::PointerType::get(function.getContext(), 0));
    for (llvm::User* const user : users) {
      auto* const use = cast<llvm::Instruction>(user);
      if (isa<llvm::AddrSpaceCastInst>(use) && use->getType() == local->getType()) {
        use->replaceAllUsesWith(local);
        use->eraseFromParent();
      } else {
        use->replaceUsesOfWith(local, builder(local->getNextNode()).CreateAddrSpaceCast(local, private_pointer));
      }
    }
  }
  // clang makes a generic pointer of a kernel's global one by way of memory, which would lose where it came from.
  for (llvm::StoreInst* const store : all<llvm::StoreInst>(function)) {
    llvm::Value* const value = store->getValueOperand();
    if (!isa<llvm::Argument>(value) || !value->getType()->isPointerTy()) continue;
    builder at(store);
    store->setOperand(0, at.CreatePointerCast(value, at.getPtrTy()));
  }
}

/// Promises that hold for one thread of a GPU, but not while other lanes run inside its calls.
template <class FunctionOrCall>
void drop_promises(FunctionOrCall& holder) {
  llvm::LLVMContext& context = holder.getContext();
  llvm::AttributeList list = holder.getAttributes();
  for (unsigned index = 0; index < holder.arg_size(); ++index) {
    for (const auto kind : {llvm::Attribute::NoAlias, llvm::Attribute::NoUndef, llvm::Attribute::Dereferenceable,
                            llvm::Attribute::NonNull})
      list = list.removeParamAttribute(context, index, kind);
  }
  list = list.removeRetAttribute(context, llvm::Attribute::NoUndef);
  holder.setAttributes(list.removeFnAttributes(context).addFnAttribute(context, llvm::Attribute::NoUnwind));
  holder.setCallingConv(llvm::CallingConv::C);
}

void retarget_function(llvm::Function& function) {
  const bool is_sanitized = function.hasFnAttribute(llvm::Attribute::SanitizeAddress);
  drop_promises(function);
  function.setComdat(nullptr);
  function.setVisibility(llvm::GlobalValue::DefaultVisibility);
  function.setDSOLocal(function.hasLocalLinkage());
  if (function.isDeclaration()) return;
  function.addFnAttr(device_attribute);
  function.setUWTableKind(llvm::UWTableKind::Async);
  function.addFnAttr("disable-tail-calls", "true");
  function.addFnAttr("probe-stack", "inline-asm");  // A large frame must touch the guard of the lane's stack.
  function.addFnAttr(llvm::Attribute::NullPointerIsValid);
  function.addFnAttr(llvm::Attribute::StackProtectStrong);
  if (is_sanitized) function.addFnAttr(llvm::Attribute::SanitizeAddress);
  // Hints such as `#pragma unroll` are for the GPU, and here would only make the code larger.
  for (llvm::BasicBlock& block : function) block.getTerminator()->setMetadata(llvm::LLVMContext::MD_loop, nullptr);
  retarget_locals(function);
  for (llvm::CallInst* const each : all<llvm::CallInst>(function)) {
    if (!isa<llvm::IntrinsicInst>(each)) drop_promises(*each);
  }
}

/// Whether another source's device pass may define it, and not the simulator or the C and C++ libraries.
bool is_device_declaration(llvm::StringRef name) {
  return name.starts_with("_Z") && !name.starts_with("_ZN8lanewise3sim") && !name.starts_with("_ZSt") &&
         !name.starts_with("_Zn") && !name.starts_with("_Zd");
}

}  // namespace

device_exports retarget(llvm::Module& device, const llvm::Module& host) {
  device_exports exports{.kernels = find_kernels(device), .variables = {}, .constants = {}};
  device.setModuleInlineAsm("");
  device.setTargetTriple(host.getTargetTriple());
  device.setDataLayout(host.getDataLayout());
  for (const char* const name : {"llvm.module.flags", "opencl.ocl.version", "nvvmir.version"}) {
    if (llvm::NamedMDNode* const node = device.getNamedMetadata(name)) device.eraseNamedMetadata(node);
  }
  device.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  retarget_variables(device, exports);
  for (llvm::Function& function : device) {
    if (!function.isIntrinsic()) retarget_function(function);
    if (exports.kernels.contains(function.getName().str())) function.addFnAttr(kernel_attribute);
  }
  return exports;
}

void prepare_inlining(llvm::Module& device) {
  llvm::CallGraph calls(device);
  std::set<const llvm::Function*> recursive;
  for (auto group = llvm::scc_begin(&calls); !group.isAtEnd(); ++group) {
    if (!group.hasCycle()) continue;
    for (const llvm::CallGraphNode* const node : *group) recursive.insert(node->getFunction());
  }
  for (llvm::Function& function : device) {
    if (function.hasFnAttribute(kernel_attribute)) {
      function.setLinkage(llvm::GlobalValue::ExternalLinkage);
      function.addFnAttr(llvm::Attribute::NoInline);
      continue;
    }
    if (!function.isDeclaration()) {
      function.addFnAttr(recursive.contains(&function) ? llvm::Attribute::NoInline : llvm::Attribute::AlwaysInline);
      if (!function.hasExternalLinkage()) function.setLinkage(llvm::GlobalValue::InternalLinkage);
    }
    // The host pass may have a function of the same name.
    if (!function.isDeclaration() || is_device_declaration(function.getName()))
      function.setName(function.getName() + ".device");
  }
}

}  // namespace lanewise::frontend
