#include "driver.hpp"

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <iterator>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "ptx_escapes.hpp"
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

bool combines_inputs(stage goal) { return goal >= stage::device_link; }

/// A standard such as c++14, gnu++1z or c++2a, raised to 17 or 20 if it is older.
std::string at_least(int year, std::string standard) {
  const std::size_t at = standard.find("++") + 2;
  const std::string own = standard.substr(at);
  const bool suffices = own.starts_with('2') || (year == 17 && (own == "17" || own == "1z"));
  return suffices ? standard : standard.replace(at, std::string::npos, std::to_string(year));
}

/// A source keeps its standard, unless it includes a header of ours that refuses it. Returns whether that happened.
bool raise_standard(two_pass_job& job, const std::string& errors) {
  const std::string before = job.standard;
  if (errors.find("lanewise's HIP and CUDA headers need C++17") != std::string::npos)
    job.standard = at_least(17, job.standard);
  if (errors.find("lanewise needs C++20") != std::string::npos) job.standard = at_least(20, job.standard);
  return job.standard != before;
}

/// Whose headers a source includes.
enum class vendor : std::uint8_t { neither, amd, nvidia };

class driver {
 public:
  explicit driver(const request& wanted) : wanted_(&wanted), tools_(find_toolchain()) {
    for (const input& item : wanted.inputs) {
      if (item.is == input::kind::hip && path(item.word).extension() == ".hip") has_hip_ = true;
      if (item.is != input::kind::cuda) continue;
      const vendor named = vendor_of(item.word);
      if (named != vendor::amd) cuda_sources_.insert(item.word);
      has_hip_ = has_hip_ || named == vendor::amd;
      has_cuda_ = has_cuda_ || named == vendor::nvidia;
    }
  }

  void run() {
    if (wanted_->prints_target) {
      std::cout << (device() ? detail::describe(*device()).name : "any") << '\n';
      return;
    }
    // Device code is the host's code here, so the ordinary link joins it, and this one has nothing to add.
    if (wanted_->goal == stage::device_link) {
      step({{"-w", "-c", "-x", "c", "/dev/null", "-o", wanted_->output.empty() ? "a_dlink.o" : wanted_->output}});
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
      item.is == input::kind::c ? compile_c(item.word, output) : compile(item, output);
      link.push_back(output);
    }
    if (wanted_->goal == stage::archive) make_archive(link);
    if (wanted_->goal == stage::program) make_program(link);
  }

 private:
  std::optional<gpu_model> device() const {
    if (wanted_->is_for_any_device) return std::nullopt;
    // A .cu file that includes neither vendor's headers follows the program's other files.
    const bool is_cuda = has_cuda_ || (!cuda_sources_.empty() && !has_hip_);
    return wanted_->device.value_or(is_cuda ? gpu_model::sm_90 : gpu_model::gfx90a);
  }

  /// The macros that a source ends with tell, even if it has errors, which the real compilation will report.
  vendor vendor_of(const path& source) const {
    command words{tools_.clang, "-std=" + at_least(20, wanted_->standard.empty() ? "gnu++20" : wanted_->standard),
                  "-E",         "-dM",
                  "-x",         "c++",
                  source};
    append(words, leading_include_flags(*wanted_, tools_));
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
    if (macros.find("#define LANEWISE_SIM_CUDA") != std::string::npos) return vendor::nvidia;
    return macros.find("#define __global__") != std::string::npos ? vendor::amd : vendor::neither;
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
    // A process has one simulator. If the program has its own, the shared one lies idle.
    const bool is_shared = std::ranges::count(inputs, "-shared") != 0;
    const command shared{tools_.shared_simulator, "-Xlinker", "-rpath", "-Xlinker",
                         tools_.shared_simulator.parent_path()};
    // The simulator keeps the addresses of a library's kernels and variables.
    if (is_shared) inputs.emplace_back("-Wl,-z,nodelete");
    step({inputs,
          tools_.blas,
          is_shared || wanted_->shares_simulator ? shared : tools_.libraries,
          tools_.link_flags,
          {"-o", output_for({})}});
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

  void compile(const input& source, const path& output) const {
    const bool is_plain = source.is == input::kind::plain_cxx;
    const std::string usual = is_plain ? "gnu++17" : "gnu++20";
    const std::string named = wanted_->standard.empty() ? usual : wanted_->standard;
    two_pass_job job{.source = source.word,
                     .output = output,
                     .device = device(),
                     .is_cuda = cuda_sources_.contains(source.word),
                     .standard = is_plain ? named : at_least(17, named),
                     .headers = {},
                     .host_preprocessor_flags = preprocessor_flags(source.word)};
    if (wanted_->goal == stage::preprocess) add_late_headers(job, {});
    for (;;) {
      std::ostringstream messages;
      try {
        translate((is_plain ? host_pass_commands : two_pass_commands)(*wanted_, tools_, job, scratch_), output,
                  messages);
        std::cerr << messages.str();
        return;
      } catch (const step_failed&) {
        if (stop_signal() != 0) throw;
        if (raise_standard(job, messages.str()) || (!is_plain && add_late_headers(job, messages.str()))) continue;
        std::cerr << messages.str();
        if (!wanted_->standard.empty() && job.standard != named) {
          std::cerr << "lanewise-hipcc: note: " << source.word << " was compiled as " << job.standard << ", not "
                    << named << ", since lanewise's headers need that\n";
        }
        throw;
      }
    }
  }

  /// Some sources rely on the standard headers that ROCm's own bring in. Those would double the time of a small build,
  /// so a source gets them only if it fails without. The same goes for a macro in place of `alignas`, and for mended
  /// PTX. Returns false if it has them already.
  bool add_late_headers(two_pass_job& job, const std::string& errors) const {
    if (!job.headers.empty()) return false;
    job.headers = {"-include", "lanewise/sim/standard_headers.hpp", "-include", "lanewise/sim/late_alignas.hpp"};
    if (job.is_cuda) append(job.headers, mend_ptx_escapes(errors, scratch_));
    return true;
  }

  void translate(const std::vector<command>& steps, const path& output, std::ostream& messages) const {
    // Both passes see most of what there is to warn of.
    std::string said;
    for (const command& words : steps) {
      const path file = scratch_ / "messages";
      // What a failed attempt has preprocessed must not be printed.
      const path printed = scratch_ / "printed";
      try {
        execute(words, {.output = printed, .errors = file});
      } catch (const step_failed&) {
        messages << read_file(file);
        throw;
      }
      std::cout << read_file(printed) << std::flush;
      if (said.empty()) messages << (said = read_file(file));
    }
    if (wanted_->goal >= stage::object) sim::add_red_zones(output);
  }

  const request* wanted_;
  toolchain tools_;
  scratch_folder scratch_;
  std::set<path> cuda_sources_;
  bool has_hip_ = false;
  bool has_cuda_ = false;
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
