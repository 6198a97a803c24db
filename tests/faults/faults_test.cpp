// Each program here holds one fault, which -DFIXED removes. Its header gives the finding to expect and the widths that
// show it, and a comment marks each line that the finding must name.

#include <lanewise/sim/finding.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "workspace.hpp"

namespace lanewise::tools {
namespace {

using testing::HasSubstr;

struct fault {
  explicit fault(const std::string& name) : file(LANEWISE_FAULTS "/" + name + ".hip") {
    std::istringstream source(read_file(file));
    unsigned number = 1;
    for (std::string line; std::getline(source, line); ++number) {
      if (line.starts_with("// expect: ")) kind = line.substr(line.find(':') + 2);
      if (line.starts_with("// wave: ")) widths = line;
      if (line.ends_with("// <- reported")) lines.insert(file + ":" + std::to_string(number));
    }
  }

  std::string file;
  std::string kind;
  std::string widths;
  std::set<std::string> lines;
};

bool is_warning(const std::string& kind) {
  return std::set<std::string>{"lockstep-race", "volatile-race", "same-value-race", "inactive-lane", "early-exit"}
      .contains(kind);
}

std::set<std::string> named_lines(const nlohmann::json& finding) {
  std::set<std::string> lines;
  for (const nlohmann::json& side : finding.at("sides")) {
    if (side.at("frames").empty() || side.at("action") == "allocated") continue;
    const nlohmann::json& frame = side.at("frames").at(0);
    lines.insert(frame.at("file").get<std::string>() + ":" + frame.at("line").dump());
  }
  return lines;
}

void expect_fault(const fault& wanted, const std::string& compiler, const std::string& width) {
  const workspace work;
  const outcome result =
      work.shell(compiler + " lanewise-run --json found --wave " + width + " " + shell_text({wanted.file}));
  SCOPED_TRACE(testing::Message() << "at wave " << width << ": " << result);
  const nlohmann::json findings = nlohmann::json::parse(work.read("found")).at("findings");

  if (wanted.widths.find(width) == std::string::npos) {
    EXPECT_EQ(result.code, 0);
    EXPECT_TRUE(findings.empty());
  } else if (wanted.kind == "wrong-result") {
    EXPECT_EQ(result.code, 1);
    EXPECT_THAT(result.errors, HasSubstr("exited with code 1 at wave " + width));
    EXPECT_TRUE(findings.empty());
  } else {
    EXPECT_EQ(result.code == 66, !is_warning(wanted.kind));
    std::vector<std::pair<std::string, std::set<std::string>>> found;
    for (const nlohmann::json& finding : findings) {
      // What follows from an error may earn warnings of its own.
      if (finding.at("severity") == "error" || is_warning(wanted.kind))
        found.emplace_back(finding.at("kind"), named_lines(finding));
    }
    EXPECT_THAT(found, testing::ElementsAre(testing::Pair(wanted.kind, wanted.lines)));
  }
}

void expect_silent_twin(const fault& wanted, const std::string& compiler) {
  const outcome result = workspace().shell(compiler + " lanewise-run --strict -DFIXED " + shell_text({wanted.file}));
  EXPECT_EQ(result.code, 0);
  EXPECT_EQ(result.errors, "lanewise-run: 10 runs passed on gfx1030, gfx90a\n");
}

std::string test_name(const testing::TestParamInfo<std::string>& info) { return info.param; }

class faults : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, faults, testing::Values(LANEWISE_FAULT_NAMES), test_name);

TEST_P(faults, are_found) {
  for (const char* width : {"32", "64"}) expect_fault(fault(GetParam()), "", width);
}

TEST_P(faults, are_silent_once_fixed) { expect_silent_twin(fault(GetParam()), ""); }

/// The faults whose detection leans most on what the compiler emits.
class other_compiler : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, other_compiler,
                         testing::Values("barrier_in_branch", "ballot_complement", "flag_without_release",
                                         "sum_never_cleared", "totals_sized_for_wave_64", "vector_store_misaligned",
                                         "volatile_flag"),
                         test_name);

TEST_P(other_compiler, agrees) {
  if (!workspace().can_use(LANEWISE_OTHER_COMPILER)) {
    GTEST_SKIP() << LANEWISE_OTHER_COMPILER " is not installed, or cannot link this build";
  }
  expect_fault(fault(GetParam()), "LANEWISE_CXX=" LANEWISE_OTHER_COMPILER, "32");
  expect_silent_twin(fault(GetParam()), "LANEWISE_CXX=" LANEWISE_OTHER_COMPILER);
}

TEST(fault_programs, cover_every_kind_of_finding) {
  std::set<std::string> kinds;
  for (const char* name : {LANEWISE_FAULT_NAMES}) kinds.insert(fault(name).kind);
  for (unsigned kind = 0; kind <= static_cast<unsigned>(sim::finding_kind::early_exit); ++kind) {
    EXPECT_THAT(kinds, testing::Contains(sim::name(static_cast<sim::finding_kind>(kind))));
  }
}

}  // namespace
}  // namespace lanewise::tools
