#include "runtime/leaks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>

#include "debuginfo/describe.hpp"
#include "debuginfo/symbols.hpp"

namespace lanewise::sim::detail {
namespace {

std::string source_lines_of(call_site site) {
  std::string lines;
  for (const source_frame& frame : user_frames(return_addresses(site)))
    lines += fmt::format("{}:{}\n", frame.file, frame.line);
  return lines;
}

}  // namespace

std::vector<finding> find_leaks(const heap& memory, std::uint64_t after) {
  struct leak {
    const allocation* first;
    std::uint64_t count = 0;
    std::size_t bytes = 0;
  };

  std::vector<const allocation*> live;
  for (const allocation& record : memory.records())
    if (!record.freed && !record.registered && record.id > after) live.push_back(&record);
  std::ranges::sort(live, {}, &allocation::id);

  std::vector<leak> leaks;
  // By source lines, since an unrolled loop makes one call from several addresses.
  std::map<std::string, std::size_t> leak_at;
  for (const allocation* const record : live) {
    const auto [entry, is_new] = leak_at.try_emplace(source_lines_of(record->allocated_at), leaks.size());
    leak& same_site = is_new ? leaks.emplace_back(leak{record}) : leaks[entry->second];
    ++same_site.count;
    same_site.bytes += record->size;
  }

  std::vector<finding> found;
  for (const auto& [first, count, bytes] : leaks) {
    found.push_back({.kind = finding_kind::memory_leak,
                     .message = describe(*first),
                     .sides = {{.action = "allocated", .stack = return_addresses(first->allocated_at)}},
                     .cause = fmt::format("nothing frees it, and this call loses {} in all", byte_count(bytes)),
                     .count = count});
  }
  return found;
}

}  // namespace lanewise::sim::detail
