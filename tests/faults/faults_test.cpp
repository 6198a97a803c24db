// Each program here holds one fault, which -DFIXED removes. Its header gives the finding to expect and the widths or
// the target that show it, and a comment marks each line that the finding must name. A `clean` one is right as it
// stands.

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
      if (line.starts_with("// expect: ")) kind = line.substr(line.rfind(' ') + 1);
      if (line.starts_with("// expect: warning ")) is_warning = true;
      if (line.starts_with("// target: ")) target = line.substr(line.rfind(' ') + 1);
      if (line.starts_with("// flags: ")) flags = line.substr(line.find(':') + 1);
      if (line.starts_with("// wave: ")) widths = line;
      if (line.ends_with("// <- reported")) lines.insert(file + ":" + std::to_string(number));
    }
  }

  std::string file;
  std::string kind;
  bool is_warning = false;
  std::string widths;
  std::string target;
  std::string flags;
  std::set<std::string> lines;
};

std::set<std::string> named_lines(const nlohmann::json& finding) {
  std::set<std::string> lines;
  for (const nlohmann::json& side : finding.at("sides")) {
    if (side.at("frames").empty() || (side.at("action") == "allocated" && finding.at("kind") != "memory-leak"))
      continue;
    const nlohmann::json& frame = side.at("frames").at(0);
    lines.insert(frame.at("file").get<std::string>() + ":" + frame.at("line").dump());
  }
  return lines;
}

void expect_fault(const fault& wanted, const std::string& width) {
  const workspace work;
  const std::string device = wanted.target.empty() ? "--wave " + width : "--target " + wanted.target;
  const outcome result =
      work.shell("lanewise-run --json found " + device + wanted.flags + " " + shell_text({wanted.file}));
  SCOPED_TRACE(testing::Message() << device << ": " << result);
  const nlohmann::json findings = nlohmann::json::parse(work.read("found")).at("findings");

  if (wanted.target.empty() && wanted.widths.find(width) == std::string::npos) {
    EXPECT_EQ(result.code, 0);
    EXPECT_TRUE(findings.empty());
  } else if (wanted.kind == "wrong-result") {
    EXPECT_EQ(result.code, 1);
    EXPECT_THAT(result.errors, HasSubstr("exited with code 1 at wave " + width));
    EXPECT_TRUE(findings.empty());
  } else {
    EXPECT_EQ(result.code == 66, !wanted.is_warning);
    std::vector<std::pair<std::string, std::set<std::string>>> found;
    for (const nlohmann::json& finding : findings) {
      // What follows from an error may earn warnings of its own.
      if (finding.at("severity") == "error" || wanted.is_warning)
        found.emplace_back(finding.at("kind"), named_lines(finding));
    }
    EXPECT_THAT(found, testing::ElementsAre(testing::Pair(wanted.kind, wanted.lines)));
  }
}

void expect_silent_twin(const fault& wanted) {
  const std::string flags = wanted.flags + (wanted.target.empty() ? "" : " --target " + wanted.target);
  const outcome result =
      workspace().shell("lanewise-run --strict -DFIXED" + flags + " " + shell_text({wanted.file}));
  EXPECT_EQ(result.code, 0);
  // Where the schedule cannot matter, one run for each target stands for five.
  const std::string targets = wanted.target.empty() ? "gfx1030, gfx90a" : wanted.target;
  const std::string all = wanted.target.empty() ? "10 runs" : "5 runs";
  const std::string few = wanted.target.empty() ? "2 runs" : "1 run";
  EXPECT_THAT(result.errors, testing::AnyOf("lanewise-run: " + all + " passed on " + targets + "\n",
   testing::MatchesRegex("lanewise-run: " + few + " passed on " + targets + "\nlanewise-run: left out [^\n]*\n")));
}

std::string test_name(const testing::TestParamInfo<std::string>& info) { return info.param; }

std::vector<std::string> programs(bool clean) {
  std::vector<std::string> names{LANEWISE_FAULT_NAMES};
  std::erase_if(names, [clean](const std::string& name) { return (fault(name).kind == "clean") != clean; });
  return names;
}

class clean_programs : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, clean_programs, testing::ValuesIn(programs(true)), test_name);

TEST_P(clean_programs, are_silent) { expect_silent_twin(fault(GetParam())); }

class faults : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, faults, testing::ValuesIn(programs(false)), test_name);

TEST_P(faults, are_found) {
  const fault wanted(GetParam());
  expect_fault(wanted, "32");
  if (wanted.target.empty()) expect_fault(wanted, "64");
}

TEST_P(faults, are_silent_once_fixed) { expect_silent_twin(fault(GetParam())); }

TEST(fault_programs, take_the_per_thread_default_stream_from_a_flag_too) {
  const workspace work;
  const std::string source = shell_text({fault("per_thread_default_stream").file});
  ASSERT_EQ(work.shell("grep -v '^#define' " + source + " >legacy.hip").code, 0);
  const auto exit_code_with = [&](const std::string& flag) {
    return work
        .shell("lanewise-hipcc " + flag + " -I " + shell_text({LANEWISE_FAULTS}) +
               " legacy.hip -o program && ./program")
        .code;
  };
  EXPECT_EQ(exit_code_with("-fgpu-default-stream=per-thread"), 66);
  EXPECT_EQ(exit_code_with("--default-stream legacy"), 0);
}

TEST(fault_programs, cover_every_kind_of_finding) {
  std::set<std::string> kinds;
  for (const char* name : {LANEWISE_FAULT_NAMES}) kinds.insert(fault(name).kind);
  for (unsigned kind = 0; kind <= static_cast<unsigned>(sim::finding_kind::memory_leak); ++kind) {
    EXPECT_THAT(kinds, testing::Contains(sim::name(static_cast<sim::finding_kind>(kind))));
  }
}

}  // namespace
}  // namespace lanewise::tools
