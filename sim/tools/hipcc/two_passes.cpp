#include "two_passes.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <system_error>

namespace lanewise::tools {
namespace {

command joined(std::initializer_list<command> parts) {
  command words;
  for (const command& part : parts) append(words, part);
  return words;
}

/// The CUDA toolkit's libraries of headers, such as CUB. They come last, so that the simulator's own take precedence.
command toolkit_headers() {
  const char* const chosen = std::getenv("CUDA_PATH");
  const std::filesystem::path toolkit = chosen != nullptr && *chosen != '\0' ? chosen : "/usr/local/cuda";
  return {"-idirafter", toolkit / "include" / "cccl", "-idirafter", toolkit / "include"};
}

/// The language follows the GPU, and not the file's name: the simulator's headers give both sets of spellings.
command language_flags(const toolchain& tools, std::optional<gpu_model> device) {
  const command own_headers{"-nogpuinc", "-nogpulib", "-U__AMDGCN_WAVEFRONT_SIZE", "-U__AMDGCN_WAVEFRONT_SIZE__"};
  // Code for every target is that for one of them, with nothing to tell it which.
  if (!device) return joined({own_headers, {"--offload-arch=gfx90a", "-U__gfx90a__", "-U__GFX9__", "-x", "hip"}});

  const std::string name(detail::describe(*device).name);
  const std::string width = std::to_string(detail::describe(*device).wave_size);
  const std::string family(detail::describe(detail::describe(*device).family).name);
  // clang 19 does not know gfx950.
  const command gpu = device == gpu_model::gfx950 ? command{"--offload-arch=gfx942", "-U__gfx942__"}
                                                  : command{"--offload-arch=" + name};
  const command both = joined({own_headers,
                               gpu,
                               {"-DLANEWISE_SIM_GPU=" + name, "-DLANEWISE_SIM_TARGET=" + family,
                                "-D__AMDGCN_WAVEFRONT_SIZE=" + width, "-D__AMDGCN_WAVEFRONT_SIZE__=" + width}});
  // On gfx942, rocPRIM's look-back would rely on that GPU's caches in place of the fences that the memory model needs.
  const command with_fences{"-DROCPRIM_DETAIL_LOOKBACK_SCAN_STATE_WITHOUT_SLOW_FENCES=0"};
  if (detail::describe(*device).family != target::sm_90)
    return joined({both, tools.amd_headers, with_fences, {"-D__" + name + "__", "-x", "hip"}});
  // clang is told of no toolkit, even where one is installed. Its version would choose the calls that a launch makes.
  return joined({both,
                 tools.nvidia_headers,
                 toolkit_headers(),
                 {"-D__CUDA_ARCH_LIST__=" + name.substr(name.find('_') + 1) + "0"},
                 {"--cuda-path=" + tools.lowerer.parent_path().string(), "-Xclang", "-target-sdk-version=12.0",
                  "--cuda-feature=+ptx80", "--cuda-noopt-device-debug", "-x", "cuda"}});
}

bool has_sanitizer(const request& wanted, std::string_view name) {
  return wanted.sanitizers.find(name) != std::string::npos;
}

/// clang's driver keeps sanitizers from a GPU's pass, and its front end takes no group of checks. The simulator has its
/// own for addresses.
command device_sanitizer_flags(const request& wanted) {
  command words;
  if (has_sanitizer(wanted, "address")) append(words, {"-Xclang", "-fsanitize=address"});
  if (has_sanitizer(wanted, "undefined")) {
    append(words, {"-Xclang",
                   "-fsanitize=bool,builtin,enum,float-cast-overflow,integer-divide-by-zero,return,shift-base,"
                   "shift-exponent,signed-integer-overflow,unreachable"});
  }
  return words;
}

command source_flags(const request& wanted, const toolchain& tools, const two_pass_job& job) {
  command words{tools.clang, "-Qunused-arguments", "-std=" + job.standard, "-g", "-fstandalone-debug"};
  if (isatty(STDERR_FILENO) != 0) words.emplace_back("-fdiagnostics-color");
  // These would blame the user for our choice of standard, and for hints that only a GPU's compiler can follow.
  append(words, {"-Wno-deprecated", "-Wno-register", "-Wno-c++20-extensions", "-Wno-pass-failed",
                 "-Wno-unknown-cuda-version", "-Wno-unsupported-target-opt", "-Wno-unknown-warning-option",
                 "-Wno-unknown-pragmas", "-Wno-unknown-attributes"});
  // The compilers of ROCm 6.2 and of CUDA accept these, and clang 19 does not.
  append(words, {"-Wno-missing-template-arg-list-after-template-kw"});
  if (job.is_cuda) append(words, {"-Wno-c++11-narrowing", "-Wno-error=return-mismatch"});
  append(words, {"-DLANEWISE_SIM_DEVICE_PASS", "-D__HIP_PLATFORM_AMD__", "-U_FORTIFY_SOURCE"});
  if (job.standard != wanted.standard) append(words, {"-DLANEWISE_SIM_BEFORE_CXX20", "-fno-char8_t"});
  append(words, {"-Xclang", "-fcuda-allow-variadic-functions", "-ffp-contract=off"});
  return joined({words,
                 wanted.common_flags,
                 leading_include_flags(wanted, tools),
                 language_flags(tools, job.device),
                 tools.preprocessor_flags,
                 {"-include", "lanewise/sim/frontend/prelude.hpp"},
                 job.is_cuda ? command{"-include", "lanewise/sim/frontend/nvcc.hpp"} : command{"-D__HIPCC__"},
                 job.headers});
}

command to_bitcode(const std::filesystem::path& output) {
  return {"-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", output};
}

/// Adds lanewise-lower and the code generator to the passes that make bitcode.
std::vector<command> with_last_steps(std::vector<command> steps, const std::filesystem::path& device_code,
                                     const request& wanted, const toolchain& tools, const two_pass_job& job,
                                     const scratch_folder& scratch) {
  // A call that has two copies would be taken for two barriers.
  const command one_copy{"-mllvm", "-tail-dup-placement=false", "-mllvm", "-disable-tail-duplicate"};
  // AddressSanitizer is the last of clang's passes, and lanewise-lower has run the others.
  const command passes =
      has_sanitizer(wanted, "address") ? sanitizer_flags(wanted) : command{"-Xclang", "-disable-llvm-passes"};
  steps.push_back({tools.lowerer, wanted.optimisation, scratch / "host.bc", device_code, scratch / "both.bc"});
  steps.push_back(joined({{tools.clang, "-Qunused-arguments", "-Wno-unknown-warning-option", "-O" + wanted.optimisation,
                           "-fdata-sections"},
                          passes,
                          wanted.common_flags,
                          one_copy,
                          {wanted.goal == stage::assembly ? "-S" : "-c", scratch / "both.bc", "-o", job.output}}));
  return steps;
}

}  // namespace

command leading_include_flags(const request& wanted, const toolchain& tools) {
  // The simulator replaces or wraps these. The library's back end is among them, since the target chooses that.
  constexpr std::array telling{"cuda_runtime.h",      "cuda.h",
                               "cublas_v2.h",         "nvrtc.h",
                               "cuda_profiler_api.h", "hip/hip_runtime.h",
                               "hipblas.h",           "hipblas/hipblas.h",
                               "curand_kernel.h",     "cuda/std/version",
                               "thrust/version.h",    "lanewise/backend/device.hpp"};
  const command own = joined({tools.preprocessor_flags, tools.amd_headers, tools.nvidia_headers});
  const command& given = wanted.preprocessor_flags;
  command flags;
  for (std::size_t at = 1; at < given.size(); ++at) {
    if (given[at - 1] != "-I") continue;
    const std::filesystem::path folder = given[at];
    std::error_code ignored;
    if (std::ranges::none_of(telling, [&](const char* header) { return exists(folder / header, ignored); }) &&
        std::ranges::none_of(own, [&](const std::string& each) { return equivalent(folder, each, ignored); }))
      append(flags, {"-I", folder});
  }
  return flags;
}

command sanitizer_flags(const request& wanted) {
  if (wanted.sanitizers.empty()) return {};
  return {"-fsanitize=" + wanted.sanitizers, "-fno-sanitize-recover=all", "-Wno-option-ignored"};
}

std::vector<command> two_pass_commands(const request& wanted, const toolchain& tools, const two_pass_job& job,
                                       const scratch_folder& scratch) {
  const std::string level = "-O" + wanted.optimisation;
  const command common = source_flags(wanted, tools, job);
  const command host =
      joined({common, job.host_preprocessor_flags, sanitizer_flags(wanted), {"--cuda-host-only", level, job.source}});
  if (wanted.goal == stage::preprocess) return {joined({host, {"-E", "-o", job.output}})};

  // The device pass is the same at every level. Its -O1 only keeps clang from marking functions as not to be inlined.
  const command device = joined({common,
                                 wanted.preprocessor_flags,
                                 device_sanitizer_flags(wanted),
                                 {"--cuda-device-only", "-O1", "-fno-strict-aliasing", "-fno-finite-loops",
                                  "-fno-builtin-printf", "-Xclang", "-disable-lifetime-markers", job.source},
                                 {"-MD", "-MF", scratch / "device.d"}});
  if (wanted.goal == stage::syntax) return {joined({device, {"-fsyntax-only"}}), joined({host, {"-fsyntax-only"}})};

  // Only with a GPU's binary, even an empty one, does clang say which handle stands for which kernel.
  const command with_registration{"-Xclang", "-fcuda-include-gpubinary", "-Xclang", "/dev/null"};
  return with_last_steps({joined({device, to_bitcode(scratch / "device.bc")}),
                          joined({host, with_registration, to_bitcode(scratch / "host.bc")})},
                         scratch / "device.bc", wanted, tools, job, scratch);
}

std::vector<command> host_pass_commands(const request& wanted, const toolchain& tools, const two_pass_job& job,
                                        const scratch_folder& scratch) {
  command host{tools.clang,
               "-Qunused-arguments",
               "-Wno-unknown-warning-option",
               "-std=" + job.standard,
               "-Wno-c++20-extensions",
               "-g",
               "-DLANEWISE_SIM_PLAIN_CXX"};
  if (isatty(STDERR_FILENO) != 0) host.emplace_back("-fdiagnostics-color");
  if (job.standard != wanted.standard) append(host, {"-Wno-deprecated", "-Wno-register", "-fno-char8_t"});
  host = joined({host,
                 wanted.common_flags,
                 leading_include_flags(wanted, tools),
                 tools.preprocessor_flags,
                 job.host_preprocessor_flags,
                 sanitizer_flags(wanted),
                 {"-O" + wanted.optimisation, "-x", "c++", job.source}});
  if (wanted.goal == stage::preprocess) return {joined({host, {"-E", "-o", job.output}})};
  if (wanted.goal == stage::syntax) return {joined({host, {"-fsyntax-only"}})};
  return with_last_steps({joined({host, to_bitcode(scratch / "host.bc")})}, "/dev/null", wanted, tools, job, scratch);
}

}  // namespace lanewise::tools
