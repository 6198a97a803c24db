#include "runtime/marked_buffers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "debuginfo/describe.hpp"

namespace lanewise::sim::detail {
namespace {

/// The last buffer that starts no later than the address, or else the end.
buffer_pool::const_iterator buffer_at(const buffer_pool& pool, std::uintptr_t address) {
  const auto after = pool.upper_bound(address);
  return after == pool.begin() ? pool.end() : std::prev(after);
}

class buffer_observer final : public observer {
 public:
  buffer_observer(const buffer_pools& pools, finding_sink& sink) : pools_(pools), sink_(sink) {}

  bool ignores_accesses(const access_event& first, address_range& range) override {
    const buffer_pool* const pool = pool_of(first.place);
    if (pool == nullptr) return true;
    const auto buffer = buffer_at(*pool, first.address);
    if (buffer == pool->end() || !buffer->second.is_live) return false;
    range = {std::max(range.begin, buffer->first), std::min(range.end, buffer->first + buffer->second.size)};
    return true;
  }

  void on_access(const access_event& access) override {
    if (!pools_.empty()) check(touch_of(access));
  }

  void on_transfer(const transfer_event& transfer) override {
    // An allocator may clear or move its whole pool.
    if (transfer.size != transfer.source_place.size) check(source_of(transfer));
    if (transfer.size != transfer.destination_place.size) check(destination_of(transfer));
  }

 private:
  const buffer_pool* pool_of(const place& where) const {
    const auto found = where.allocation == nullptr ? pools_.end() : pools_.find(where.allocation->id);
    return found == pools_.end() ? nullptr : &found->second;
  }

  void check(const touch& touched) {
    const buffer_pool* const pool = pool_of(touched.place);
    if (pool == nullptr) return;
    const auto buffer = buffer_at(*pool, touched.address);
    if (buffer == pool->end()) {
      refuse(finding_kind::out_of_bounds, touched, "it starts before the pool's first buffer");
      return;
    }
    const auto [size, is_live] = buffer->second;
    const std::size_t offset = touched.address - buffer->first;
    const auto name = [&buffer, &touched] {
      return fmt::format("the pool's buffer of {} at offset {}", byte_count(buffer->second.size),
                         buffer->first - touched.place.base);
    };
    if (!is_live && offset < size) {
      refuse(finding_kind::use_after_free, touched, name() + " has been given back");
    } else if (offset + touched.size > size) {
      refuse(finding_kind::out_of_bounds, touched,
             fmt::format("it ends {} past the end of {}", byte_count(offset + touched.size - size), name()));
    }
  }

  void refuse(finding_kind kind, const touch& touched, std::string cause) {
    sink_.report(finding_about(kind, touched, std::move(cause)));
    sink_.refuse();
  }

  const buffer_pools& pools_;
  finding_sink& sink_;
};

}  // namespace

bool add_buffer(buffer_pool& pool, std::uintptr_t begin, std::size_t size) {
  auto first = buffer_at(pool, begin);
  if (first == pool.end() || first->first + first->second.size <= begin) first = pool.lower_bound(begin);
  const auto past = std::as_const(pool).lower_bound(begin + size);
  if (std::any_of(first, past, [](const auto& each) { return each.second.is_live; })) return false;
  pool.erase(first, past);
  pool[begin] = {.size = size};
  return true;
}

std::unique_ptr<observer> make_buffer_observer(const buffer_pools& pools, finding_sink& sink) {
  return std::make_unique<buffer_observer>(pools, sink);
}

}  // namespace lanewise::sim::detail
