#include "orphans.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>

namespace lanewise::tools {
namespace {

std::set<pid_t> children() {
  std::set<pid_t> found;
  if (siginfo_t any{}; waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) != 0) return found;
  std::error_code unmounted;
  for (const std::filesystem::path& folder : std::filesystem::directory_iterator("/proc", unmounted)) {
    // The line reads "ID (NAME) STATE PARENT ...", and a name may hold anything.
    std::string line;
    if (!std::getline(std::ifstream(folder / "stat"), line, '\0') || line.rfind(')') == std::string::npos) continue;
    char state = 0;
    pid_t parent = 0;
    std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;
    if (parent == getpid()) found.insert(std::stoi(line));
  }
  return found;
}

/// A shell that replaces itself with us leaves us its children, such as the `tee` that logs our output.
std::optional<std::set<pid_t>>& inherited() {
  static std::optional<std::set<pid_t>> processes;
  return processes;
}

}  // namespace

void adopt_orphans() {
  inherited() = children();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void end_orphans(const std::set<pid_t>& own) {
  while (inherited()) {
    std::set<pid_t> orphans = children();
    std::erase_if(orphans, [&](pid_t child) { return own.contains(child) || inherited()->contains(child); });
    std::erase_if(orphans, [](pid_t orphan) { return kill(orphan, SIGKILL) != 0; });
    if (orphans.empty()) return;
    for (const pid_t orphan : orphans) waitpid(orphan, nullptr, 0);
  }
}

}  // namespace lanewise::tools
