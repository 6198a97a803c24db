// A local variable starts out holding a marked value. Whatever is computed from one carries a flag, which is tested
// where the value reaches global memory: until then, a program may well mean to throw it away.

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "steps.hpp"

namespace lanewise::frontend {
namespace {

constexpr llvm::StringLiteral unwritten = "lanewise.unwritten";

/// The same in every run, and unlikely to pass for a result.
constexpr std::uint64_t unwritten_bits = 0xa5a5a5a5a5a5a5a5;

/// A struct is left out, since copies of its padding are no fault.
bool holds_only_numbers(llvm::Type* type) {
  while (type->isArrayTy()) type = type->getArrayElementType();
  return (type->isIntegerTy() || type->isFloatingPointTy()) && type->getPrimitiveSizeInBits() <= 64;
}

bool is_global_memory(llvm::Value* address) {
  llvm::Value* object = object_of(address);
  if (const auto* const variable = dyn_cast<llvm::GlobalVariable>(object)) return !variable->isThreadLocal();
  if (auto* const member = dyn_cast<llvm::LoadInst>(object)) object = object_of(member->getPointerOperand());
  const auto* const argument = dyn_cast<llvm::Argument>(object);
  return argument != nullptr && argument->getParent()->hasFnAttribute(kernel_attribute);
}

/// Whether every access to a local array can be seen, because its address goes nowhere else.
bool is_followed(const llvm::Value& address) {
  return llvm::all_of(address.users(), [&](const llvm::User* user) {
    if (isa<llvm::GetElementPtrInst>(user)) return is_followed(*user);
    if (const auto* const store = dyn_cast<llvm::StoreInst>(user)) return store->getValueOperand() != &address;
    const auto* const instruction = cast<llvm::Instruction>(user);
    return isa<llvm::LoadInst, llvm::MemIntrinsic>(user) || instruction->isLifetimeStartOrEnd() ||
           instruction->hasMetadata(added_by_front_end);
  });
}

/// `and` and `or` may mask the unwritten part away.
bool passes_flag_on(const llvm::Instruction& instruction) {
  if (instruction.getOpcode() == llvm::Instruction::And || instruction.getOpcode() == llvm::Instruction::Or)
    return false;
  return isa<llvm::CastInst, llvm::BinaryOperator, llvm::UnaryOperator, llvm::CmpInst, llvm::SelectInst, llvm::PHINode,
             llvm::IntrinsicInst>(instruction) &&
         !instruction.getType()->isVoidTy() && !instruction.getType()->isVectorTy();
}

class flag_tracker {
 public:
  explicit flag_tracker(llvm::Function& function) : function_(&function) {
    for (llvm::Instruction* const each : all(function)) {
      if (callee_name(*each) == unwritten) spread(*each);
    }
  }

  void run() {
    if (suspects_.empty()) return;
    std::vector<llvm::Instruction*> in_order;
    for (llvm::BasicBlock* const block : llvm::ReversePostOrderTraversal(function_))
      llvm::append_range(in_order, llvm::make_pointer_range(*block));
    for (llvm::Instruction* const each : in_order) {
      if (suspects_.contains(each)) flags_[each] = make_flag(*each);
      follow_store(*each);
    }
    for (llvm::Instruction* const each : in_order) {
      auto* const merge = dyn_cast<llvm::PHINode>(each);
      if (merge == nullptr || !suspects_.contains(merge)) continue;
      for (const llvm::Use& input : merge->incoming_values())
        cast<llvm::PHINode>(flags_[merge])->addIncoming(flag_of(input), merge->getIncomingBlock(input));
    }
    for (llvm::Instruction* const each : in_order) check(*each);
  }

 private:
  /// Finds all that may be computed from an unwritten value, and gives each array that may hold one a shadow.
  void spread(llvm::Instruction& source) {
    std::vector<llvm::Instruction*> waiting{&source};
    while (!waiting.empty()) {
      llvm::Instruction* const value = waiting.back();
      waiting.pop_back();
      if (!suspects_.insert(value).second) continue;
      for (llvm::User* const user : value->users()) {
        auto* const use = cast<llvm::Instruction>(user);
        if (passes_flag_on(*use)) waiting.push_back(use);
        if (isa<llvm::MemSetInst>(use)) add_shadow(use->getOperand(0), waiting);
      }
    }
  }

  void add_shadow(llvm::Value* address, std::vector<llvm::Instruction*>& loads) {
    auto* const array = dyn_cast<llvm::AllocaInst>(object_of(address));
    if (array == nullptr || shadows_.contains(array) || !is_followed(*array)) return;
    shadows_[array] = builder(array).CreateAlloca(array->getAllocatedType());
    for (llvm::LoadInst* const load : all<llvm::LoadInst>(*function_)) {
      if (object_of(load->getPointerOperand()) == array && !load->getType()->isVectorTy()) loads.push_back(load);
    }
  }

  /// Null unless the address is in an array that has a shadow.
  llvm::Value* shadow_of(builder& at, llvm::Value* address) {
    const auto found = shadows_.find(object_of(address));
    if (found == shadows_.end()) return nullptr;
    return at.CreateGEP(at.getInt8Ty(), found->second, at.CreatePtrDiff(at.getInt8Ty(), address, found->first));
  }

  llvm::Value* flag_of(llvm::Value* value) const {
    const auto found = flags_.find(value);
    return found != flags_.end() ? found->second : llvm::ConstantInt::getFalse(value->getContext());
  }

  llvm::Value* make_flag(llvm::Instruction& value) {
    builder at(&value);
    if (callee_name(value) == unwritten) return at.getTrue();
    if (isa<llvm::PHINode>(value)) return at.CreatePHI(at.getInt1Ty(), 2);
    if (auto* const load = dyn_cast<llvm::LoadInst>(&value))
      return at.CreateIsNotNull(at.CreateLoad(at.getInt8Ty(), shadow_of(at, load->getPointerOperand())));
    if (auto* const choice = dyn_cast<llvm::SelectInst>(&value))
      return at.CreateSelect(choice->getCondition(), flag_of(choice->getTrueValue()), flag_of(choice->getFalseValue()));
    llvm::Value* flag = at.getFalse();
    for (llvm::Value* const operand : value.operand_values()) flag = at.CreateOr(flag, flag_of(operand));
    return flag;
  }

  void follow_store(llvm::Instruction& store) {
    for (const memory_operand& operand : memory_operands(store)) {
      builder at(&store);
      llvm::Value* const shadow = operand.writes ? shadow_of(at, operand.address) : nullptr;
      if (shadow == nullptr) continue;
      llvm::Value* const flag = flag_of(store.getOperand(isa<llvm::StoreInst>(store) ? 0 : 1));
      at.CreateMemSet(shadow, at.CreateZExt(flag, at.getInt8Ty()), operand.size, llvm::Align());
    }
  }

  void check(llvm::Instruction& instruction) {
    llvm::Value* stored = nullptr;
    if (auto* const store = dyn_cast<llvm::StoreInst>(&instruction);
        store && is_global_memory(store->getPointerOperand()))
      stored = store->getValueOperand();
    if (callee_name(instruction).contains("_atomically"))
      stored = *std::prev(cast<llvm::CallInst>(instruction).arg_end());
    if (!flags_.contains(stored)) return;
    builder at(&instruction);
    enter_unlikely(at, flags_[stored]);
    call(at, "lanewise_unwritten_local", {});
  }

  llvm::Function* function_;
  std::set<const llvm::Instruction*> suspects_;
  std::map<const llvm::Value*, llvm::Value*> flags_;
  std::map<llvm::Value*, llvm::Value*>
      shadows_;  ///< A byte for each of an array's, which is set while it is unwritten.
};

}  // namespace

void mark_unwritten_locals(llvm::Function& function) {
  for (llvm::Instruction* const place : all(function)) {
    std::vector<llvm::AllocaInst*> declared;
    for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(place->getDbgRecordRange())) {
      auto* const local = llvm::dyn_cast_or_null<llvm::AllocaInst>(record.getAddress()->stripPointerCasts());
      if (local != nullptr && !record.getVariable()->isParameter() && local->isStaticAlloca() &&
          holds_only_numbers(local->getAllocatedType()))
        declared.push_back(local);
    }
    for (llvm::AllocaInst* const local : declared) {
      builder at(place);
      llvm::Type* const type = local->getAllocatedType();
      llvm::CallInst* const bits = call(at, unwritten, {}, at.getInt64Ty());
      bits->setDoesNotAccessMemory();
      bits->addFnAttr(llvm::Attribute::WillReturn);
      if (type->isArrayTy()) {
        at.CreateMemSet(local, at.CreateTrunc(bits, at.getInt8Ty()),
                        *local->getAllocationSize(function.getDataLayout()), local->getAlign());
      } else {
        const auto width = static_cast<unsigned>(type->getPrimitiveSizeInBits());
        at.CreateStore(at.CreateBitCast(at.CreateTrunc(bits, at.getIntNTy(width)), type), local);
      }
    }
  }
}

void check_unwritten_locals(llvm::Function& function) {
  flag_tracker(function).run();
  for (llvm::CallInst* const each : all<llvm::CallInst>(function)) {
    if (callee_name(*each) != unwritten) continue;
    each->replaceAllUsesWith(llvm::ConstantInt::get(each->getType(), unwritten_bits));
    each->eraseFromParent();
  }
}

}  // namespace lanewise::frontend
