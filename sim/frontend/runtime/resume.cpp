// A GPU's conventions do not pass a struct as the host's do, so the device pass's code passes a handover by reference.

#include <lanewise/sim/hip/device_calls.hpp>

namespace lanewise::sim::detail {
namespace {

// Named before the overloads below, which would make a call ambiguous.
constexpr auto* by_value = resume;
constexpr auto* with_barrier_votes = resume_with_barrier_votes;
constexpr auto* with_wave_votes = resume_with_wave_votes;

}  // namespace

// NOLINTBEGIN(misc-use-internal-linkage): only the device pass sees their declarations.
void resume(const handover& from) { by_value(from); }
barrier_votes resume_with_barrier_votes(const handover& from) { return with_barrier_votes(from); }
wave_votes resume_with_wave_votes(const handover& from) { return with_wave_votes(from); }
// NOLINTEND(misc-use-internal-linkage)

}  // namespace lanewise::sim::detail
