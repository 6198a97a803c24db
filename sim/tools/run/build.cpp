#include "build.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <stdexcept>
#include <string>

#include "machine_code.hpp"
#include "tools/hipcc/request.hpp"

namespace lanewise::tools {
namespace {

std::string name_of(gpu_model device) { return std::string(detail::describe(device).name); }

program find_built(const run_flags& flags) {
  const std::string& file = flags.inputs.front();
  if (flags.inputs.size() > 1 || access(file.c_str(), X_OK) != 0 || std::filesystem::is_directory(file)) {
    throw std::invalid_argument(
        file + " is neither HIP source (.hip, .cu, .cpp, .cc, .cxx) nor a program; a program's arguments go after --");
  }
  if (!flags.compiler_flags.empty() || !flags.sanitizers.empty() || flags.runs_machine_code) {
    throw std::invalid_argument(file + " is already built; -D, -I and --sanitize need its source");
  }
  return {std::filesystem::absolute(file),
          flags.targets.size() == 1 ? std::optional(flags.targets.front()) : std::nullopt};
}

command build_command(const run_flags& flags, const program& wanted) {
  if (flags.runs_machine_code) {
    command words = flags.compiler_flags;
    append(words, flags.inputs);
    return machine_code_command(flags.gpus, detail::describe(*wanted.device).family, words, wanted.file);
  }
  command words{program_folder() / "lanewise-hipcc", "--offload-arch=" + name_of(*wanted.device),
                flags.gdb ? "-O0" : "-O2", "-o", wanted.file};
  if (!flags.sanitizers.empty()) words.push_back("-fsanitize=" + flags.sanitizers);
  if (isatty(STDERR_FILENO) != 0) words.emplace_back("-fdiagnostics-color=always");
  append(words, flags.compiler_flags);
  append(words, flags.inputs);
  return words;
}

/// Both widths, but sm_90 alone for CUDA. Only lanewise-hipcc can tell that from HIP in a .cu file.
std::vector<gpu_model> default_targets(const run_flags& flags, const scratch_folder& scratch) {
  if (flags.runs_machine_code) return {gpu_model::gfx1100, gpu_model::gfx942};
  if (std::ranges::any_of(flags.inputs, [](const std::string& input) { return input.ends_with(".cu"); })) {
    command words{program_folder() / "lanewise-hipcc", "--print-target"};
    append(words, flags.compiler_flags);
    append(words, flags.inputs);
    process(words, {.output = scratch / "target", .temporary_files = scratch / ""}).wait();
    if (read_file(scratch / "target").starts_with(name_of(gpu_model::sm_90))) return {gpu_model::sm_90};
  }
  return {detail::model_of(sim::default_target(32)), detail::model_of(sim::default_target(64))};
}

std::filesystem::path log_of(const program& built) { return built.file.parent_path().concat(".log"); }

/// Whether the compiler stopped for lack of a header that the drop-in folder has.
bool needs_drop_in(const std::string& log, const std::filesystem::path& folder) {
  const std::size_t error = log.find("fatal error");
  if (error == std::string::npos) return false;
  const std::string line = log.substr(error, log.find('\n', error) - error);
  const std::size_t begin = std::min(line.find("hipcub/"), line.find("cub/"));
  return begin != std::string::npos && exists(folder / line.substr(begin, line.find_first_of("':\33", begin) - begin));
}

}  // namespace

std::vector<program> prepare_programs(const run_flags& flags, const scratch_folder& scratch, console& out) {
  for (const std::string& input : flags.inputs) {
    if (!std::filesystem::exists(input)) throw std::invalid_argument(input + ": no such file");
  }
  const auto source = std::ranges::find_if(flags.inputs, is_hip_source);
  if (source == flags.inputs.end()) return {find_built(flags)};

  std::vector<program> programs;
  std::deque<process> builds;
  for (const gpu_model device : flags.targets.empty() ? default_targets(flags, scratch) : flags.targets) {
    const std::filesystem::path folder = scratch / name_of(device);
    if (!std::filesystem::create_directory(folder)) continue;  // It was named twice.
    const program& wanted = programs.emplace_back(program{folder / std::filesystem::path(*source).stem(), device});
    builds.emplace_back(build_command(flags, wanted),
                        streams{.errors = log_of(wanted), .temporary_files = scratch / ""});
  }

  out.begin("building");
  std::set<std::string> shown;
  for (std::size_t i = 0; i < builds.size(); ++i) {
    while (!builds[i].wait_for(console::tick)) out.show_progress();
    const std::string log = read_file(log_of(programs[i]));
    const std::filesystem::path drop_in = program_folder().parent_path() / "include" / "lanewise" / "drop-in";
    if (const std::string flag = "-I" + drop_in.string();
        needs_drop_in(log, drop_in) && std::ranges::count(flags.compiler_flags, flag) == 0) {
      for (process& build : builds) build.wait();
      for (const program& failed : programs) remove_all(failed.file.parent_path());
      out.note("no CUB or hipCUB was found, so lanewise's headers stand in for it");
      run_flags with_drop_in = flags;
      with_drop_in.compiler_flags.push_back(flag);
      return prepare_programs(with_drop_in, scratch, out);
    }
    if (shown.insert(log).second) out.write_errors(log);
    if (builds[i].wait().code != 0)
      throw build_error("cannot build " + *source + " for " + name_of(*programs[i].device), log);
  }
  return programs;
}

}  // namespace lanewise::tools
