// A tool that is told to stop leaves no process and no temporary file.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "trouble.hpp"

namespace lanewise::tools {
namespace {

/// Starts `tool`, signals it once `condition` holds, and prints its exit code and what is left: files in its TMPDIR,
/// and those processes in the file `pids` that still run.
std::string stopped(const workspace& work, const std::string& tool, const std::string& condition,
                    const std::string& signal) {
  return work
      .shell("rm -rf tmp; mkdir tmp; : > pids; : > log; export TMPDIR=\"$PWD/tmp\"; " + tool + " > log & until " +
             condition + "; do sleep 0.02; done; kill -" + signal + " $!; wait $!; echo $?; ls -A tmp; " +
             "for pid in $(cat pids); do kill -9 $pid 2> /dev/null && echo $pid runs; done")
      .output;
}

/// Like clang, it leaves the work to a child, which it does not stop when it is killed.
void write_slow_compiler(const workspace& work) {
  work.write(
      "slow",
      "#!/bin/sh\n[ \"$1\" = -dumpversion ] && exit\nmktemp > /dev/null\nsleep 600 &\necho $$ $! >> pids\nwait\n");
  ASSERT_EQ(work.shell("chmod +x slow").code, 0);
}

TEST(signals, stop_a_build) {
  const workspace work;
  write_slow_compiler(work);
  work.write("a.hip", "int main() {}\n");
  work.write("a.cu", "int main() {}\n");
  for (const std::string tool : {"lanewise-run --json r.json a.hip", "lanewise-run a.cu", "lanewise-hipcc a.hip"}) {
    EXPECT_EQ(stopped(work, "LANEWISE_CLANG=./slow " + tool, "[ -s pids ]", "TERM"), "143\n") << tool;
    EXPECT_EQ(stopped(work, "LANEWISE_CLANG=./slow env --default-signal=HUP " + tool, "[ -s pids ]", "HUP"), "129\n")
        << tool;
  }
  EXPECT_THAT(work.read("r.json"), testing::HasSubstr(R"("reason": "lanewise-run was interrupted")"));
}

TEST(signals, stop_a_program_and_its_children_even_if_they_ignore_them) {
  const workspace work;
  work.write("wrapper", "#!/bin/sh\ntrap '' $1\n" + trouble_program() + " toil &\necho $$ $! >> pids\nwait\n");
  ASSERT_EQ(work.shell("chmod +x wrapper").code, 0);
  const std::string running = "grep -q started log && [ -s pids ]";
  EXPECT_EQ(stopped(work, "env --default-signal=HUP lanewise-run wrapper -- USR1", running, "HUP"), "129\n");
  EXPECT_EQ(stopped(work, "lanewise-run wrapper -- TERM", running, "TERM"), "143\n");
}

TEST(signals, respect_nohup) {
  const workspace work;
  work.write("wrapper", "#!/bin/sh\nkill -HUP $PPID\nexec " + trouble_program() + " order\n");
  expect(work.shell("chmod +x wrapper; nohup lanewise-run --runs 2 wrapper"), 0, {"2 runs passed"});
}

TEST(signals, spare_the_children_of_the_shell_that_started_the_tool) {
  const workspace work;
  work.write("wrapper", "#!/bin/sh\nkill -TERM $PPID\nexec sleep 600\n");
  EXPECT_EQ(work.shell("chmod +x wrapper; sh -c 'sleep 600 & echo $! > pid; exec lanewise-run wrapper'; kill $(cat "
                       "pid) && echo spared")
                .output,
            "spared\n");
}

}  // namespace
}  // namespace lanewise::tools
