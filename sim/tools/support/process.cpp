#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <atomic>
#include <csignal>
#include <exception>
#include <iostream>
#include <set>
#include <system_error>
#include <thread>

#include "base/plain_text.hpp"
#include "orphans.hpp"

namespace lanewise::tools {
namespace {

constexpr std::chrono::milliseconds poll_interval{2};
constexpr std::chrono::seconds time_to_stop{5};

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
  // The terminal sends Ctrl-C to our children itself.
  if (signal != SIGINT || origin->si_code != SI_KERNEL) ++stops().to_pass_on;
}

std::set<pid_t>& running_children() {
  static std::set<pid_t> children;
  return children;
}

std::vector<char*> as_c_strings(command& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

command environment_for(const streams& files) {
  command variables;
  for (char* const* each = environ; *each != nullptr; ++each) variables.emplace_back(*each);
  if (files.temporary_files.empty()) return variables;
  std::erase_if(variables, [](const std::string& each) { return each.starts_with("TMPDIR="); });
  variables.push_back("TMPDIR=" + files.temporary_files.string());
  return variables;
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
  const std::vector<char*> arguments = as_c_strings(owned);
  command variables = environment_for(files);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const auto redirect = [&](int stream, const std::filesystem::path& file) {
    if (!file.empty())
      posix_spawn_file_actions_addopen(&actions, stream, file.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  };
  if (files.input != STDIN_FILENO) posix_spawn_file_actions_adddup2(&actions, files.input, STDIN_FILENO);
  redirect(STDOUT_FILENO, files.output);
  redirect(STDERR_FILENO, files.errors);
  const int error =
      posix_spawnp(&id_, arguments.front(), &actions, nullptr, arguments.data(), as_c_strings(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words.front());
  running_children().insert(id_);
}

process::~process() {
  if (ending_) return;
  kill(id_, SIGTERM);
  deadline_ = std::chrono::steady_clock::now() + time_to_stop;
  int status = 0;
  while (waitpid(id_, &status, WNOHANG) == 0) {
    pass_on_signals();
    std::this_thread::sleep_for(poll_interval);
  }
  note_ending(status, true);
}

void process::pass_on_signals() {
  const auto now = std::chrono::steady_clock::now();
  for (; signals_passed_ < stops().to_pass_on; ++signals_passed_) {
    kill(id_, stop_signal());
    if (stop_signal() != SIGINT && !deadline_) deadline_ = now + time_to_stop;
  }
  if (deadline_ && now > *deadline_) kill(id_, SIGKILL);
}

void process::note_ending(int status, bool was_stopped) {
  ending_ = WIFSIGNALED(status) ? ending{.code = 128 + WTERMSIG(status), .signal = WTERMSIG(status)}
                                : ending{.code = WEXITSTATUS(status)};
  running_children().erase(id_);
  if (was_stopped) end_orphans(running_children());
}

std::optional<ending> process::wait_for(std::chrono::milliseconds timeout) {
  for (; !ending_ && timeout.count() > 0; timeout -= poll_interval) {
    pass_on_signals();
    int status = 0;
    const pid_t ended = waitpid(id_, &status, WNOHANG);
    if (ended < 0) throw std::system_error(errno, std::generic_category(), "cannot wait for a child process");
    if (ended == 0) {
      std::this_thread::sleep_for(poll_interval);
    } else {
      note_ending(status, stop_signal() != 0);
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
  // Under nohup a hang-up stays ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  adopt_orphans();

  int status = cannot_run_status;
  try {
    status = body(words);
  } catch (const std::exception& error) {
    if (stop_signal() == 0) std::cerr << name << ": " << error.what() << '\n';
  }
  std::cout.flush();
  if (stop_signal() != 0) end_orphans({});
  // Dying of the signal tells a calling shell or make to stop as well.
  if (stop_signal() != 0 && std::signal(stop_signal(), SIG_DFL) != SIG_ERR) kill(getpid(), stop_signal());
  return status;
}

}  // namespace lanewise::tools
