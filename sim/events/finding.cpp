#include <lanewise/sim/finding.hpp>

#include <algorithm>
#include <array>

namespace lanewise::sim {
namespace {

constexpr auto kind_names = std::to_array<std::string_view>({
    "barrier-divergence", "collective-mismatch", "shared-race",    "global-race",        "stream-race",
    "uninitialized-read", "out-of-bounds",       "use-after-free", "misaligned",         "host-pointer",
    "device-pointer",     "no-progress",         "bad-launch",     "lockstep-race",      "volatile-race",
    "same-value-race",    "inactive-lane",       "early-exit",     "uninitialized-copy", "memory-leak",
    "missing-wait",
});
static_assert(kind_names.size() == static_cast<std::size_t>(finding_kind::missing_wait) + 1);

}  // namespace

std::string_view name(finding_kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

std::optional<finding_kind> parse_finding_kind(std::string_view text) {
  const auto* const found = std::ranges::find(kind_names, text);
  if (found == kind_names.end()) return std::nullopt;
  return static_cast<finding_kind>(found - kind_names.begin());
}

}  // namespace lanewise::sim
