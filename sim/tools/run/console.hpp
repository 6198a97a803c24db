#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace lanewise::tools {

/// Standard output and error, shared by the program, our notes and a line of progress.
class console {
 public:
  /// How often to call `show_progress` while waiting.
  static constexpr std::chrono::milliseconds tick{50};

  console();
  console(const console&) = delete;
  console(console&&) = delete;
  console& operator=(const console&) = delete;
  console& operator=(console&&) = delete;
  ~console() { erase_progress(); }

  void write_output(std::string_view text);
  void write_errors(std::string_view text);
  /// A line of our own, after our name.
  void note(std::string_view line);

  /// Names what we now wait for.
  void begin(std::string activity);
  /// Once things have taken a while: on a terminal, a line that rewrites itself; elsewhere, a line now and then.
  void show_progress();

 private:
  using clock = std::chrono::steady_clock;

  void erase_progress();

  bool is_terminal_;
  bool shows_progress_ = false;
  bool is_mid_line_ = false;
  std::string activity_;
  clock::time_point start_ = clock::now();
  std::chrono::seconds next_progress_;
};

}  // namespace lanewise::tools
