#include "toolchain.hpp"

#include <nlohmann/json.hpp>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <system_error>

#include "tools/support/files.hpp"

namespace lanewise::tools {
namespace {

/// The file is a JSON object, and each of its values is a list of strings.
std::map<std::string, command> read_settings(const std::filesystem::path& file) {
  const std::string complaint = file.string() + " is not from this version of lanewise";
  std::map<std::string, command> settings;
  try {
    nlohmann::json::parse(read_file(file)).get_to(settings);
  } catch (const nlohmann::json::exception& error) {
    throw std::runtime_error(complaint + ": " + error.what());
  }
  if (settings["version"] != command{"3"} || settings["clang"].empty()) throw std::runtime_error(complaint);
  return settings;
}

void require_llvm(const toolchain& tools) {
  if (!exists(tools.lowerer)) {
    throw std::runtime_error(
        "this lanewise was built without LLVM 19, which compiles kernels; install the package llvm-19-dev, and build "
        "it "
        "again");
  }
  try {
    process({tools.clang, "-dumpversion"}, {.output = "/dev/null"}).wait();
  } catch (const std::system_error& error) {
    throw std::runtime_error(std::string(error.what()) + "; install the package clang-19");
  }
}

}  // namespace

toolchain find_toolchain() {
  const std::filesystem::path folder = program_folder().parent_path() / "lib" / "lanewise";
  std::map<std::string, command> settings = read_settings(folder / "toolchain");
  // A relative path starts from the file's folder, so an installed tree can be moved.
  const auto include_flags = [&](const std::string& key) {
    command flags;
    for (const std::string& headers : settings[key]) append(flags, {"-I", folder / headers});
    return flags;
  };

  const char* const chosen = std::getenv("LANEWISE_CLANG");
  toolchain tools{.clang = chosen != nullptr && *chosen != '\0' ? chosen : settings["clang"].front(),
                  .lowerer = folder / "lanewise-lower",
                  .preprocessor_flags = include_flags("include"),
                  .amd_headers = include_flags("amd-include"),
                  .nvidia_headers = include_flags("nvidia-include"),
                  .libraries = {},
                  .shared_simulator = folder / "liblanewise_runtime.so",
                  .blas = {},
                  .link_flags = settings["link-flag"]};
  for (const std::string& library : settings["library"]) tools.libraries.push_back(folder / library);
  if (const std::filesystem::path blas = folder / "liblanewise_blas.a"; exists(blas)) {
    tools.blas = {blas, "-Wl,--push-state,--as-needed", "-lopenblas", "-Wl,--pop-state"};
  }
  require_llvm(tools);
  return tools;
}

}  // namespace lanewise::tools
