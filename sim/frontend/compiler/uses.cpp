// To load unwritten bytes is no fault, if they are then left alone.

#include "steps.hpp"

namespace lanewise::frontend {
namespace {

/// An address as a pointer and a constant.
std::pair<const llvm::Value*, std::int64_t> split_address(const llvm::Value* address, const llvm::DataLayout& layout) {
  llvm::APInt offset(64, 0);
  const llvm::Value* const base = address->stripAndAccumulateConstantOffsets(layout, offset, true);
  return {base, offset.getSExtValue()};
}

bool is_chosen_by_select(const llvm::Use& use) {
  return isa<llvm::SelectInst>(use.getUser()) && use.getOperandNo() != 0;
}

bool is_used_at_once(const loaded_part& part) {
  return llvm::any_of(part.load->uses(), [&](const llvm::Use& use) {
    return cast<llvm::Instruction>(use.getUser())->getParent() == part.load->getParent() && !is_chosen_by_select(use);
  });
}

/// The loads that promotion to registers has left of a marked read. Nothing if some of it is still copied as memory.
std::optional<std::vector<loaded_part>> parts_of(llvm::Instruction& mark, const memory_operand& read) {
  const llvm::DataLayout& layout = mark.getDataLayout();
  const auto [base, start] = split_address(read.address, layout);
  const std::int64_t size = cast<llvm::ConstantInt>(read.size)->getSExtValue();
  std::vector<loaded_part> parts;
  llvm::Instruction* next = mark.getNextNode();
  if (read.is_bulk && is_mark(*next)) next = next->getNextNode();  // That of the copy's destination.
  for (; next != nullptr && !is_mark(*next); next = next->getNextNode()) {
    if (isa<llvm::MemTransferInst>(next) && read.is_bulk) return std::nullopt;
    auto* const load = dyn_cast<llvm::LoadInst>(next);
    if (load == nullptr || isa<llvm::AllocaInst>(object_of(load->getPointerOperand()))) continue;
    const auto [its_base, its_start] = split_address(load->getPointerOperand(), layout);
    const auto its_size = static_cast<std::int64_t>(layout.getTypeStoreSize(load->getType()));
    if (its_base != base || its_start < start || its_start + its_size > start + size) return std::nullopt;
    parts.push_back(
        {load, llvm::maskTrailingOnes<std::uint64_t>(static_cast<unsigned>(its_size)) << (its_start - start)});
  }
  return parts;
}

}  // namespace

std::map<const llvm::Instruction*, std::vector<loaded_part>> find_loads_used_later(llvm::Function& function) {
  std::map<const llvm::Instruction*, std::vector<loaded_part>> found;
  for (llvm::Instruction& mark : llvm::instructions(function)) {
    const std::optional<memory_operand> read = marked_access(mark);
    if (!read || read->writes || read->is_volatile || !is_short(*read)) continue;
    std::optional<std::vector<loaded_part>> parts = parts_of(mark, *read);
    if (!parts) continue;
    std::uint64_t used_at_once = 0;
    for (const loaded_part& part : *parts) used_at_once |= is_used_at_once(part) ? part.bytes : 0;
    if (std::cmp_less(llvm::popcount(used_at_once), cast<llvm::ConstantInt>(read->size)->getZExtValue()))
      found[&mark] = std::move(*parts);
  }
  return found;
}

void check_uses(const std::vector<loaded_part>& parts, llvm::Value& unwritten) {
  for (const loaded_part& part : parts) {
    for (llvm::Use* const use : llvm::to_vector(llvm::make_pointer_range(part.load->uses()))) {
      auto* place = cast<llvm::Instruction>(use->getUser());
      if (is_mark(*place)) continue;
      if (const auto* const merge = dyn_cast<llvm::PHINode>(place))
        place = merge->getIncomingBlock(*use)->getTerminator();
      builder at(place);
      llvm::Value* is_fault = at.CreateIsNotNull(at.CreateAnd(&unwritten, part.bytes));
      if (is_chosen_by_select(*use) && !place->getOperand(0)->getType()->isVectorTy()) {
        llvm::Value* const condition = place->getOperand(0);
        is_fault = at.CreateAnd(is_fault, use->getOperandNo() == 1 ? condition : at.CreateNot(condition));
      }
      enter_unlikely(at, is_fault);
      call(at, "lanewise_use_unwritten", {&unwritten});
    }
  }
}

void drop_unused_exchanges(llvm::Function& function) {
  for (llvm::CallInst* const update : all<llvm::CallInst>(function)) {
    if (!callee_name(*update).contains("update_atomically") || !update->use_empty()) continue;
    // The headers' own function, or the one that stands for an instruction.
    const llvm::StringRef operation = update->getArgOperand(1)->getName();
    if (!operation.contains("atomic_operationE0E") && !operation.starts_with("lanewise.update.xchg")) continue;
    builder at(update);
    call(at, "lanewise_overwrite_atomically", {update->getArgOperand(0), update->getArgOperand(2)});
    update->eraseFromParent();
  }
}

}  // namespace lanewise::frontend
