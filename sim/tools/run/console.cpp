#include "console.hpp"

#include <unistd.h>

#include <iostream>
#include <utility>

namespace lanewise::tools {

using namespace std::chrono_literals;

console::console() : is_terminal_(isatty(STDERR_FILENO) != 0), next_progress_(is_terminal_ ? 2s : 15s) {}

void console::write_output(std::string_view text) {
  if (text.empty()) return;
  erase_progress();
  std::cout << text << std::flush;
  if (isatty(STDOUT_FILENO) != 0) is_mid_line_ = !text.ends_with('\n');
}

void console::write_errors(std::string_view text) {
  if (text.empty()) return;
  erase_progress();
  std::cerr << text;
  is_mid_line_ = !text.ends_with('\n');
}

void console::note(std::string_view line) {
  write_errors(std::string(is_mid_line_ ? "\n" : "").append("lanewise-run: ").append(line).append("\n"));
}

void console::begin(std::string activity) { activity_ = std::move(activity); }

void console::show_progress() {
  const auto elapsed = std::chrono::floor<std::chrono::seconds>(clock::now() - start_);
  if (elapsed < next_progress_ || is_mid_line_) return;
  next_progress_ = elapsed + (is_terminal_ ? 1s : 15s);
  const std::string line = "[" + std::to_string(elapsed.count()) + " s] " + activity_;
  if (is_terminal_) {
    std::cerr << "\r\x1b[K" << line;
    shows_progress_ = true;
  } else {
    note(line);
  }
}

void console::erase_progress() {
  if (std::exchange(shows_progress_, false)) std::cerr << "\r\x1b[K";
}

}  // namespace lanewise::tools
