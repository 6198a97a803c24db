// The inline assembly of rocPRIM and hipCUB: waits, invalidations of caches, and loads and stores with cache flags.

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/Regex.h>

#include "steps.hpp"

namespace lanewise::frontend {
namespace {

/// Each access is complete before the next, and there are no caches.
bool does_nothing(llvm::StringRef mnemonic) {
  return mnemonic.empty() || mnemonic.starts_with(";") || mnemonic.starts_with("//") ||
         mnemonic.starts_with("s_wait") ||
         llvm::is_contained({"s_nop", "buffer_gl0_inv", "buffer_gl1_inv", "buffer_wbinvl1", "buffer_wbinvl1_vol"},
                            mnemonic);
}

/// A load into operand 0 from the address in operand 1, or a store of operand 1 to the address in operand 0.
struct memory_instruction {
  bool loads;
  bool is_signed;
  unsigned bits;
  bool skips_cache;  ///< As the compiler has a volatile access do.
};

std::optional<memory_instruction> parse_access(llvm::StringRef line) {
  static const llvm::Regex pattern(
      R"(^(flat|global)_(load|store)_([usi]?)(byte|short|dword|dwordx2|dwordx4|b?8|b?16|b32|b64|b128))"
      R"( +\$0, *\$1(, *off)?(( +(glc|slc|dlc|sc0|sc1|nt))*)$)");
  llvm::SmallVector<llvm::StringRef> parts;
  if (!pattern.match(line, &parts)) return std::nullopt;
  static const std::map<llvm::StringRef, unsigned> named{
      {"byte", 8}, {"short", 16}, {"dword", 32}, {"dwordx2", 64}, {"dwordx4", 128}};
  unsigned bits = 0;
  if (parts[4].ltrim('b').getAsInteger(10, bits)) bits = named.at(parts[4]);
  return memory_instruction{parts[2] == "load", parts[3] == "s" || parts[3] == "i", bits,
                            parts[6].contains("glc") || parts[6].contains("sc")};
}

bool fits(const memory_instruction& access, const llvm::CallInst& statement) {
  if (statement.arg_size() < (access.loads ? 1 : 2) || !statement.getArgOperand(0)->getType()->isPointerTy())
    return false;
  const llvm::Type* const data = access.loads ? statement.getType() : statement.getArgOperand(1)->getType();
  return (access.loads || statement.getType()->isVoidTy()) && data->getPrimitiveSizeInBits() != 0;
}

/// Returns what it loads.
llvm::Value* emit(builder& at, const memory_instruction& access, llvm::CallInst& statement) {
  llvm::Type* const in_memory = at.getIntNTy(access.bits);
  const auto bits_of = [&](llvm::Type* type) {
    return at.getIntNTy(static_cast<unsigned>(type->getPrimitiveSizeInBits()));
  };
  const llvm::Align alignment(std::min(access.bits / 8, 4U));
  llvm::Value* const address = statement.getArgOperand(0);
  if (access.loads) {
    llvm::Value* const loaded = at.CreateAlignedLoad(in_memory, address, alignment, access.skips_cache);
    return at.CreateBitCast(at.CreateIntCast(loaded, bits_of(statement.getType()), access.is_signed),
                            statement.getType());
  }
  llvm::Value* const data = statement.getArgOperand(1);
  at.CreateAlignedStore(at.CreateZExtOrTrunc(at.CreateBitCast(data, bits_of(data->getType())), in_memory), address,
                        alignment, access.skips_cache);
  return nullptr;
}

}  // namespace

void lower_amd_assembly(llvm::CallInst& statement) {
  bool waits = false;
  std::optional<memory_instruction> access;
  for (const llvm::StringRef line :
       llvm::split(cast<llvm::InlineAsm>(statement.getCalledOperand())->getAsmString(), '\n')) {
    const llvm::StringRef mnemonic = line.ltrim().take_until(llvm::isSpace);
    waits = waits || mnemonic.starts_with("s_wait");
    if (does_nothing(mnemonic)) continue;
    access = access ? std::nullopt : parse_access(line.trim());
    if (access && fits(*access, statement)) continue;
    reject(statement, mnemonic, "this instruction of inline assembly without --machine-code");
    return;
  }
  builder at(&statement);
  llvm::Value* const loaded = access ? emit(at, *access, statement) : nullptr;
  // A wait makes the barrier that follows it order memory.
  if (waits) call(at, "llvm.amdgcn.s.waitcnt", {at.getInt32(0)});
  access ? replace(statement, loaded) : lower_empty_assembly(statement);
}

}  // namespace lanewise::frontend
