#include "input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace lanewise::tools {

repeated_input::repeated_input()
    : start_(lseek(STDIN_FILENO, 0, SEEK_CUR)),
      is_relayed_(start_ < 0 && errno == ESPIPE && isatty(STDIN_FILENO) == 0) {}

int repeated_input::restart() {
  if (!is_relayed_) {
    lseek(STDIN_FILENO, start_, SEEK_SET);
    return STDIN_FILENO;
  }
  close_pipe();
  passed_ = 0;
  // We keep the reading end open too, so a program that exits early causes no SIGPIPE here.
  if (pipe2(pipe_.data(), O_CLOEXEC) != 0 || fcntl(pipe_[1], F_SETFL, O_NONBLOCK) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot pass on standard input");
  }
  return pipe_[0];
}

bool repeated_input::feed() {
  if (pipe_[1] < 0) return false;
  if (passed_ == recorded_.size()) record();
  if (passed_ == recorded_.size()) {
    if (has_ended_) close(std::exchange(pipe_[1], -1));
    return false;
  }
  const ssize_t written = write(pipe_[1], &recorded_[passed_], recorded_.size() - passed_);
  if (written > 0) passed_ += static_cast<std::size_t>(written);
  return written > 0;
}

void repeated_input::record() {
  pollfd ready{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  if (has_ended_ || poll(&ready, 1, 0) <= 0) return;
  std::array<char, 65536> chunk{};
  const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
  has_ended_ = count <= 0;
  if (!has_ended_) recorded_.append(chunk.data(), static_cast<std::size_t>(count));
}

void repeated_input::close_pipe() {
  for (int& end : pipe_) {
    if (end >= 0) close(std::exchange(end, -1));
  }
}

}  // namespace lanewise::tools
