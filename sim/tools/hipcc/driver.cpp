#include "driver.hpp"

#include <algorithm>
#include <iostream>
#include <iterator>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>

#include "toolchain.hpp"
#include "tools/instrument/instrument.hpp"
#include "tools/support/files.hpp"
#include "two_passes.hpp"

namespace lanewise::tools {
namespace {

using std::filesystem::path;

/// The step has already said why.
struct step_failed {
  int status;
};

bool combines_inputs(stage goal) { return goal >= stage::archive; }

class driver {
 public:
  explicit driver(const request& wanted) : wanted_(&wanted), tools_(find_toolchain()) {
    for (const input& item : wanted.inputs) {
      if (item.is == input::kind::cuda && !includes_hip(item.word)) cuda_sources_.insert(item.word);
    }
  }

  void run() {
    if (wanted_->prints_target) {
      std::cout << (device() ? detail::describe(*device()).name : "any") << '\n';
      return;
    }
    command link;
    for (const input& item : wanted_->inputs) {
      if (item.is == input::kind::linker) {
        link.push_back(item.word);
        continue;
      }
      const path output =
          combines_inputs(wanted_->goal) ? scratch_ / (std::to_string(link.size()) + ".o") : output_for(item.word);
      item.is == input::kind::c ? compile_c(item.word, output) : compile_hip(item.word, output);
      link.push_back(output);
    }
    if (wanted_->goal == stage::archive) make_archive(link);
    if (wanted_->goal == stage::program) make_program(link);
  }

 private:
  std::optional<target> device() const {
    if (wanted_->is_for_any_device) return std::nullopt;
    return wanted_->device.value_or(cuda_sources_.empty() ? target::gfx90a : target::sm_90);
  }

  /// Whether a source reaches HIP's headers other than through CUDA's. The macros that it ends with tell, even if
  /// it has errors, which the real compilation will report.
  bool includes_hip(const path& source) const {
    command words{tools_.clang, "-std=" + wanted_->standard, "-E", "-dM", "-x", "c++", source};
    append(words, tools_.preprocessor_flags);
    append(words, wanted_->preprocessor_flags);
    // Whatever the user asks for, the answer must be macros. Their dependency file is the compilation's, if there is
    // one.
    std::erase_if(words, [](const std::string& word) { return word == "-M" || word == "-MM"; });
    if (!wanted_->prints_target || std::ranges::count(words, "-MF") == 0) append(words, {"-MF", scratch_ / "probe.d"});
    words.emplace_back("-MD");
    process(words, {.output = scratch_ / "macros", .errors = scratch_ / "errors", .temporary_files = scratch_ / ""})
        .wait();
    const std::string macros = read_file(scratch_ / "macros");
    return macros.find("#define __global__") != std::string::npos &&
           macros.find("#define LANEWISE_SIM_CUDA") == std::string::npos;
  }

  void execute(const command& words, streams files = {}) const {
    files.temporary_files = scratch_ / "";
    if (wanted_->verbose) std::cerr << shell_text(words) << '\n';
    const int status = process(words, files).wait().code;
    if (status != 0 || stop_signal() != 0) throw step_failed{status};
  }

  void step(std::initializer_list<command> parts) const {
    command words{tools_.clang, "-Qunused-arguments", "-Wno-unknown-warning-option"};
    if (isatty(STDERR_FILENO) != 0) words.emplace_back("-fdiagnostics-color");
    append(words, wanted_->common_flags);
    append(words, sanitizer_flags(*wanted_));
    for (const command& part : parts) append(words, part);
    execute(words);
  }

  /// Libraries are left for the program's link.
  void make_archive(const command& inputs) const {
    command words{"ar", "rcsD", output_for({})};
    std::ranges::copy_if(inputs, std::back_inserter(words), [](const path& word) { return word.extension() == ".o"; });
    // `ar` would keep the members of an earlier build.
    if (is_regular_file(output_for({}))) remove(output_for({}));
    execute(words);
  }

  void make_program(command inputs) const {
    // ROCm's linker takes an archive that comes before its users. GNU's does so within a group, and groups do not nest.
    const auto opens_group = [](const std::string& word) {
      return word.find("-start-group") != std::string::npos || word.find("-(") != std::string::npos;
    };
    if (std::ranges::none_of(inputs, opens_group)) {
      inputs.insert(inputs.begin(), "-Wl,--start-group");
      inputs.emplace_back("-Wl,--end-group");
    }
    // A process has one simulator, which a shared library finds in the program.
    const bool is_shared = std::ranges::count(inputs, "-shared") != 0;
    step({inputs, is_shared ? command{} : tools_.libraries, tools_.link_flags, {"-o", output_for({})}});
  }

  path output_for(const path& source) const {
    if (!wanted_->output.empty()) return wanted_->output;
    if (combines_inputs(wanted_->goal)) return "a.out";
    if (wanted_->goal == stage::preprocess) return "-";
    return source.filename().replace_extension(wanted_->goal == stage::assembly ? ".s" : ".o");
  }

  command goal_flags(const path& output) const {
    if (wanted_->goal == stage::syntax) return {"-fsyntax-only"};
    if (wanted_->goal == stage::preprocess) return {"-E", "-o", output};
    return {wanted_->goal == stage::assembly ? "-S" : "-c", "-o", output};
  }

  /// The user's flags. Left to itself, the compiler would name a dependency file and its rule after our temporary file.
  command preprocessor_flags(const path& source) const {
    command flags = wanted_->preprocessor_flags;
    const auto has = [&](const char* flag) { return std::ranges::count(wanted_->preprocessor_flags, flag) != 0; };
    if (wanted_->goal == stage::preprocess || !(has("-MD") || has("-MMD"))) return flags;
    if (!has("-MF")) append(flags, {"-MF", output_for(source).replace_extension(".d")});
    if (!has("-MT") && !has("-MQ")) append(flags, {"-MQ", output_for(source)});
    return flags;
  }

  void compile_c(const path& source, const path& output) const {
    step({preprocessor_flags(source), goal_flags(output), {"-O2", "-g", "-x", "c", source}});
  }

  /// Some sources rely on the standard headers that ROCm's own bring in. Those would double the time of a small build,
  /// so a source gets them only if it fails without.
  void compile_hip(const path& source, const path& output) const {
    if (wanted_->goal != stage::preprocess) {
      try {
        std::ostringstream warnings;
        translate(source, output, {}, warnings);
        std::cerr << warnings.str();
        return;
      } catch (const step_failed&) {
        if (stop_signal() != 0) throw;
      }
    }
    translate(source, output, {"-include", "lanewise/sim/standard_headers.hpp"}, std::cerr);
  }

  void translate(const path& source, const path& output, const command& headers, std::ostream& messages) const {
    const two_pass_job job{.source = source,
                           .output = output,
                           .device = device(),
                           .is_cuda = cuda_sources_.contains(source),
                           .headers = headers,
                           .host_preprocessor_flags = preprocessor_flags(source)};
    // Both passes see most of what there is to warn of.
    std::string said;
    for (const command& words : two_pass_commands(*wanted_, tools_, job, scratch_)) {
      const path file = scratch_ / "messages";
      try {
        execute(words, {.errors = file});
      } catch (const step_failed&) {
        messages << read_file(file);
        throw;
      }
      if (said.empty()) messages << (said = read_file(file));
    }
    if (wanted_->goal >= stage::object) sim::add_red_zones(output);
  }

  const request* wanted_;
  toolchain tools_;
  scratch_folder scratch_;
  std::set<path> cuda_sources_;
};

}  // namespace

int build(const request& wanted) {
  if (wanted.inputs.empty()) throw std::invalid_argument("no input files");
  const auto sources =
      std::ranges::count_if(wanted.inputs, [](const input& item) { return item.is != input::kind::linker; });
  if (sources > 1 && !combines_inputs(wanted.goal) && !wanted.output.empty()) {
    throw std::invalid_argument("-o names one file, but each of the sources makes its own");
  }
  for (const input& item : wanted.inputs) {
    std::error_code absent;
    if (equivalent(wanted.output, item.word, absent))
      throw std::invalid_argument("-o would overwrite the input " + item.word);
  }
  // As in `-o main.hip kernels.hip`, where the output's name was forgotten.
  if (std::error_code absent;
      wanted.goal > stage::syntax && is_hip_source(wanted.output) && is_regular_file(wanted.output, absent)) {
    throw std::invalid_argument("-o would overwrite the source " + wanted.output.string());
  }
  try {
    driver(wanted).run();
    return 0;
  } catch (const step_failed& failure) {
    return failure.status;
  }
}

}  // namespace lanewise::tools
