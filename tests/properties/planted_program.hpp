#pragma once

// Runs the program that is built from planted.cpp, as a user would from a shell.

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdio>
#include <string>

namespace planted {

inline const std::string program = "'" PLANTED_PROGRAM "' ";

struct finished {
  int code;
  std::string output;
};

inline finished shell(const std::string& command) {
  std::FILE* const pipe = popen((command + " 2>&1").c_str(), "r");
  if (pipe == nullptr) return {-1, "cannot start a shell"};
  std::string output;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) output += static_cast<char>(letter);
  const int status = pclose(pipe);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), output};
}

inline finished verify(const std::string& arguments) { return shell(program + "--no-corpus " + arguments); }

inline std::string replay_command(const std::string& output) {
  const std::string label = "replay: ";
  const std::size_t start = output.find(label) + label.size();
  return output.substr(start, output.find('\n', start) - start);
}

inline void expect_refused(const finished& run, const std::string& complaint) {
  EXPECT_EQ(run.code, 2) << complaint;
  EXPECT_THAT(run.output, testing::HasSubstr(complaint));
  EXPECT_THAT(run.output, testing::Not(testing::HasSubstr(" passed")));
}

inline void expect_refusal(const std::string& arguments, const std::string& complaint) {
  expect_refused(verify(arguments), complaint);
}

}  // namespace planted
