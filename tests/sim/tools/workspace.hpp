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
    const std::string setup = "unset LANEWISE_CLANG LANEWISE_OPTIONS; " + choose_compiler(LANEWISE_WORKSPACE_CLANG) +
                              "PATH=" + shell_text({LANEWISE_PROGRAMS}) + ":$PATH; " + shell_text({"cd", folder_}) +
                              "; exec </dev/null; ";
    const streams files{.output = scratch_ / "output", .errors = scratch_ / "errors"};
    const int code = process({"sh", "-c", setup + script}, files).wait().code;
    return {code, read_file(files.output), without_progress(read_file(files.errors))};
  }

 private:
  /// On a busy machine, lanewise-run now and then says how long it has taken.
  static std::string without_progress(std::string errors) {
    for (std::size_t at = 0; (at = errors.find("lanewise-run: [", at)) != std::string::npos;)
      errors.erase(at, errors.find('\n', at) + 1 - at);
    return errors;
  }

  static std::string choose_compiler(const std::string& compiler) {
    return compiler.empty() ? "" : "export LANEWISE_CLANG=" + shell_text({compiler}) + "; ";
  }

  scratch_folder scratch_;
  std::filesystem::path folder_ = scratch_ / "my work";
};

}  // namespace lanewise::tools
