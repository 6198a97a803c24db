#include "request.hpp"

#include <lanewise/core/nearest_target.hpp>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <iomanip>
#include <iterator>
#include <locale>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "tools/support/files.hpp"

namespace lanewise::tools {
namespace {

using names = std::initializer_list<std::string_view>;

bool is_any(std::string_view word, names list) { return std::ranges::find(list, word) != list.end(); }

bool starts_with_any(std::string_view word, names list) {
  return std::ranges::any_of(list, [&](std::string_view prefix) { return word.starts_with(prefix); });
}

command expand_response_files(const command& arguments) {
  command expanded;
  for (const std::string& argument : arguments) {
    if (!argument.starts_with('@')) {
      expanded.push_back(argument);
      continue;
    }
    std::istringstream content(read_file(argument.substr(1)));
    for (std::string word; content >> std::quoted(word);) expanded.push_back(word);
  }
  return expanded;
}

/// Any GPU runs as the modelled one of its family.
target simulated_target(std::string_view name) {
  if (name.starts_with("native")) return target::gfx90a;
  if (const std::optional<target> nearest = detail::nearest_target(name)) return *nearest;
  throw std::invalid_argument("unknown GPU architecture '" + std::string(name) + "'; try gfx90a, gfx1030 or sm_90");
}

/// The simulator's headers need C++20, so an older standard is raised to it.
std::string usable_standard(std::string standard) {
  const std::size_t year = standard.find("++") + 2;
  return standard.substr(year).starts_with('2') ? standard : standard.replace(year, std::string::npos, "20");
}

/// The nearest of 0 to 3 to a flag such as -O2, -Os or -Ofast.
std::string optimisation_level(std::string_view flag) {
  if (is_any(flag, {"-O0", "-Og"})) return "0";
  if (is_any(flag, {"-O", "-O1"})) return "1";
  return is_any(flag, {"-O2", "-Os", "-Oz"}) ? "2" : "3";
}

/// Debugging flags are ours to choose, and the rest steer only a GPU's compiler.
bool is_ignored(std::string_view flag) {
  return starts_with_any(flag, {"-g", "-flto", "-Rpass", "--hip-", "--rocm-", "--gpu-", "--offload-", "--expt-",
                                "-fgpu-", "-fno-gpu-", "-fhip-", "-fno-hip-", "-fcuda-", "-mcode-object-version",
                                "-rdc", "--extended-lambda", "-extended-lambda", "-expt-", "-ftz="}) ||
         is_any(flag, {"-s",
                       "-lamdhip64",
                       "-lcudart",
                       "-G",
                       "-use_fast_math",
                       "--use_fast_math",
                       "-lineinfo",
                       "-munsafe-fp-atomics",
                       "-mno-unsafe-fp-atomics",
                       "-mcumode",
                       "-mno-cumode",
                       "-mno-wavefrontsize64",
                       "-Xarch_host",
                       "--generate-line-info",
                       "--device-debug",
                       "-Wno-deprecated-gpu-targets",
                       "-forward-unknown-to-host-compiler",
                       "--forward-unknown-to-host-compiler",
                       "--restrict",
                       "-save-temps",
                       "--save-temps"});
}

/// The value of nvcc's -Xcompiler is a list, but the commas of some flags are their own.
command split_host_flags(std::string list) {
  if (!starts_with_any(list, {"-Wl,", "-Wp,", "-fsanitize="})) std::ranges::replace(list, ',', ' ');
  std::istringstream words(list);
  return {std::istream_iterator<std::string>(words), {}};
}

bool is_nvcc_warning(std::string_view kinds) {
  return starts_with_any(kinds, {"all-warnings", "cross-execution-space-call", "default-stream-launch",
                                 "ext-lambda-captures-this", "missing-launch-bounds"});
}

class parser {
 public:
  explicit parser(command words) : words_(std::move(words)) {}

  request parse() && {
    for (; at_ < words_.size(); ++at_) {
      if (!word().starts_with('-')) {
        request_.inputs.push_back({kind_of(word()), word()});
      } else if (!take_choice() && !take_nvcc_flag() && !take_stage() && !take_tool_flag() && !is_ignored(word())) {
        request_.common_flags.push_back(word());
      }
    }
    if (wants_wave_64_ && detail::describe(request_.device.value_or(target::gfx90a)).wave_size != 64) {
      throw std::invalid_argument("-mwavefrontsize64 is not modelled on this target; use --offload-arch=gfx90a");
    }
    return std::move(request_);
  }

 private:
  const std::string& word() const { return words_[at_]; }

  /// The value of one of these flags, whether it is joined on or is the next word.
  std::optional<std::string> value_of(names flags) {
    for (const std::string_view flag : flags) {
      if (!word().starts_with(flag)) continue;
      if (word() != flag) return word().substr(flag.size() + (flag.size() > 2 && word()[flag.size()] == '=' ? 1 : 0));
      if (at_ + 1 == words_.size()) throw std::invalid_argument(word() + " needs a value");
      return words_[++at_];
    }
    return std::nullopt;
  }

  input::kind kind_of(const std::filesystem::path& file) const {
    if (language_ == "cu" || language_ == "cuda" || (language_ == "none" && file.extension() == ".cu"))
      return input::kind::cuda;
    if (language_ != "none") return language_ == "c" ? input::kind::c : input::kind::hip;
    if (file.extension() == ".c") return input::kind::c;
    return is_hip_source(file) ? input::kind::hip : input::kind::linker;
  }

  /// A simulated program has one target: the first that is named.
  void choose_device(const std::string& name) {
    const std::optional<target> named = name == "any" ? std::nullopt : std::optional(simulated_target(name));
    if (request_.device || request_.is_for_any_device) return;
    request_.device = named;
    request_.is_for_any_device = !named;
  }

  void choose_default_stream(const std::string& stream) {
    if (!is_any(stream, {"per-thread", "legacy", "null"}))
      throw std::invalid_argument("the default stream is legacy or per-thread, not '" + stream + "'");
    for (const char* macro : {"HIP_API_PER_THREAD_DEFAULT_STREAM", "CUDA_API_PER_THREAD_DEFAULT_STREAM"})
      append(request_.preprocessor_flags, {stream == "per-thread" ? "-D" : "-U", macro});
  }

  bool take_choice() {
    if (is_any(word(),
               {"--genco", "--offload-device-only", "--cuda-device-only", "--offload-host-only", "--cuda-host-only"})) {
      throw std::invalid_argument(word() + " is not supported: the simulator has no code objects");
    }
    if (const auto name = value_of({"--offload-arch", "--amdgpu-target", "--gpu-architecture", "-arch"})) {
      choose_device(*name);
    } else if (const auto standard = value_of({"-std=", "--std"})) {
      if (standard->find("++") != std::string::npos) request_.standard = usable_standard(*standard);
      request_.names_standard_20 = request_.standard == *standard;
    } else if (word().starts_with("-O")) {
      request_.optimisation = optimisation_level(word());
    } else if (const auto sanitizers = value_of({"-fsanitize="})) {
      if (sanitizers->find("thread") != std::string::npos) {
        throw std::invalid_argument("-fsanitize=thread is not supported: the simulator's own checks use its hooks");
      }
      request_.sanitizers.append(request_.sanitizers.empty() ? "" : ",").append(*sanitizers);
    } else if (const auto stream = value_of({"-fgpu-default-stream", "--default-stream", "-default-stream"})) {
      choose_default_stream(*stream);
    } else if (const auto language = value_of({"-x"})) {
      language_ = *language;
    } else if (const auto output = value_of({"-o"})) {
      request_.output = *output;
    } else if (word() == "-mwavefrontsize64") {
      wants_wave_64_ = true;
    } else if (word() == "--print-target") {
      request_.prints_target = true;
    } else if (word() == "-v") {
      request_.verbose = true;
    } else {
      return value_of({"-mllvm", "-Xclang", "-Xarch_device", "-Xoffload-linker"}).has_value();
    }
    return true;
  }

  bool take_nvcc_flag() {
    if (const auto host_flags = value_of({"-Xcompiler", "--compiler-options"})) {
      const command flags = split_host_flags(*host_flags);
      words_.insert(words_.begin() + static_cast<std::ptrdiff_t>(at_) + 1, flags.begin(), flags.end());
      return true;
    }
    if (word() == "-Werror" && at_ + 1 < words_.size() && is_nvcc_warning(words_[at_ + 1])) {
      ++at_;
      return true;
    }
    if (word().starts_with("-Werror=")) return is_nvcc_warning(word().substr(word().find('=') + 1));
    return value_of({"-gencode",        "--generate-code", "-Xptxas",
                     "--ptxas-options", "-Xcudafe",        "-Xfatbin",
                     "-Xnvlink",        "--Werror",        "--diag-suppress",
                     "-diag-suppress",  "--threads",       "-maxrregcount",
                     "--maxrregcount",  "-ccbin",          "--compiler-bindir",
                     "--cudart",        "-cudart",         "--relocatable-device-code",
                     "--ftz",           "--fmad",          "-fmad",
                     "--prec-div",      "-prec-div",       "--prec-sqrt",
                     "-prec-sqrt"})
        .has_value();
  }

  bool take_stage() {
    constexpr std::array<std::pair<std::string_view, stage>, 8> stages{{{"-E", stage::preprocess},
                                                                        {"-M", stage::preprocess},
                                                                        {"-MM", stage::preprocess},
                                                                        {"-fsyntax-only", stage::syntax},
                                                                        {"-S", stage::assembly},
                                                                        {"-c", stage::object},
                                                                        {"--emit-static-lib", stage::archive},
                                                                        {"-lib", stage::archive}}};
    const auto* const named = std::ranges::find(stages, word(), &decltype(stages)::value_type::first);
    if (named == stages.end()) return false;
    request_.goal = std::min(request_.goal, named->second);
    if (word().starts_with("-M")) request_.preprocessor_flags.push_back(word());
    return true;
  }

  /// Flags for the preprocessor alone, or the linker alone.
  bool take_tool_flag() {
    if (is_ignored(word())) return false;
    for (const char* flag :
         {"-D", "-U", "-I", "-include", "-imacros", "-isystem", "-iquote", "-idirafter", "-MF", "-MT", "-MQ"}) {
      if (const auto value = value_of({flag})) {
        append(request_.preprocessor_flags, {flag, *value});
        return true;
      }
    }
    for (const char* flag : {"-l", "-L", "-Xlinker"}) {
      if (const auto value = value_of({flag})) {
        request_.inputs.insert(request_.inputs.end(), {{input::kind::linker, flag}, {input::kind::linker, *value}});
        return true;
      }
    }
    if (starts_with_any(word(), {"-M", "-Wp,"})) {
      request_.preprocessor_flags.push_back(word());
    } else if (starts_with_any(word(), {"-Wl,", "-shared", "-static", "-rdynamic", "-fuse-ld="})) {
      request_.inputs.push_back({input::kind::linker, word()});
    } else {
      return false;
    }
    return true;
  }

  command words_;
  std::size_t at_ = 0;
  std::string language_ = "none";
  bool wants_wave_64_ = false;
  request request_;
};

}  // namespace

bool is_hip_source(const std::filesystem::path& file) {
  std::string extension = file.extension();
  std::ranges::transform(extension, extension.begin(), [](char c) { return std::tolower(c, std::locale::classic()); });
  return file.extension() == ".C" || is_any(extension, {".hip", ".cu", ".cpp", ".cc", ".cxx", ".c++"});
}

request parse_request(const command& arguments) { return parser(expand_response_files(arguments)).parse(); }

}  // namespace lanewise::tools
