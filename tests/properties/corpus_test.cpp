// Failing cases that the runner saves, and runs first the next time.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "planted_program.hpp"

namespace planted {
namespace {

namespace fs = std::filesystem;
using testing::EndsWith;
using testing::HasSubstr;

class corpus : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(home_); }
  void TearDown() override { fs::remove_all(home_); }

  finished run(const std::string& arguments) const {
    return shell("cd '" + home_.string() + "' && " + program + arguments);
  }

  void plant(const std::string& text) const {
    fs::create_directories(home_ / "lanewise-corpus");
    std::ofstream(home_ / "lanewise-corpus/mine.case") << text;
  }

  std::ptrdiff_t files_in(const std::string& folder) const {
    return std::distance(fs::directory_iterator(home_ / folder), {});
  }

 private:
  fs::path home_ = testing::TempDir() + "lanewise corpus " + std::to_string(getpid());
};

TEST_F(corpus, fails_again_where_new_cases_would_pass) {
  const finished first = run("lost_update --schedule random");
  EXPECT_THAT(first.output, HasSubstr("saved: lanewise-corpus/faulty-lost_update-"));

  const finished second = run("lost_update --schedule in-order");
  EXPECT_EQ(second.code, 1);
  EXPECT_THAT(second.output, HasSubstr("this saved case still fails"));
  EXPECT_EQ(replay_command(second.output), replay_command(first.output));
  EXPECT_EQ(files_in("lanewise-corpus"), 1);

  EXPECT_EQ(run("lost_update --schedule in-order --no-corpus").code, 0);
}

TEST_F(corpus, keeps_every_failure_of_many_jobs_and_crashes_too) {
  const std::string arguments = "'crash|markup|race|wave_64' --jobs 4 --corpus 'my cases/new'";
  for (int round = 0; round < 2; ++round) {
    EXPECT_THAT(run(arguments).output, EndsWith("\n0 passed, 4 failed\n"));
    EXPECT_EQ(files_in("my cases/new"), 4);
  }
}

TEST_F(corpus, is_not_made_without_a_failure_or_against_the_flag) {
  EXPECT_EQ(run("sound/scan --cases 1").code, 0);
  EXPECT_EQ(run("markup --no-corpus").code, 1);
  EXPECT_EQ(files_in("."), 0);
}

TEST_F(corpus, keeps_a_case_that_now_passes_and_reads_windows_text) {
  plant("\xef\xbb\xbflanewise-case 1\r\n1:sound/scan:gfx90a:random:x1.z3.1:2:40\r\n");
  const finished passing = run("sound/scan --cases 1");
  EXPECT_EQ(passing.code, 0);
  EXPECT_THAT(passing.output, HasSubstr("1 saved case passes"));
  EXPECT_EQ(files_in("lanewise-corpus"), 1);
}

TEST_F(corpus, reads_a_case_with_no_final_newline_beside_a_stray_file) {
  plant("lanewise-case 1\n1:sound/scan:gfx90a:random:7:2:4");
  ASSERT_EQ(run("--list && printf '\\0\\5\\26\\7' > lanewise-corpus/._mine.case").code, 0);
  const finished passing = run("sound/scan --cases 1");
  EXPECT_EQ(passing.code, 0);
  EXPECT_THAT(passing.output, HasSubstr("1 saved case passes"));
}

TEST_F(corpus, leaves_out_other_targets_and_says_when_a_property_is_gone) {
  plant("lanewise-case 1\n1:faulty/wave_64:gfx90a:in-order:0:1:\n");
  EXPECT_EQ(run("wave_64 --wave 32").code, 0);
  plant("lanewise-case 1\n1:gone:gfx90a:in-order:0:1:\n");
  EXPECT_THAT(run("wave_64 --wave 32").output, HasSubstr("Ignoring a saved case of 'gone'"));
}

TEST_F(corpus, refuses_a_damaged_file_by_name) {
  const auto expect_bad = [&](const std::string& text, const std::string& complaint) {
    plant(text);
    expect_refused(run("sound/scan"), "'lanewise-corpus/mine.case': " + complaint);
  };
  expect_bad("", "it does not begin with 'lanewise-case'");
  expect_bad("lanewise-case 2\nanything\n", "it has version '2'; this program reads version 1");
  expect_bad("lanewise-case 1\n", "it has no token");
  expect_bad("lanewise-case 1\n1:sound/scan:gfx90a:random:7:2:4\nmore\n", "it has more text after its token");
  expect_bad("lanewise-case 1\nnonsense\n", "'nonsense' is not a replay token");
  expect_refused(run("--corpus lanewise-corpus/mine.case"), "cannot read the corpus 'lanewise-corpus/mine.case'");
}

TEST_F(corpus, still_reports_a_failure_that_it_cannot_save) {
  ASSERT_EQ(run("--list && ln -s nowhere dangling").code, 0);
  const finished failing = run("markup --corpus dangling");
  EXPECT_EQ(failing.code, 1);
  EXPECT_THAT(failing.output, HasSubstr("not saved: "));
  EXPECT_THAT(failing.output, HasSubstr("replay: "));
}

}  // namespace
}  // namespace planted
