#include "checks/memory/unseen_writes.hpp"

#include <algorithm>

namespace lanewise::sim::detail {
namespace {

/// Written bytes may equal fresh ones by chance, but not this many in a row.
constexpr std::size_t fresh_run = 8;

struct host_memory {
  const unsigned char* bytes;
  written_bytes& written;

  /// An offset below 0 wraps round, and so is outside too.
  [[nodiscard]] bool is_unmarked(std::size_t offset) const {
    return offset < written.size() && !written.all(offset, 1);
  }
  [[nodiscard]] bool has_changed(std::size_t offset) const { return bytes[offset] != fresh_host_byte(offset); }

  /// The far end of the unseen write that covers a changed byte. `direction` is 1, or -1 modulo 2^64.
  [[nodiscard]] std::size_t end_of_write(std::size_t changed, std::size_t direction) const {
    std::size_t fresh = 0;
    for (std::size_t at = changed + direction; fresh < fresh_run && is_unmarked(at); at += direction) {
      fresh = has_changed(at) ? 0 : fresh + 1;
      if (fresh == 0) changed = at;
    }
    // Its outermost byte may be one of those that are equal by chance.
    return fresh == 0 ? changed : changed + direction;
  }
};

}  // namespace

void mark_unseen_writes(const allocation& block, written_bytes& written, std::size_t offset, std::size_t count) {
  if (block.kind == allocation_kind::device) return;
  const host_memory memory{reinterpret_cast<const unsigned char*>(block.base), written};
  const std::size_t end = std::min(written.size(), offset + count + fresh_run);
  for (std::size_t at = offset - std::min(offset, fresh_run); at < end; ++at) {
    if (!memory.is_unmarked(at) || !memory.has_changed(at)) continue;
    const std::size_t first = memory.end_of_write(at, ~std::size_t{0});
    at = memory.end_of_write(at, 1);
    written.mark(first, at + 1 - first);
  }
}

}  // namespace lanewise::sim::detail
