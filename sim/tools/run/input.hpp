#pragma once

#include <sys/types.h>

#include <array>
#include <cstddef>
#include <string>

namespace lanewise::tools {

/// Gives every run the same standard input. A file is rewound. A pipe is recorded as it is passed on, never waited
/// for, since it may stay open for ever. A terminal is left alone.
class repeated_input {
 public:
  repeated_input();
  repeated_input(const repeated_input&) = delete;
  repeated_input(repeated_input&&) = delete;
  repeated_input& operator=(const repeated_input&) = delete;
  repeated_input& operator=(repeated_input&&) = delete;
  ~repeated_input() { close_pipe(); }

  /// The descriptor for the next run to read.
  int restart();
  /// Passes on whatever can be passed without waiting. Returns whether there was any.
  bool feed();

 private:
  void close_pipe();
  void record();

  off_t start_;
  bool is_relayed_;
  std::string recorded_;
  bool has_ended_ = false;
  std::size_t passed_ = 0;
  std::array<int, 2> pipe_{-1, -1};
};

}  // namespace lanewise::tools
