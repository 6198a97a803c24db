#include "wording.hpp"

#include <fmt/core.h>

#include <cstring>

#include "plan.hpp"

namespace lanewise::tools {

std::string how_it_ended(const ending& ended) {
  return ended.signal != 0 ? fmt::format("died of signal {} ({})", ended.signal, strsignal(ended.signal))
                           : fmt::format("exited with code {}", ended.code);
}

std::string describe_run(const run_flags& flags, const program& built, unsigned round) {
  std::string schedule = fmt::format("schedule {}", name(round_schedule(flags, round)));
  if (!built.device) return schedule;
  const detail::gpu_description& device = detail::describe(*built.device);
  return fmt::format("wave {} ({}), {}", device.wave_size, device.name, schedule);
}

}  // namespace lanewise::tools
