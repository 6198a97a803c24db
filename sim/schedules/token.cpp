#include "schedules/token.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <vector>

#include "base/plain_text.hpp"
#include "base/token_codec.hpp"
#include "schedules/scheduler.hpp"

namespace lanewise::sim::detail {
namespace {

using plain_text::run_tokens;

constexpr std::string_view version = "1";

unsigned parse_resident(std::string_view text) {
  constexpr plain_text::token_codec decimal{
      .base = 10, .abbreviates_zeros = false, .bad_number = run_tokens.bad_number};
  const std::uint64_t resident = text.starts_with('r') ? decimal.parse_number(text.substr(1)) : 0;
  if (resident == 0 || resident > max_resident) {
    throw std::invalid_argument(fmt::format("its last field must be from r1 to r{}", max_resident));
  }
  return static_cast<unsigned>(resident);
}

token parse_fields(const std::vector<std::string_view>& fields) {
  if (fields.size() < 4 || fields.size() > 5) throw std::invalid_argument("a token looks like 1:gfx90a:random:9f3a");
  if (fields[0] != version) throw std::invalid_argument(fmt::format("this simulator reads version {} only", version));

  token run{.gpu = parse_gpu(fields[1]), .schedule = parse_schedule(fields[2])};
  if (fields[3].starts_with('x')) {
    run.choices = run_tokens.parse_choices(fields[3]);
  } else {
    run.seed = run_tokens.parse_number(fields[3]);
  }
  if (fields.size() == 5) run.resident = parse_resident(fields[4]);
  return run;
}

}  // namespace

std::string format_token(const token& run) {
  return fmt::format("{}:{}:{}:{}{}", version, lanewise::detail::describe(run.gpu).name, name(run.schedule),
                     run.choices ? run_tokens.format_choices(*run.choices) : run_tokens.format_number(run.seed),
                     run.resident ? fmt::format(":r{}", *run.resident) : "");
}

token parse_token(std::string_view text) {
  try {
    return parse_fields(plain_text::split(text, ':'));
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("bad replay token '{}': {}", text, error.what()));
  }
}

}  // namespace lanewise::sim::detail

namespace lanewise::sim {

options resolve_replay(options chosen) {
  if (chosen.replay.empty()) return chosen;
  const detail::token run = detail::parse_token(chosen.replay);
  chosen.target = lanewise::detail::describe(run.gpu).family;
  chosen.gpu = run.gpu;
  chosen.schedule = run.schedule;
  chosen.seed = run.seed;
  chosen.resident = run.resident;
  return chosen;
}

std::string replay_token(const options& chosen) {
  if (!chosen.replay.empty()) return chosen.replay;
  return detail::format_token(
      {.gpu = gpu_of(chosen), .schedule = chosen.schedule, .seed = chosen.seed, .resident = chosen.resident});
}

}  // namespace lanewise::sim
