#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "matrices.hpp"
#include "steps.hpp"

namespace lanewise::frontend {
namespace {

/// As lanewise::memory_scope, with one more that is narrower than any of those.
enum class scope : std::uint8_t { block, device, system, wave };

scope scope_of(const llvm::Instruction& operation) {
  llvm::SmallVector<llvm::StringRef> names;
  operation.getContext().getSyncScopeNames(names);
  const llvm::StringRef name = names[*llvm::getAtomicSyncScopeID(&operation)];
  if (name.starts_with("singlethread") || name.starts_with("wavefront")) return scope::wave;
  if (name.starts_with("workgroup")) return scope::block;
  return name.starts_with("agent") ? scope::device : scope::system;
}

llvm::Value* to_bits(builder& at, llvm::Value* value) {
  const llvm::DataLayout& layout = at.GetInsertBlock()->getDataLayout();
  const auto width = static_cast<unsigned>(layout.getTypeSizeInBits(value->getType()));
  return at.CreateZExt(at.CreateBitOrPointerCast(value, at.getIntNTy(width)), at.getInt64Ty());
}

llvm::Value* from_bits(builder& at, llvm::Value* bits, llvm::Type* type) {
  const auto width = static_cast<unsigned>(at.GetInsertBlock()->getDataLayout().getTypeSizeInBits(type));
  return at.CreateBitOrPointerCast(at.CreateTrunc(bits, at.getIntNTy(width)), type);
}

/// The function from the old bits and the operand's to the new bits.
llvm::Function* update_function(llvm::AtomicRMWInst& update) {
  builder at(update.getContext());
  auto* const type = llvm::FunctionType::get(at.getInt64Ty(), {at.getInt64Ty(), at.getInt64Ty()}, false);
  auto* const function = llvm::Function::Create(
      type, llvm::Function::InternalLinkage,
      "lanewise.update." + llvm::AtomicRMWInst::getOperationName(update.getOperation()), update.getModule());
  at.SetInsertPoint(llvm::BasicBlock::Create(update.getContext(), "", function));
  llvm::Value* const old = from_bits(at, function->getArg(0), update.getType());
  llvm::Value* const operand = from_bits(at, function->getArg(1), update.getType());
  at.CreateRet(to_bits(at, llvm::buildAtomicRMWValue(update.getOperation(), at, old, operand)));
  return function;
}

/// Its value travels in memory.
template <class CallModel>
void lower_wide_access(builder& at, llvm::Instruction& access, CallModel model) {
  auto* const load = dyn_cast<llvm::LoadInst>(&access);
  llvm::Value* const value = load != nullptr ? llvm::Constant::getNullValue(load->getType()) : access.getOperand(0);
  llvm::Value* const halves = make_local(at, value->getType());
  at.CreateStore(value, halves);
  model("__lanewise_atomic_16_bytes",
        load != nullptr ? load->getOrdering() : cast<llvm::StoreInst>(access).getOrdering(),
        {at.getInt32(load != nullptr ? 0 : 1), halves});
  replace(access, load != nullptr ? at.CreateLoad(value->getType(), halves) : nullptr);
}

void lower_atomic(llvm::Instruction& operation) {
  const memory_operand operand = memory_operands(operation).front();
  const std::uint64_t size = cast<llvm::ConstantInt>(operand.size)->getZExtValue();
  const bool is_wide = size > sizeof(std::uint64_t);
  if (is_wide && (size != 16 || !isa<llvm::LoadInst, llvm::StoreInst>(operation))) {
    reject(operation, "an atomic operation", "this atomic of more than 8 bytes");
    return;
  }
  builder at(&operation);
  const auto model = [&](llvm::StringRef name, llvm::AtomicOrdering order, llvm::ArrayRef<llvm::Value*> values) {
    // Within a wave only a wave barrier orders accesses, and between waves this scope orders nothing.
    const bool in_wave = scope_of(operation) == scope::wave;
    std::vector<llvm::Value*> arguments{
        operand.address, at.getInt32(static_cast<unsigned>(size)),
        at.getInt32(static_cast<unsigned>(llvm::toCABI(in_wave ? llvm::AtomicOrdering::Monotonic : order))),
        at.getInt32(static_cast<unsigned>(in_wave ? scope::block : scope_of(operation)))};
    llvm::append_range(arguments, values);
    return call(at, name, arguments, is_wide || isa<llvm::StoreInst>(operation) ? nullptr : at.getInt64Ty());
  };
  if (is_wide) {
    lower_wide_access(at, operation, model);
  } else if (auto* const load = dyn_cast<llvm::LoadInst>(&operation)) {
    replace(operation, from_bits(at, model("__lanewise_atomic_load", load->getOrdering(), {}), load->getType()));
  } else if (auto* const store = dyn_cast<llvm::StoreInst>(&operation)) {
    replace(operation, model("__lanewise_atomic_store", store->getOrdering(), {to_bits(at, store->getValueOperand())}));
  } else if (auto* const update = dyn_cast<llvm::AtomicRMWInst>(&operation)) {
    llvm::Value* const bits = to_bits(at, update->getValOperand());
    const bool adds_floats = update->getOperation() == llvm::AtomicRMWInst::FAdd && update->getType()->isFloatTy();
    llvm::Value* const old =
        adds_floats ? model("__lanewise_atomic_add_float", update->getOrdering(), {bits})
                    : model("__lanewise_atomic_update", update->getOrdering(), {update_function(*update), bits});
    replace(operation, from_bits(at, old, update->getType()));
  } else {
    auto& swap = cast<llvm::AtomicCmpXchgInst>(operation);
    llvm::Value* const expected = to_bits(at, swap.getCompareOperand());
    llvm::Value* const old = model("__lanewise_atomic_compare_exchange", swap.getMergedOrdering(),
                                   {expected, to_bits(at, swap.getNewValOperand())});
    llvm::Value* const seen = from_bits(at, old, swap.getCompareOperand()->getType());
    llvm::Value* const half = at.CreateInsertValue(llvm::PoisonValue::get(swap.getType()), seen, 0);
    replace(operation, at.CreateInsertValue(half, at.CreateICmpEQ(old, expected), 1));
  }
}

void lower_fence(llvm::FenceInst& fence) {
  builder at(&fence);
  if (scope_of(fence) != scope::wave) {
    call(at, "__lanewise_fence",
         {at.getInt32(static_cast<unsigned>(llvm::toCABI(fence.getOrdering()))),
          at.getInt32(static_cast<unsigned>(scope_of(fence)))});
  }
  fence.eraseFromParent();
}

bool waits_for_memory(const llvm::Instruction& instruction) {
  return callee_name(instruction).starts_with("llvm.amdgcn.s.wait");
}

/// AMD's barrier instruction orders no memory by itself. Between two fences, or after a wait, it is `__syncthreads`.
void lower_barrier(llvm::CallInst& barrier) {
  llvm::Instruction* const before = barrier.getPrevNode();
  auto* const release = llvm::dyn_cast_or_null<llvm::FenceInst>(before);
  auto* const acquire = dyn_cast<llvm::FenceInst>(barrier.getNextNode());
  const bool is_fenced = release != nullptr && llvm::isReleaseOrStronger(release->getOrdering()) &&
                         scope_of(*release) != scope::wave && acquire != nullptr &&
                         llvm::isAcquireOrStronger(acquire->getOrdering()) && scope_of(*acquire) != scope::wave;
  if (!is_fenced && (before == nullptr || !waits_for_memory(*before))) return;
  builder at(&barrier);
  replace(barrier, call(at, "__lanewise_syncthreads", {}));
  if (!is_fenced) return;
  for (llvm::FenceInst* const fence : {release, acquire}) {
    if (scope_of(*fence) == scope::block && fence->getOrdering() != llvm::AtomicOrdering::SequentiallyConsistent)
      fence->eraseFromParent();
  }
}

/// The model of `llvm.amdgcn.ds.bpermute` is `__lanewise_amdgcn_ds_bpermute`.
void lower_intrinsic(llvm::CallInst& operation) {
  if (lower_amd_matrix_intrinsic(operation)) return;
  const llvm::StringRef name = callee_name(operation);
  std::string model_name = "__lanewise_" + name.drop_front(llvm::StringRef("llvm.").size()).str();
  std::ranges::replace(model_name, '.', '_');
  llvm::Function* const model = operation.getModule()->getFunction(model_name);
  if (model == nullptr || model->getFunctionType() != operation.getFunctionType()) {
    const bool is_matrix = name.contains("mfma") || name.contains("mma");
    reject(operation, name, is_matrix ? "this form of matrix instruction" : "this builtin");
    return;
  }
  builder at(&operation);
  replace(operation, call(at, model_name, llvm::SmallVector<llvm::Value*>(operation.args()), operation.getType()));
}

}  // namespace

void lower_operations(llvm::Function& function) {
  for (llvm::CallInst* const each : all<llvm::CallInst>(function)) {
    if (callee_name(*each) == "llvm.amdgcn.s.barrier") lower_barrier(*each);
  }
  for (llvm::Instruction* const each : all(function)) {
    const llvm::StringRef name = callee_name(*each);
    if (auto* const fence = dyn_cast<llvm::FenceInst>(each)) {
      lower_fence(*fence);
    } else if (each->isAtomic()) {
      lower_atomic(*each);
    } else if (name.starts_with("llvm.amdgcn.") || name.starts_with("llvm.nvvm.") || name == "llvm.trap" ||
               name == "llvm.readcyclecounter") {
      lower_intrinsic(cast<llvm::CallInst>(*each));
    } else if (name == "clock" && each->getType()->isIntegerTy(64)) {
      // The C library's declaration serves both sides, but a kernel's clock counts the device's cycles.
      builder at(each);
      replace(*each, call(at, "__lanewise_readcyclecounter", {}, at.getInt64Ty()));
    }
  }
}

}  // namespace lanewise::frontend
