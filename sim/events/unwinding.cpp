#include "events/unwinding.hpp"

#include <execinfo.h>

#include <algorithm>
#include <array>
#include <span>

namespace lanewise::sim::detail {

call_site unwind_to(const void* return_address) {
  std::array<void*, 64> buffer{};
  const std::span frames = std::span{buffer}.first(static_cast<std::size_t>(backtrace(buffer.data(), buffer.size())));
  call_site site{.pc = reinterpret_cast<std::uintptr_t>(return_address)};
  const auto innermost = std::ranges::find(frames, return_address);
  for (auto outer = frames.end(); outer - innermost > 1;)
    site.callers = extend(site.callers, reinterpret_cast<std::uintptr_t>(*--outer));
  return site;
}

}  // namespace lanewise::sim::detail
