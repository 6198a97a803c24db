#pragma once

#include <sys/types.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lanewise::tools {

/// What both programs exit with when they cannot do their own job, as `timeout` and `env` do.
inline constexpr int cannot_run_status = 125;

/// A program and its arguments. No shell reads them.
using command = std::vector<std::string>;

void append(command& words, const command& more);

/// The command as one would type it into a POSIX shell.
std::string shell_text(const command& words);

struct streams {
  int input = STDIN_FILENO;
  std::filesystem::path output{};           ///< Empty for our own.
  std::filesystem::path errors{};           ///< Empty for our own.
  std::filesystem::path temporary_files{};  ///< Its TMPDIR, or empty for our own.
};

struct ending {
  int code = 0;    ///< As a shell gives it: 128 more than the signal, if there was one.
  int signal = 0;  ///< What killed the process, or 0.
};

/// A child process, killed if it outlives this object. It is passed any signal that asks us to stop, and
/// whatever it then leaves running is killed. Only Ctrl-C may be ignored for long.
class process {
 public:
  /// Throws if the program cannot be started.
  explicit process(const command& words, const streams& files = {});
  process(const process&) = delete;
  process(process&&) = delete;
  process& operator=(const process&) = delete;
  process& operator=(process&&) = delete;
  ~process();

  std::optional<ending> wait_for(std::chrono::milliseconds timeout);
  ending wait();

 private:
  void pass_on_signals();
  void note_ending(int status, bool was_stopped);

  pid_t id_ = 0;
  std::optional<std::chrono::steady_clock::time_point> deadline_;  ///< When a request to stop becomes SIGKILL.
  std::optional<ending> ending_;
  int signals_passed_ = 0;
};

/// The signal that has asked us to stop, or 0.
int stop_signal();

/// The body of `main`. An exception becomes a message and `cannot_run_status`. Ctrl-C and its kin take effect once
/// `body` has returned, so that children have their say and temporary files are removed.
int run_tool(const char* name, int (*body)(const command&), const command& words);

}  // namespace lanewise::tools
