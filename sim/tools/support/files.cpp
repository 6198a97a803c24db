#include "files.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

namespace lanewise::tools {
namespace {

[[noreturn]] void fail(const std::string& action, const std::filesystem::path& file, int error = errno) {
  throw std::system_error(error, std::generic_category(), "cannot " + action + " " + file.string());
}

}  // namespace

std::string read_file(const std::filesystem::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) fail("read", file);
  if (std::filesystem::is_directory(file)) fail("read", file, EISDIR);
  std::ostringstream content;
  content << stream.rdbuf();
  return std::move(content).str();
}

void write_file(const std::filesystem::path& file, std::string_view content) {
  std::ofstream stream(file, std::ios::binary);
  if (!(stream << content << std::flush)) fail("write", file);
}

std::filesystem::path program_folder() { return std::filesystem::canonical("/proc/self/exe").parent_path(); }

scratch_folder::scratch_folder() {
  std::string name = std::filesystem::temp_directory_path() / "lanewise-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail("create", name);
  path_ = name;
}

scratch_folder::~scratch_folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace lanewise::tools
