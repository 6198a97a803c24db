#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Transforms/Utils/Local.h>

#include "steps.hpp"

namespace lanewise::frontend {
namespace {

/// What a round costs of a loop that nothing leaves. It is bound to meet the budget, and so meets it soon.
constexpr unsigned steps_without_exit = 4096;

/// The steps that each round of a loop counts as, by the loop's first block. A loop that is sure to end counts none,
/// unless it is in one that is not.
std::map<const llvm::BasicBlock*, unsigned> weigh_loops(llvm::Function& function) {
  const llvm::TargetLibraryInfoImpl host_library(llvm::Triple(function.getParent()->getTargetTriple()));
  llvm::TargetLibraryInfo library(host_library);
  llvm::AssumptionCache assumptions(function);
  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  llvm::ScalarEvolution evolution(function, library, assumptions, dominators, loops);

  std::map<const llvm::BasicBlock*, unsigned> weights;
  for (const llvm::Loop* const loop : loops.getLoopsInPreorder()) {
    const bool is_in_counted = loop->isOutermost() || weights[loop->getParentLoop()->getHeader()] == 0;
    const bool ends = !isa<llvm::SCEVCouldNotCompute>(evolution.getSymbolicMaxBackedgeTakenCount(loop));
    weights[loop->getHeader()] = loop->hasNoExitBlocks() ? steps_without_exit : ends && is_in_counted ? 0 : 1;
  }
  return weights;
}

}  // namespace

std::vector<source_loop> find_loops(const std::vector<llvm::BasicBlock*>& blocks) {
  llvm::DenseMap<const llvm::BasicBlock*, std::size_t> places;
  std::map<std::size_t, std::size_t> last_of;
  for (std::size_t place = 0; place < blocks.size(); ++place) {
    places[blocks[place]] = place;
    for (const llvm::BasicBlock* const next : llvm::successors(blocks[place])) {
      if (const auto earlier = places.find(next); earlier != places.end()) last_of[earlier->second] = place;
    }
  }
  std::vector<source_loop> loops;
  for (const auto& [first, last] : last_of) {
    // With goto, a loop can start in another and end outside it.
    for (source_loop& outer : loops) {
      if (first <= outer.last) outer.last = std::max(outer.last, last);
    }
    loops.push_back({first, last});
  }
  return loops;
}

void count_steps(llvm::Function& function) {
  for (llvm::BasicBlock& block : function) llvm::ConstantFoldTerminator(&block);
  llvm::EliminateUnreachableBlocks(function);
  const std::map<const llvm::BasicBlock*, unsigned> weights = weigh_loops(function);

  const auto blocks = llvm::to_vector(llvm::make_pointer_range(function));
  for (const source_loop& loop : find_loops({blocks.begin(), blocks.end()})) {
    const auto known = weights.find(blocks[loop.first]);
    const unsigned weight = known == weights.end() ? 1 : known->second;
    if (weight == 0) continue;
    builder at(&*blocks[loop.first]->getFirstInsertionPt());
    if (!at.getCurrentDebugLocation()) at.SetCurrentDebugLocation(blocks[loop.last]->getTerminator()->getDebugLoc());
    // Volatile, so that the count is never in a register, where it would pass for the lane's progress.
    llvm::Value* const counter = runtime_variable(at, "lanewise_steps_left", at.getInt32Ty());
    llvm::Value* const left = at.CreateSub(at.CreateLoad(at.getInt32Ty(), counter, true), at.getInt32(weight));
    at.CreateStore(left, counter, true);
    enter_unlikely(at, at.CreateICmpSLE(left, at.getInt32(0)));
    call(at, "lanewise_preempt", {});
  }
}

}  // namespace lanewise::frontend
