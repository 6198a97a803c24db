#include "properties/runner/machine_code.hpp"

#include <lanewise/core/nearest_target.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <map>
#include <stdexcept>

namespace lanewise::properties::machine_code {
namespace {

using std::filesystem::path;

std::map<target, std::string> chosen_gpus;

path this_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

/// The build marks a GPU's folder after it has linked the program, so an older mark is that of older sources.
bool is_built(const std::string& gpu) {
  const path mark = this_program().parent_path() / gpu / "built";
  return exists(mark) && last_write_time(mark) >= last_write_time(this_program());
}

std::invalid_argument not_built(const std::string& gpu) {
  return std::invalid_argument(
      fmt::format("the properties' machine code for {0} is missing or out of date; in lanewise's source tree, run "
                  "cmake --build build --target machine-code-{0}",
                  gpu));
}

}  // namespace

std::vector<std::string> gpu_names() {
  return {"gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1151", "gfx1201"};
}

void hand_over(const char* const* argv) {
  const char* const named = std::getenv("LANEWISE_CODE_OBJECTS");
  const path folder = named ? path(named) : this_program().parent_path() / "../lib/lanewise/machine-code";
  const path program = folder / "lanewise-verify";
  execv(program.c_str(), const_cast<char* const*>(argv));
  if (errno == ENOENT) throw not_built("gfx942");
  throw std::runtime_error(fmt::format("cannot run {}: {}", program.string(), std::strerror(errno)));
}

std::vector<std::string> choose_gpus(const std::vector<std::string>& wanted) {
  for (const std::string& gpu : wanted.empty() ? gpu_names() : wanted) {
    if (!is_built(gpu)) {
      if (wanted.empty()) continue;
      throw not_built(gpu);
    }
    const std::string& first = chosen_gpus.try_emplace(detail::nearest_target(gpu).value(), gpu).first->second;
    if (first != gpu && !wanted.empty())
      throw std::invalid_argument(fmt::format("{} and {} take the same tuning rows; run one at a time", first, gpu));
  }
  if (chosen_gpus.empty()) throw not_built("gfx942");
  std::vector<std::string> names;
  for (const auto& [runs_as, gpu] : chosen_gpus) names.push_back(gpu);
  setenv("LANEWISE_CODE_OBJECTS", this_program().parent_path().c_str(), 1);
  setenv("LANEWISE_GPUS", fmt::format("{}", fmt::join(names, " ")).c_str(), 1);
  return names;
}

bool is_running() { return !chosen_gpus.empty(); }

std::string target_name(const std::string& gpu) {
  return std::string(detail::describe(detail::nearest_target(gpu).value()).name);
}

std::string replay_flags(target runs_as) {
  return chosen_gpus.contains(runs_as) ? " --machine-code --target " + chosen_gpus.at(runs_as) : "";
}

}  // namespace lanewise::properties::machine_code
