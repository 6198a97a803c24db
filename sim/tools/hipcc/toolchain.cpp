#include "toolchain.hpp"

#include <cstdlib>
#include <filesystem>
#include <map>
#include <sstream>
#include <stdexcept>

#include "tools/support/files.hpp"

namespace lanewise::tools {
namespace {

/// Each line is a key, a space and one value. A key may come many times.
std::map<std::string, command> read_settings(const std::filesystem::path& file) {
  std::map<std::string, command> settings;
  std::istringstream lines(read_file(file));
  for (std::string key, value; lines >> key && std::getline(lines, value);) {
    if (value.size() > 1) settings[key].push_back(value.substr(1));
  }
  if (settings["version"] != command{"1"} || settings["compiler"].empty()) {
    throw std::runtime_error(file.string() + " is not from this version of lanewise");
  }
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
  return tools;
}

}  // namespace lanewise::tools
