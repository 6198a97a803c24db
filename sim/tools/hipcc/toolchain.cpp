#include "toolchain.hpp"

#include <nlohmann/json.hpp>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <stdexcept>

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
  if (settings["version"] != command{"2"} || settings["compiler"].empty()) throw std::runtime_error(complaint);
  return settings;
}

bool is_clang(const std::string& compiler) {
  const scratch_folder scratch;
  process({compiler, "--version"}, {.output = scratch / "version"}).wait();
  return read_file(scratch / "version").find("clang") != std::string::npos;
}

}  // namespace

toolchain find_toolchain(bool needs_clang) {
  const std::filesystem::path folder = program_folder().parent_path() / "lib" / "lanewise";
  std::map<std::string, command> settings = read_settings(folder / "toolchain");

  toolchain tools;
  const char* chosen = std::getenv("LANEWISE_CXX");
  tools.compiler = chosen != nullptr && *chosen != '\0' ? chosen : settings[needs_clang ? "clang" : "compiler"].at(0);
  tools.is_clang = is_clang(tools.compiler);
  if (needs_clang && !tools.is_clang) {
    throw std::runtime_error(
        "only clang can combine AddressSanitizer with the simulator's checks, and LANEWISE_CXX is " + tools.compiler);
  }

  // A relative path starts from the file's folder, so an installed tree can be moved.
  for (const std::string& headers : settings["include"]) append(tools.preprocessor_flags, {"-I", folder / headers});
  for (const std::string& library : settings["library"]) tools.libraries.push_back(folder / library);
  append(tools.link_flags, settings["link-flag"]);
  tools.hook_flags = settings[tools.is_clang ? "clang-flag" : "gcc-flag"];
  tools.clang = settings["clang"].at(0);
  tools.lowerer = folder / "lanewise-lower";
  for (const std::string& headers : settings["amd-include"]) append(tools.amd_headers, {"-I", folder / headers});
  return tools;
}

}  // namespace lanewise::tools
