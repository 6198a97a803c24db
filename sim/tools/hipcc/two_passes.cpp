#include "two_passes.hpp"

#include <stdexcept>
#include <string>
#include <system_error>

namespace lanewise::tools {
namespace {

command joined(std::initializer_list<command> parts) {
  command words;
  for (const command& part : parts) append(words, part);
  return words;
}

void require_llvm(const toolchain& tools) {
  if (!exists(tools.lowerer)) {
    throw std::runtime_error(
        "--device-pass needs LLVM 19, and this lanewise was built without it; install the package llvm-19-dev, and "
        "build it again");
  }
  try {
    process({tools.clang, "-dumpversion"}, {.output = "/dev/null"}).wait();
  } catch (const std::system_error& error) {
    throw std::runtime_error(std::string(error.what()) + "; --device-pass needs the package clang-19");
  }
}

/// The language follows the GPU, and not the file's name: the simulator's headers give both sets of spellings.
command language_flags(const toolchain& tools, target device) {
  const std::string name(detail::describe(device).name);
  const command both{"--offload-arch=" + name, "-DLANEWISE_SIM_TARGET=" + name, "-nogpuinc", "-nogpulib"};
  if (device != target::sm_90) return joined({both, tools.amd_headers, {"-x", "hip"}});
  // No toolkit is used, even where one is installed. Its version would choose the calls that a launch makes.
  return joined({both,
                 {"--cuda-path=" + tools.lowerer.parent_path().string(), "-Xclang", "-target-sdk-version=12.0",
                  "--cuda-feature=+ptx80", "--cuda-noopt-device-debug", "-x", "cuda"}});
}

command source_flags(const request& wanted, const toolchain& tools, const two_pass_job& job) {
  command words{tools.clang, "-Qunused-arguments", "-std=" + wanted.standard, "-g", "-fstandalone-debug"};
  if (isatty(STDERR_FILENO) != 0) words.emplace_back("-fdiagnostics-color");
  // These would blame the user for our choice of standard, and for hints that only a GPU's compiler can follow.
  append(words, {"-Wno-deprecated", "-Wno-register", "-Wno-pass-failed", "-Wno-unknown-cuda-version",
                 "-Wno-unsupported-target-opt"});
  append(words, {"-DLANEWISE_SIM_DEVICE_PASS", "-D__HIP_PLATFORM_AMD__", "-U_FORTIFY_SOURCE"});
  if (!wanted.names_standard_20) words.emplace_back("-DLANEWISE_SIM_BEFORE_CXX20");
  append(words, {"-Xclang", "-fcuda-allow-variadic-functions", "-ffp-contract=off"});
  return joined({words,
                 wanted.common_flags,
                 language_flags(tools, job.device),
                 tools.preprocessor_flags,
                 {"-include", "lanewise/sim/frontend/prelude.hpp"},
                 job.is_cuda ? command{"-include", "lanewise/sim/nvcc.hpp"} : command{"-D__HIPCC__"},
                 job.headers});
}

}  // namespace

std::vector<command> two_pass_commands(const request& wanted, const toolchain& tools, const two_pass_job& job,
                                       const scratch_folder& scratch) {
  require_llvm(tools);
  const std::string level = "-O" + wanted.optimisation;
  const command common = source_flags(wanted, tools, job);
  const command host = joined({common, job.host_preprocessor_flags, {"--cuda-host-only", level, job.source}});
  if (wanted.goal == stage::preprocess) return {joined({host, {"-E", "-o", job.output}})};

  // The device pass is the same at every level. Its -O1 only keeps clang from marking functions as not to be inlined.
  const command device = joined({common,
                                 wanted.preprocessor_flags,
                                 {"--cuda-device-only", "-O1", "-fno-strict-aliasing", "-fno-finite-loops",
                                  "-fno-builtin-printf", "-Xclang", "-disable-lifetime-markers", job.source},
                                 {"-MD", "-MF", scratch / "device.d"}});
  if (wanted.goal == stage::syntax) return {joined({device, {"-fsyntax-only"}}), joined({host, {"-fsyntax-only"}})};

  const command to_bitcode{"-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o"};
  // Only with a GPU's binary, even an empty one, does clang say which handle stands for which kernel.
  const command with_registration{"-Xclang", "-fcuda-include-gpubinary", "-Xclang", "/dev/null"};
  // A call that has two copies would be taken for two barriers.
  const command one_copy{"-mllvm", "-tail-dup-placement=false", "-mllvm", "-disable-tail-duplicate"};
  return {joined({device, to_bitcode, {scratch / "device.bc"}}),
          joined({host, with_registration, to_bitcode, {scratch / "host.bc"}}),
          {tools.lowerer, wanted.optimisation, scratch / "host.bc", scratch / "device.bc", scratch / "both.bc"},
          joined({{tools.clang, "-Qunused-arguments", level, "-Xclang", "-disable-llvm-passes", "-fdata-sections"},
                  wanted.common_flags,
                  one_copy,
                  {wanted.goal == stage::assembly ? "-S" : "-c", scratch / "both.bc", "-o", job.output}})};
}

}  // namespace lanewise::tools
