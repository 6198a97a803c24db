// What report files may replace, and what they say of a run that did not end well.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <string>

#include "trouble.hpp"

namespace lanewise::tools {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

/// The report's status, exit code, number of findings and reason.
std::string summary(const workspace& work) {
  const auto report = nlohmann::json::parse(work.read("r.json"));
  return report.at("status").get<std::string>() + " " + report.value("exit_code", nlohmann::json()).dump() + " " +
         std::to_string(report.at("findings").size()) + " " + report.at("reason").get<std::string>();
}

TEST(reports, never_replace_another_file) {
  const workspace work;
  for (const char* content : {"int main() {}\n", "\n", R"({"version": 1, "findings": [{"id": 7}]})",
                              "<!doctype html><title>lanewise</title>My notes"}) {
    work.write("main.hip", content);
    for (const std::string& script :
         {run_trouble("--json main.hip", "race"), run_trouble("--html main.hip", "race"),
          "ln -sf main.hip link; " + run_trouble("--json link", "race"), trouble_with("--json main.hip", "race"),
          trouble_with("--html main.hip", "race"), "LANEWISE_REPORT=main.hip " + trouble_program() + " race",
          "lanewise-hipcc -o main.hip " + shell_text({LANEWISE_TEST_PROGRAMS "/trouble.hip"})}) {
      expect(work.shell(script), 125, {" would overwrite "});
      EXPECT_EQ(work.read("main.hip"), content) << script;
    }
  }
}

TEST(reports, replace_their_own_kind_alone) {
  const workspace work;
  const std::string both = "--json r.json --html r.html";
  for (const std::string& script : {run_trouble(both, "race"), trouble_with(both, "race"), run_trouble(both, "race"),
                                    "truncate -s 60 r.json; : > r.html; " + run_trouble(both, "race")}) {
    expect(work.shell(script), 66, {});
  }
  expect(work.shell(run_trouble("--json r.html", "race")), 125, {"r.html, which is not a JSON report of lanewise"});
  expect(work.shell(run_trouble("--html r.json", "race")), 125, {"r.json, which is not a timeline page of lanewise"});
  expect(work.shell(run_trouble("--json new --html ./new", "race")), 125, {"name the same file"});
}

TEST(reports, go_through_a_pipe_once) {
  for (const std::string& script :
       {run_trouble("--json /dev/stdout", "race"), trouble_with("--json /dev/stdout", "race")}) {
    EXPECT_EQ(nlohmann::json::parse(workspace().shell(script + " | cat").output).at("findings").size(), 1U);
  }
}

TEST(reports, say_how_the_run_ended) {
  const workspace work;
  const auto after = [&](const std::string& script) {
    SCOPED_TRACE(work.shell(script));
    return summary(work);
  };
  const std::string json = "--json r.json";
  EXPECT_EQ(after(run_trouble(json, "order")), "finished 0 0 ");
  EXPECT_EQ(after(run_trouble(json, "race")), "finished 66 1 ");
  EXPECT_EQ(after(run_trouble(json, "order_matters")), "finished 9 0 ");
  EXPECT_THAT(after(run_trouble(json, "assert")), StartsWith("not-finished 134 0 the program died of signal 6"));
  EXPECT_THAT(after(run_trouble(json + " --suppress absent", "race")), StartsWith("not-finished 125 0 cannot read"));
  EXPECT_THAT(after("lanewise-run --json r.json /bin/true"), StartsWith("not-finished 125 0 /bin/true never started"));
  EXPECT_EQ(after("lanewise-run --json r.json absent.hip"), "not-built 125 0 absent.hip: no such file");
  EXPECT_EQ(after(trouble_with(json, "race")), "finished null 1 ");
  for (const char* crash : {"assert", "order_asserted"}) {
    EXPECT_EQ(after(trouble_with(json + " --schedule reverse", crash)),
              "not-finished null 0 the program crashed or was interrupted");
  }
  EXPECT_EQ(after(": > log; " + trouble_with(json, "toil") +
                  " > log & until grep -q started log; do sleep 0.05; done; kill -9 $!; wait"),
            "not-finished null 0 the run is still going, or was killed");
}

TEST(reports, say_that_the_program_did_not_build) {
  const workspace work;
  work.write("a.hip", "#error <b>old</b>\n");
  expect(work.shell(run_trouble("--json r.json --html r.html", "order")), 0, {});
  for (int again = 0; again < 2; ++again) {
    expect(work.shell("lanewise-run --wave 32 --json r.json --html r.html a.hip"), 125, {"cannot build"});
    EXPECT_EQ(summary(work), "not-built 125 0 cannot build a.hip for gfx1030");
    EXPECT_THAT(work.read("r.html"), AllOf(HasSubstr(">cannot build a.hip for gfx1030<"), HasSubstr("&lt;b&gt;old")));
  }
}

}  // namespace
}  // namespace lanewise::tools
