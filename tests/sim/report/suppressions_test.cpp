#include "report/suppressions.hpp"

#include <gtest/gtest.h>

#include <sstream>
#include <stdexcept>

namespace lanewise::sim::detail {
namespace {

suppressions parsed(const std::string& text) {
  std::istringstream lines(text);
  return {lines, "known.txt"};
}

bool hides_race(const std::string& rule, const std::string& header = "lanewise-suppressions 1\n") {
  const finding race{
      .kind = finding_kind::shared_race,
      .kernel = "rotate_twice",
      .sides = {{.frames = {{"rotate_twice", "/my code/rotate.hip", 11}}},
                {.frames = {{"load", "/my code/tiles.h", 3}, {"rotate_twice", "/my code/rotate.hip", 14}}}}};
  return !parsed(header + rule).matching_lines(race).empty();
}

template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "no error";
}

TEST(suppressions, match_kind_kernel_function_and_source) {
  for (const char* rule : {"shared-race kernel:rotate_twice", "* kernel:rot*", "shared-race function:load",
                           "shared-race source:rotate.hip", "shared-race source:rotate.hip:14",
                           "shared-race source:my code/*.h", "shared-race source:/my code/rotate.hip:11"})
    EXPECT_TRUE(hides_race(rule)) << rule;
  for (const char* rule : {"", "global-race kernel:*", "* kernel:rotate", "* function:store", "* source:tate.hip",
                           "* source:rotate.hip:1", "# * kernel:*"})
    EXPECT_FALSE(hides_race(rule)) << rule;
}

TEST(suppressions, accept_crlf_a_byte_order_mark_and_blanks) {
  EXPECT_TRUE(hides_race("\r\n \tshared-race \t source:rotate.hip:11 \r\n",
                         "\xEF\xBB\xBF# known\r\nlanewise-suppressions 1\r\n"));
}

TEST(suppressions, accept_comments_quotes_and_relative_paths) {
  for (const char* rule :
       {"* kernel:rotate_twice # harmless", "* kernel:rotate_twice\t#it's fine", "* source:\"my code/rotate.hip:11\"",
        "* function:'load'  # 'twice'", "* \"source:my code/*.h\" # all", "* source:./rotate.hip:14",
        "* source:'../my code/./rotate.hip'", "* source: ./*.h"})
    EXPECT_TRUE(hides_race(rule, "lanewise-suppressions 1 # ours\n")) << rule;
  for (const char* rule : {"* kernel:rotate # *", "* kernel:rotate_twice#", "* kernel:\"rotate\"",
                           "* source:./tate.hip", "* source:./", "* source:''", "* kernel:'rotate_twice' and more"})
    EXPECT_FALSE(hides_race(rule)) << rule;
}

TEST(suppressions, match_a_path_that_holds_a_hash_or_dots) {
  const finding race{.kind = finding_kind::shared_race, .sides = {{.frames = {{"f", "/try #2/build/../a.hip", 1}}}}};
  EXPECT_EQ(parsed("lanewise-suppressions 1\n* source:try #2/*\n* source:'try #2/a.hip'\n* source:build/../a.hip\n* "
                   "source:'try #3/*'")
                .matching_lines(race),
            (std::vector{2U, 3U, 4U}));
}

TEST(suppressions, errors_name_the_file_the_line_and_the_cause) {
  const auto error_in = [](const std::string& text) { return error_of([&] { parsed(text); }); };
  EXPECT_EQ(error_in(""), "known.txt:1: a suppression file starts with 'lanewise-suppressions 1'");
  EXPECT_EQ(error_in("\n* kernel:a"), "known.txt:2: a suppression file starts with 'lanewise-suppressions 1'");
  EXPECT_EQ(error_in("lanewise-suppressions 2"), "known.txt:1: version 2 is not supported; only 1 is");
  EXPECT_EQ(error_in("lanewise-suppressions 1\n\nrace kernel:a"),
            "known.txt:3: 'race' is neither a kind of finding nor '*'");
  for (const std::string condition : {"", "kernel:", "file:a", "rotate"})
    EXPECT_EQ(error_in("lanewise-suppressions 1\nmisaligned " + condition),
              "known.txt:2: expected kernel:PATTERN, function:PATTERN or source:PATTERN after 'misaligned'");
}

TEST(suppressions, unreadable_files_are_errors) {
  EXPECT_EQ(error_of([] { return suppressions("/no/such file"); }),
            "cannot read the suppression file /no/such file: No such file or directory");
  EXPECT_EQ(error_of([] { return suppressions("/"); }), "cannot read the suppression file /: Is a directory");
}

}  // namespace
}  // namespace lanewise::sim::detail
