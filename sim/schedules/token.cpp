#include "schedules/token.hpp"

#include <fmt/format.h>

#include <charconv>
#include <ranges>
#include <stdexcept>
#include <vector>

#include "schedules/scheduler.hpp"
#include "text/plain_text.hpp"

namespace lanewise::sim::detail {
namespace {

constexpr std::string_view version = "1";

std::uint64_t parse_number(std::string_view text, int base) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
  if (error != std::errc{} || end != text.end()) throw std::invalid_argument(fmt::format("'{}' is not a number", text));
  return number;
}

unsigned parse_resident(std::string_view text) {
  const std::uint64_t resident = text.starts_with('r') ? parse_number(text.substr(1), 10) : 0;
  if (resident == 0 || resident > max_resident) {
    throw std::invalid_argument(fmt::format("its last field must be from r1 to r{}", max_resident));
  }
  return static_cast<unsigned>(resident);
}

token parse_fields(const std::vector<std::string_view>& fields) {
  if (fields.size() < 4 || fields.size() > 5) throw std::invalid_argument("a token looks like 1:gfx90a:random:9f3a");
  if (fields[0] != version) throw std::invalid_argument(fmt::format("this simulator reads version {} only", version));

  token run{.target = parse_target(fields[1]), .schedule = parse_schedule(fields[2])};
  if (fields[3].starts_with('x')) {
    run.choices.emplace();
    for (const std::string_view choice : plain_text::split(fields[3].substr(1), '.'))
      run.choices->push_back(parse_number(choice, 16));
  } else {
    run.seed = parse_number(fields[3], 16);
  }
  if (fields.size() == 5) run.resident = parse_resident(fields[4]);
  return run;
}

}  // namespace

std::string format_token(const token& run) {
  return fmt::format("{}:{}:{}:{}{}", version, lanewise::detail::describe(run.target).name, name(run.schedule),
                     run.choices ? fmt::format("x{:x}", fmt::join(*run.choices, ".")) : fmt::format("{:x}", run.seed),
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
