#include "request.hpp"

#include <lanewise/core/nearest_target.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <initializer_list>
#include <locale>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "nvcc_flags.hpp"
#include "tools/support/files.hpp"

namespace lanewise::tools {
namespace {

using names = std::initializer_list<std::string_view>;

bool is_any(std::string_view word, names list) { return std::ranges::find(list, word) != list.end(); }

bool starts_with_any(std::string_view word, names list) {
  return std::ranges::any_of(list, [&](std::string_view prefix) { return word.starts_with(prefix); });
}

/// Words as in a response file, where quotes may open anywhere, as in -I"my folder".
command split_quoted(const std::string& text) {
  command words(1);
  char quote = '\0';
  for (auto each = text.begin(); each != text.end(); ++each) {
    if (*each == '\\' && each + 1 != text.end()) {
      words.back() += *++each;
    } else if (quote == '\0' ? *each == '"' || *each == '\'' : *each == quote) {
      quote = quote == '\0' ? *each : '\0';
    } else if (quote == '\0' && std::isspace(*each, std::locale::classic())) {
      words.emplace_back();
    } else {
      words.back() += *each;
    }
  }
  std::erase(words, "");
  return words;
}

command expand_response_files(const command& arguments) {
  command expanded;
  for (auto each = arguments.begin(); each != arguments.end(); ++each) {
    const bool is_nvccs = is_any(*each, {"--options-file", "-optf"}) && each + 1 != arguments.end();
    if (!is_nvccs && !each->starts_with('@')) {
      expanded.push_back(*each);
      continue;
    }
    append(expanded, split_quoted(read_file(is_nvccs ? *++each : each->substr(1))));
  }
  return expanded;
}

/// Any GPU runs as the nearest one that is modelled.
gpu_model simulated_gpu(std::string_view name) {
  const std::optional<target> family = detail::nearest_target(name);
  if (!family)
    throw std::invalid_argument("unknown GPU architecture '" + std::string(name) + "'; try gfx90a, gfx1030 or sm_90");
  if (name.starts_with("gfx95")) return gpu_model::gfx950;
  if (name.starts_with("gfx115")) return gpu_model::gfx1151;
  if (family != target::sm_90) return detail::model_of(*family);
  int capability = 0;
  const std::string_view digits = name.substr(name.find('_') + 1);
  std::from_chars(digits.begin(), digits.end(), capability);
  return capability >= 90                       ? gpu_model::sm_90
         : capability == 86 || capability == 89 ? gpu_model::sm_89
                                                : gpu_model::sm_80;
}

/// The nearest of 0 to 3 to a flag such as -O2, -Os or -Ofast.
std::string optimisation_level(std::string_view flag) {
  if (is_any(flag, {"-O0", "-Og"})) return "0";
  if (is_any(flag, {"-O", "-O1"})) return "1";
  return is_any(flag, {"-O2", "-Os", "-Oz"}) ? "2" : "3";
}

/// These allow a loss of precision, and never require one. They would break the simulator's models of rounding and NaN.
bool loosens_arithmetic(std::string_view flag) {
  return is_any(flag, {"-ffast-math", "-ffinite-math-only", "-funsafe-math-optimizations", "-fassociative-math",
                       "-freciprocal-math", "-fapprox-func", "-fno-signed-zeros", "-fno-honor-nans",
                       "-fno-honor-infinities", "-ffp-model=fast"});
}

/// Debugging flags are ours to choose, and the rest steer only a GPU's compiler.
bool is_ignored(std::string_view flag) {
  return loosens_arithmetic(flag) ||
         starts_with_any(flag,
                         {"-g", "-flto", "-Rpass", "--hip-", "--rocm-", "--gpu-", "--offload-", "--expt-", "-fgpu-",
                          "-fno-gpu-", "-fhip-", "-fno-hip-", "-fcuda-", "-mcode-object-version", "-expt-"}) ||
         is_any(flag, {"-s", "-munsafe-fp-atomics", "-mno-unsafe-fp-atomics", "-mcumode", "-mno-cumode",
                       "-mno-wavefrontsize64", "-Xarch_host", "-save-temps", "--save-temps"});
}

/// The simulator stands in for these.
bool is_vendor_library(std::string_view name) {
  if (name.ends_with("_static")) name.remove_suffix(std::string_view("_static").size());
  return is_any(name, {"amdhip64", "hipblas", "rocblas", "cuda", "cudart", "cudadevrt", "culibos", "cublas", "cublasLt",
                       "nvToolsExt"});
}

class parser {
 public:
  explicit parser(command words) : words_(std::move(words)) {}

  request parse() && {
    for (; at_ < words_.size(); ++at_) {
      if (!word().starts_with('-')) {
        request_.inputs.push_back({kind_of(word()), word()});
      } else if (!take_choice() && !take_gpu() && !take_stage() && !take_tool_flag() && !is_ignored(word())) {
        request_.common_flags.push_back(word());
      }
    }
    if (!request_.device && !request_.is_for_any_device) request_.device = newest_generated_;
    if (wants_wave_64_ && detail::describe(request_.device.value_or(gpu_model::gfx90a)).wave_size != 64) {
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
    const bool is_cxx =
        language_ == "c++" || (language_ == "none" && is_hip_source(file) && file.extension() != ".hip");
    if (has_plain_cxx_ && is_cxx) return input::kind::plain_cxx;
    if (language_ != "none") return language_ == "c" ? input::kind::c : input::kind::hip;
    if (file.extension() == ".c") return input::kind::c;
    return is_hip_source(file) ? input::kind::hip : input::kind::linker;
  }

  /// A simulated program has one target: the first that is named.
  void choose_device(const std::string& name) {
    const std::optional<gpu_model> named =
        name == "any" ? std::nullopt : std::optional(simulated_gpu(name.starts_with("native") ? "gfx90a" : name));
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

  bool take_gpu() {
    if (const auto name = value_of({"--offload-arch", "--amdgpu-target"})) {
      choose_device(*name);
    } else if (const auto generated = value_of({generated_gpu_flag})) {
      const gpu_model gpu = simulated_gpu(*generated);
      if (!newest_generated_ || detail::describe(gpu).number > detail::describe(*newest_generated_).number)
        newest_generated_ = gpu;
    } else {
      return false;
    }
    return true;
  }

  bool take_choice() {
    if (is_any(word(), {"--genco", "--offload-device-only", "--cuda-device-only", "--offload-host-only",
                        "--cuda-host-only", "-ptx", "-cubin", "-fatbin"})) {
      throw std::invalid_argument(word() + " is not supported: the simulator has no code objects");
    }
    if (const auto standard = value_of({"-std=", "--std"})) {
      if (standard->find("++") != std::string::npos) request_.standard = *standard;
    } else if (word().starts_with("-O")) {
      request_.optimisation = optimisation_level(word());
    } else if (const auto sanitizers = value_of({"-fsanitize="})) {
      if (sanitizers->find("thread") != std::string::npos) {
        throw std::invalid_argument("-fsanitize=thread is not supported: the simulator's own checks use its hooks");
      }
      request_.sanitizers.append(request_.sanitizers.empty() ? "" : ",").append(*sanitizers);
    } else if (const auto stream = value_of({"-fgpu-default-stream"})) {
      choose_default_stream(*stream);
    } else if (const auto language = value_of({"-x"})) {
      language_ = *language;
    } else if (const auto output = value_of({"-o"})) {
      request_.output = *output;
    } else {
      return take_switch() || value_of({"-mllvm", "-Xclang", "-Xarch_device", "-Xoffload-linker"}).has_value();
    }
    return true;
  }

  bool take_switch() {
    const std::initializer_list<std::pair<std::string_view, bool*>> switches{
        {"-mwavefrontsize64", &wants_wave_64_},
        {"--plain-c++", &has_plain_cxx_},
        {"--print-target", &request_.prints_target},
        {"--shared-simulator", &request_.shares_simulator},
        {"-v", &request_.verbose}};
    for (const auto& [name, setting] : switches) {
      if (word() == name) return *setting = true;
    }
    return false;
  }

  bool take_stage() {
    constexpr std::array<std::pair<std::string_view, stage>, 8> stages{{{"-E", stage::preprocess},
                                                                        {"-M", stage::preprocess},
                                                                        {"-MM", stage::preprocess},
                                                                        {"-fsyntax-only", stage::syntax},
                                                                        {"-S", stage::assembly},
                                                                        {"-c", stage::object},
                                                                        {"--emit-static-lib", stage::archive},
                                                                        {"-dlink", stage::device_link}}};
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
        if (flag == std::string_view("-l") && is_vendor_library(*value)) return true;
        // clang's code needs its own library for OpenMP, which serves GNU's code too.
        if (flag == std::string_view("-l") && (*value == "gomp" || *value == "omp")) {
          request_.inputs.push_back({input::kind::linker, "-fopenmp"});
          return true;
        }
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
  bool has_plain_cxx_ = false;
  std::optional<gpu_model> newest_generated_;
  request request_;
};

}  // namespace

bool is_hip_source(const std::filesystem::path& file) {
  std::string extension = file.extension();
  std::ranges::transform(extension, extension.begin(), [](char c) { return std::tolower(c, std::locale::classic()); });
  return file.extension() == ".C" || is_any(extension, {".hip", ".cu", ".cpp", ".cc", ".cxx", ".c++"});
}

request parse_request(const command& arguments) {
  return parser(translate_nvcc_flags(expand_response_files(arguments))).parse();
}

}  // namespace lanewise::tools
