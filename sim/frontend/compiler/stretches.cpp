#include <llvm/IR/DebugInfoMetadata.h>

#include "steps.hpp"

namespace lanewise::frontend {
namespace {

/// Follows the code in the source's order. An inlined call goes on with its caller's stretch, and its branches end with
/// it.
class stretch_counter {
 public:
  std::uint16_t fresh() { return ++count_; }

  void branch_at(const llvm::DILocation* line) { by_call_[line != nullptr ? line->getInlinedAt() : nullptr] = fresh(); }

  [[nodiscard]] std::uint16_t at(const llvm::DILocation* line) const {
    while (line != nullptr) {
      line = line->getInlinedAt();
      if (const auto known = by_call_.find(line); known != by_call_.end()) return known->second;
    }
    return 0;
  }

 private:
  std::map<const llvm::DILocation*, std::uint16_t> by_call_;
  std::uint16_t count_ = 0;
};

}  // namespace

std::map<const llvm::Instruction*, std::uint16_t> number_stretches(llvm::Function& function) {
  std::map<const llvm::Instruction*, std::uint16_t> numbers;
  stretch_counter stretches;
  std::set<std::uint16_t> with_loads;
  const llvm::DILocation* line = nullptr;
  for (llvm::BasicBlock& block : function) {
    if (!follows_straight(block)) stretches.branch_at(line);
    for (const llvm::Instruction& each : block) {
      if (each.getDebugLoc() && each.getDebugLoc().getLine() != 0) line = each.getDebugLoc();
      const std::optional<memory_operand> access = marked_access(each);
      if (!access) continue;
      const std::uint16_t number = stretches.at(line);
      if (!access->writes) with_loads.insert(number);
      // In a loop, a load that follows the store is not what the next round's store updates.
      numbers[&each] = with_loads.contains(number) ? number : stretches.fresh();
    }
  }
  return numbers;
}

}  // namespace lanewise::frontend
