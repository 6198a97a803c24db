#pragma once

// LLVM's IR, and the few helpers that every step uses. This header is precompiled.

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace lanewise::frontend {

using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;
using builder = llvm::IRBuilder<>;

/// The attribute that tells the device pass's functions from the host's, once they share a module.
inline constexpr llvm::StringLiteral device_attribute = "lanewise-device";

/// The attribute of a kernel.
inline constexpr llvm::StringLiteral kernel_attribute = "lanewise-kernel";

/// The metadata of a branch or a cast that is the front end's, and not the program's.
inline constexpr llvm::StringLiteral added_by_front_end = "lanewise.added";

/// Called where a thread ends, until everything has been inlined into its kernel.
inline constexpr llvm::StringLiteral exit_mark = "lanewise.exit";

/// The instructions of one class, in a list that survives changes to the function.
template <class Instruction = llvm::Instruction>
std::vector<Instruction*> all(llvm::Function& function) {
  std::vector<Instruction*> found;
  for (llvm::Instruction& each : llvm::instructions(function)) {
    if (auto* const wanted = dyn_cast<Instruction>(&each)) found.push_back(wanted);
  }
  return found;
}

/// The functions that have a body, in a list that survives changes to the module.
std::vector<llvm::Function*> definitions(llvm::Module& module);

/// The name of the function that an instruction calls, or nothing.
llvm::StringRef callee_name(const llvm::Instruction& instruction);

/// Whether an instruction calls device code that could not be inlined.
bool calls_device_function(const llvm::Instruction& instruction);

/// Calls a function by its name, and declares it if need be. Pointers are passed as generic ones.
llvm::CallInst* call(builder& at, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments,
                     llvm::Type* result = nullptr);

/// A variable of the function that `at` is in.
llvm::AllocaInst* make_local(builder& at, llvm::Type* type);

/// Moves `at` into a new block that runs only if `condition` holds, which it seldom does.
void enter_unlikely(builder& at, llvm::Value* condition);

/// Whether the program comes to a block from the one before it, with no branch of its own.
bool follows_straight(const llvm::BasicBlock& block);

/// Erases an instruction, whose users get `value`.
void replace(llvm::Instruction& old, llvm::Value* value);

/// Ends the launch with "the simulator does not support `feature`", and only if it runs.
void reject(builder& at, llvm::StringRef what, llvm::StringRef feature);
/// The same, in place of an instruction.
void reject(llvm::Instruction& operation, llvm::StringRef what, llvm::StringRef feature);

/// One of the simulator's variables.
llvm::Constant* runtime_variable(builder& at, llvm::StringRef name, llvm::Type* type);

/// The variable, argument or loaded pointer that an address is computed from.
llvm::Value* object_of(llvm::Value* address);

/// One side of a load, a store, a copy or an atomic operation.
struct memory_operand {
  llvm::Value* address;
  llvm::Value* size;
  std::uint64_t alignment = 1;
  bool writes = false;
  bool is_volatile = false;
  bool is_atomic = false;
  bool is_bulk = false;
};

/// Whether its size is a constant, with a bit for each byte in one word.
inline bool is_short(const memory_operand& operand) {
  const auto* const size = dyn_cast<llvm::ConstantInt>(operand.size);
  return size != nullptr && !size->isZero() && size->getZExtValue() <= 32;
}

/// What an instruction reads, and then what it writes.
llvm::SmallVector<memory_operand, 2> memory_operands(llvm::Instruction& instruction);

/// All but its address and size, as the hooks take it.
std::uint32_t encode(const memory_operand& operand);

}  // namespace lanewise::frontend
