#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "tools/support/files.hpp"
#include "tools/support/process.hpp"

namespace lanewise::tools {

struct outcome {
  int code = 0;
  std::string output;
  std::string errors;

  friend std::ostream& operator<<(std::ostream& stream, const outcome& result) {
    return stream << "exit code " << result.code << "\n-- output\n" << result.output << "-- errors\n" << result.errors;
  }
};

/// An empty folder in which to use the two programs as a user would. Its path has a space in it.
class workspace {
 public:
  workspace() { create_directory(folder_); }

  void write(const std::filesystem::path& name, std::string_view content) const {
    create_directories((folder_ / name).parent_path());
    write_file(folder_ / name, content);
  }

  [[nodiscard]] std::string read(const std::filesystem::path& name) const { return read_file(folder_ / name); }

  [[nodiscard]] outcome shell(const std::string& script) const {
    const std::string setup = "unset LANEWISE_CXX LANEWISE_OPTIONS; " + choose_compiler(LANEWISE_WORKSPACE_COMPILER) +
                              "PATH=" + shell_text({LANEWISE_PROGRAMS}) + ":$PATH; " + shell_text({"cd", folder_}) +
                              "; exec </dev/null; ";
    const streams files{.output = scratch_ / "output", .errors = scratch_ / "errors"};
    const int code = process({"sh", "-c", setup + script}, files).wait().code;
    return {code, read_file(files.output), read_file(files.errors)};
  }

  [[nodiscard]] bool can_use(const std::string& compiler) const {
    const bool is_ruled_out = LANEWISE_CLANG_ONLY;
    return !(is_ruled_out && compiler == "g++") && shell("command -v " + compiler).code == 0;
  }

 private:
  static std::string choose_compiler(const std::string& compiler) {
    return compiler.empty() ? "" : "export LANEWISE_CXX=" + shell_text({compiler}) + "; ";
  }

  scratch_folder scratch_;
  std::filesystem::path folder_ = scratch_ / "my work";
};

}  // namespace lanewise::tools
