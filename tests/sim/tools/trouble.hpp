#pragma once

#include <gmock/gmock.h>

#include <initializer_list>
#include <string>

#include "workspace.hpp"

namespace lanewise::tools {

/// trouble.hip as the build has compiled it, for gfx90a.
inline std::string trouble_program() { return shell_text({LANEWISE_TROUBLE}); }

inline std::string run_trouble(const std::string& flags, const std::string& arguments) {
  return "lanewise-run " + flags + " " + trouble_program() + " -- " + arguments;
}

/// Runs it alone, with these flags in LANEWISE_OPTIONS.
inline std::string trouble_with(const std::string& flags, const std::string& arguments) {
  return "LANEWISE_OPTIONS=" + shell_text({flags}) + " " + trouble_program() + " " + arguments;
}

inline void expect(const outcome& result, int code, std::initializer_list<const char*> messages) {
  EXPECT_EQ(result.code, code) << result;
  for (const char* message : messages) EXPECT_THAT(result.errors, testing::HasSubstr(message));
}

}  // namespace lanewise::tools
