#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "checks/memory/first_stores.hpp"
#include "checks/memory/observers.hpp"
#include "checks/memory/padding.hpp"
#include "checks/memory/written_bytes.hpp"
#include "report/describe.hpp"
#include "report/variables.hpp"

namespace lanewise::sim::detail {
namespace {

/// Pinned and managed memory count as written, since the host may fill them from code that has no hooks.
class unwritten_observer final : public observer {
 public:
  explicit unwritten_observer(finding_sink& sink) : sink_(sink) {}

  void on_allocate(const allocation_event& allocated) override {
    const allocation& block = *allocated.allocation;
    if (block.slot >= allocations_.size()) allocations_.resize(block.slot + 1);
    allocations_[block.slot] = written_bytes(block.size);
    if (allocated.predates_observer || block.kind != allocation_kind::device)
      allocations_[block.slot].mark(0, block.size);
  }

  void on_free(const free_event& freed) override {
    if (written_bytes* const written = of_allocation(freed.place)) *written = {};
  }

  void on_launch_end(const launch_info& /*launch*/) override { first_stores_.clear(); }

  void on_block_begin(const block_info& block) override {
    if (block.slot >= blocks_.size()) blocks_.resize(block.slot + 1);
    for (shared_memory& each : blocks_[block.slot]) each.written.clear();
    recent_ = nullptr;
  }

  void on_access(const access_event& access) override {
    // Most accesses are to written bytes of the shared memory that was used last.
    const bool is_recent = access.place.base == recent_base_ && recent_ != nullptr && access.mode == access_mode::plain;
    if (!is_recent || !recent_->quickly_all(access.address - access.place.base, access.size)) follow(access);
  }

  void on_transfer(const transfer_event& transfer) override {
    written_bytes* const destination = of_allocation(transfer.destination_place);
    const std::size_t offset = transfer.destination - transfer.destination_place.base;
    if (!destination || !holds(*destination, offset, transfer.size)) return;
    const written_bytes* const source = of_allocation(transfer.source_place);
    if (source && transfer.destination_place.allocation->kind == allocation_kind::device) {
      destination->copy(offset, *source, transfer.source - transfer.source_place.base, transfer.size);
    } else {
      destination->mark(offset, transfer.size);
    }
  }

 private:
  /// A block's dynamic shared memory, or the static shared memory of one module.
  struct shared_memory {
    std::uintptr_t base;
    written_bytes written;
  };

  [[gnu::noinline]] void follow(const access_event& access) {
    written_bytes* const written = access.place.allocation ? of_allocation(access.place) : of_shared(access);
    const std::size_t offset = access.address - access.place.base;
    if (!written || !holds(*written, offset, access.size)) return;
    const bool is_written = written->all(offset, access.size);
    if (access.mode != access_mode::plain && access.lane) follow_signal(access, is_written);
    if (is_written) return;
    if (access.kind != access_kind::write && access.lane) judge(access, *written);
    if (access.kind != access_kind::read) written->mark(offset, access.size);
  }

  void follow_signal(const access_event& access, bool is_written) {
    if (access.kind != access_kind::read) {
      first_stores_.add(access, !is_written && access.kind == access_kind::write);
    } else if (first_stores_.are_all_missed_by(access)) {
      sink_.report(finding_about(finding_kind::uninitialized_read, touch_of(access),
                                 "nothing orders the first store to it before this load"));
    }
  }

  static bool holds(const written_bytes& written, std::size_t offset, std::size_t count) {
    return offset <= written.size() && count <= written.size() - offset;
  }

  written_bytes* of_allocation(const place& where) {
    if (!where.allocation || where.allocation->freed) return nullptr;
    return &allocations_[where.allocation->slot];
  }

  written_bytes* of_shared(const access_event& access) {
    const place& where = access.place;
    if (where.region != region::static_shared && where.region != region::dynamic_shared) return nullptr;
    std::vector<shared_memory>& memories = blocks_[access.lane->block->slot];
    auto memory = std::ranges::find(memories, where.base, &shared_memory::base);
    if (memory == memories.end()) memory = memories.insert(memory, {where.base, {}});
    if (memory->written.size() != where.size) memory->written = written_bytes(where.size);
    recent_base_ = where.base;
    return recent_ = &memory->written;
  }

  [[gnu::cold]] void judge(const access_event& read, const written_bytes& written) {
    if (is_bookkeeping(read.address, read.place)) return;
    if (read.mode != access_mode::atomic && reads_only_padding(read, written)) return;
    std::size_t missing = 0;
    for (std::size_t byte = 0; byte < read.size; ++byte)
      missing += written.all(read.address - read.place.base + byte, 1) ? 0U : 1U;
    const std::string part = missing == read.size ? "it" : fmt::format("{} of its {} bytes", missing, read.size);
    sink_.report(finding_about(finding_kind::uninitialized_read, touch_of(read),
                               read.place.allocation ? fmt::format("no kernel, copy or memset has written {} yet", part)
                                                     : fmt::format("no thread of the block has written {} yet", part)));
  }

  finding_sink& sink_;
  std::vector<written_bytes> allocations_;          ///< By the allocation's slot.
  std::vector<std::vector<shared_memory>> blocks_;  ///< By the block's slot.
  first_stores first_stores_;
  std::uintptr_t recent_base_ = 0;
  written_bytes* recent_ = nullptr;
};

}  // namespace

std::unique_ptr<observer> make_unwritten_observer(finding_sink& sink) {
  return std::make_unique<unwritten_observer>(sink);
}

}  // namespace lanewise::sim::detail
