#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <atomic>
#include <csignal>
#include <exception>
#include <iostream>
#include <system_error>
#include <thread>

#include "text/plain_text.hpp"

namespace lanewise::tools {
namespace {

struct stop_requests {
  std::atomic<int> signal;
  std::atomic<int> to_pass_on;
};

stop_requests& stops() {
  static constinit stop_requests requests{};
  return requests;
}

void note_stop(int signal, siginfo_t* origin, void* /*context*/) {
  stops().signal = signal;
  // The terminal signals our children itself.
  if (origin->si_code != SI_KERNEL) ++stops().to_pass_on;
}

}  // namespace

void append(command& words, const command& more) { words.insert(words.end(), more.begin(), more.end()); }

std::string shell_text(const command& words) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : " ").append(plain_text::shell_quoted(word));
  return text;
}

process::process(const command& words, const streams& files) {
  command owned = words;
  std::vector<char*> arguments;
  for (std::string& word : owned) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const auto redirect = [&](int stream, const std::filesystem::path& file) {
    if (!file.empty())
      posix_spawn_file_actions_addopen(&actions, stream, file.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  };
  if (files.input != STDIN_FILENO) posix_spawn_file_actions_adddup2(&actions, files.input, STDIN_FILENO);
  redirect(STDOUT_FILENO, files.output);
  redirect(STDERR_FILENO, files.errors);
  const int error = posix_spawnp(&id_, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words.front());
}

process::~process() {
  if (ending_) return;
  kill(id_, SIGTERM);
  waitpid(id_, nullptr, 0);
}

std::optional<ending> process::wait_for(std::chrono::milliseconds patience) {
  constexpr std::chrono::milliseconds pause{2};
  for (; !ending_ && patience.count() > 0; patience -= pause) {
    for (; signals_passed_ < stops().to_pass_on; ++signals_passed_) kill(id_, stop_signal());
    int status = 0;
    const pid_t ended = waitpid(id_, &status, WNOHANG);
    if (ended < 0) throw std::system_error(errno, std::generic_category(), "cannot wait for a child process");
    if (ended == 0) {
      std::this_thread::sleep_for(pause);
    } else if (WIFSIGNALED(status)) {
      ending_ = {.code = 128 + WTERMSIG(status), .signal = WTERMSIG(status)};
    } else {
      ending_ = {.code = WEXITSTATUS(status)};
    }
  }
  return ending_;
}

ending process::wait() {
  while (true) {
    if (const std::optional<ending> ended = wait_for(std::chrono::hours{1})) return *ended;
  }
}

int stop_signal() { return stops().signal; }

int run_tool(const char* name, int (*body)(const command&), const command& words) {
  struct sigaction action{};
  action.sa_sigaction = note_stop;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGPIPE}) sigaction(signal, &action, nullptr);

  int status = cannot_run_status;
  try {
    status = body(words);
  } catch (const std::exception& error) {
    if (stop_signal() == 0) std::cerr << name << ": " << error.what() << '\n';
  }
  std::cout.flush();
  // Dying of the signal tells a calling shell or make to stop as well.
  if (stop_signal() != 0 && std::signal(stop_signal(), SIG_DFL) != SIG_ERR) kill(getpid(), stop_signal());
  return status;
}

}  // namespace lanewise::tools
