#include <lanewise/sim/options.hpp>

#include <CLI/CLI.hpp>
#include <wordexp.h>

#include <cstdlib>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

#include "schedules/scheduler.hpp"

namespace lanewise::sim {
namespace {

/// Splits as a shell does, in the order that CLI11 wants.
std::vector<std::string> words_last_first(std::string_view flags) {
  wordexp_t split{};
  if (wordexp(std::string{flags}.c_str(), &split, WRDE_NOCMD) != 0)
    throw std::invalid_argument("quote these options as for a shell: " + std::string{flags});
  std::vector<std::string> words(std::reverse_iterator(split.we_wordv + split.we_wordc),
                                 std::reverse_iterator(split.we_wordv));
  wordfree(&split);
  return words;
}

}  // namespace

options parse_options(std::string_view flags) {
  options chosen;
  CLI::App parser;
  parser.set_help_flag();
  parser.option_defaults()->take_last();

  auto* const wave =
      parser.add_option_function<unsigned>("--wave", [&](unsigned width) { chosen.target = default_target(width); });
  parser
      .add_option_function<std::string>("--target",
                                        [&](const std::string& text) {
                                          chosen.gpu = parse_gpu(text);
                                          chosen.target = parse_target(text);
                                        })
      ->excludes(wave);
  parser.add_option_function<std::string>("--schedule",
                                          [&](const std::string& text) { chosen.schedule = parse_schedule(text); });
  parser.add_option("--seed", chosen.seed);
  parser.add_option_function<unsigned>("--resident", [&](unsigned count) { chosen.resident = count; })
      ->check(CLI::Range(1U, detail::max_resident));
  parser.add_option("--replay", chosen.replay);
  parser.add_option_function<std::string>("--checks", [&](const std::string& text) { chosen.checks = text == "all"; })
      ->check(CLI::IsMember({"all", "none"}));
  parser.add_flag("--strict", chosen.strict);
  parser.add_flag("--leak-check", chosen.leak_check);
  parser.add_option("--kernel", chosen.kernel);
  parser.add_option("--suppress", chosen.suppress);
  parser.add_option("--json", chosen.json);
  parser.add_option("--sarif", chosen.sarif);
  parser.add_option("--html", chosen.html);
  parser.add_option("--device-memory", chosen.device_memory)->transform(CLI::AsSizeValue(false));
  parser.add_option("--devices", chosen.devices)->check(CLI::Range(1U, max_devices));
  parser.add_option("--step-budget", chosen.step_budget)->check(CLI::PositiveNumber);

  try {
    parser.parse(words_last_first(flags));
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(error.what());
  }
  return resolve_replay(chosen);
}

options environment_options() {
  const char* const flags = std::getenv("LANEWISE_OPTIONS");
  return flags == nullptr ? options{} : parse_options(flags);
}

}  // namespace lanewise::sim
