#include "report/reporter.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "base/plain_text.hpp"
#include "debuginfo/names.hpp"
#include "debuginfo/symbols.hpp"
#include "report/folding.hpp"
#include "report/text.hpp"

namespace lanewise::sim::detail {
namespace {

finding race(unsigned write_line = 11, unsigned read_line = 14) {
  return {.kind = finding_kind::shared_race,
          .message = "items[64]",
          .kernel = "rotate_twice",
          .sides = {{"write", thread_id{0, 64, 1, 0}, {}, {{"rotate_twice", "rotate.hip", write_line}}},
                    {"read", thread_id{}, {}, {{"rotate_twice", "rotate.hip", read_line}}}},
          .cause = "no barrier lies between them",
          .replay = "1:gfx90a:random:9f3a"};
}

TEST(report_text, has_both_sides_the_cause_and_the_count) {
  finding found = race();
  found.count = 128;
  EXPECT_EQ(to_text(found),
            "rotate.hip:11: error: shared-race: items[64] in rotate_twice, block 0\n"
            "  write  thread 64 (wave 1, lane 0)  rotate.hip:11\n"
            "  read   thread 0 (wave 0, lane 0)   rotate.hip:14\n"
            "  no barrier lies between them; 127 more like it\n");
}

TEST(report_text, names_blocks_that_differ_callers_and_the_host) {
  finding found = race();
  found.sides[1].thread->block = 3;
  found.sides[1].frames.push_back({"kernel", "main.hip", 7});
  found.sides.push_back({.action = "freed"});
  EXPECT_EQ(to_text(found),
            "rotate.hip:11: error: shared-race: items[64] in rotate_twice\n"
            "  write  block 0, thread 64 (wave 1, lane 0)  rotate.hip:11\n"
            "  read   block 3, thread 0 (wave 0, lane 0)   rotate.hip:14\n"
            "                                 called from  main.hip:7\n"
            "  freed  host\n"
            "  no barrier lies between them\n");
}

TEST(report_text, shortens_long_template_names_from_the_inside) {
  const std::string filler(50, 'x');
  EXPECT_EQ(short_name("fill<4, pair<int, int>>"), "fill<4, pair<int, int>>");
  EXPECT_EQ(short_name("fill<4, pair<int, " + filler + ">>"), "fill<4, pair<...>>");
  EXPECT_EQ(short_name("fill<4, " + filler + ", pair<int>>"), "fill<...>");
}

TEST(report_text, knows_the_vendors_headers_from_the_users) {
  for (const char* file : {"/opt/cuda/include/cccl/cub/agent/agent_scan.cuh", "/src/cccl/cub/cub/block/block_load.cuh",
                           "/src/cccl/libcudacxx/include/cuda/atomic", "/opt/x/include/thrust/detail/sort.inl"})
    EXPECT_FALSE(is_users({.file = file})) << file;
  for (const char* file : {"/src/tests/cub/scan.cu", "/src/include/cuda/kernels.cuh"})
    EXPECT_TRUE(is_users({.file = file})) << file;
}

TEST(folding, takes_in_only_what_the_error_s_fix_cures) {
  const auto of_kind = [](finding found, finding_kind kind, severity level = severity::warning) {
    found.kind = kind;
    found.severity = level;
    return found;
  };
  finding unwritten = of_kind(race(), finding_kind::uninitialized_read, severity::error);
  unwritten.sides.erase(unwritten.sides.begin());
  finding other_element = unwritten;
  other_element.message = "items[0]";
  const std::vector findings{of_kind(race(11, 15), finding_kind::lockstep_race),
                             other_element,
                             unwritten,
                             of_kind(race(), finding_kind::lockstep_race, severity::error),
                             of_kind(race(14, 11), finding_kind::same_value_race),
                             of_kind(race(20, 20), finding_kind::early_exit),
                             of_kind(race(30, 30), finding_kind::inactive_lane),
                             race(),
                             of_kind(race(20, 21), finding_kind::barrier_divergence, severity::error),
                             of_kind(race(30, 31), finding_kind::collective_mismatch, severity::error),
                             of_kind(race(), finding_kind::uninitialized_copy)};
  std::vector<std::vector<std::size_t>> order;
  for (const auto& [index, cured] : fold(findings)) {
    order.push_back({index});
    std::ranges::copy(cured, std::back_inserter(order.back()));
  }
  EXPECT_EQ(order, (std::vector<std::vector<std::size_t>>{{7, 2, 3, 4}, {8, 5, 10}, {9, 6}, {1}, {0}}));
}

// On NVIDIA, a lane's first read that comes too early is of a word that its own wave writes.
TEST(folding, takes_in_an_unwritten_read_through_the_race_of_one_wave) {
  finding in_wave = race();
  in_wave.kind = finding_kind::lockstep_race;
  in_wave.message = "items[1]";
  finding unwritten = in_wave;
  unwritten.kind = finding_kind::uninitialized_read;
  unwritten.sides.erase(unwritten.sides.begin());
  for (const std::vector<finding>& findings :
       {std::vector{unwritten, in_wave}, std::vector{unwritten, in_wave, race()}}) {
    const std::vector<folded_finding> shown = fold(findings);
    ASSERT_EQ(shown.size(), 1U);
    EXPECT_EQ(shown[0].index, findings.size() - 1);
    EXPECT_EQ(shown[0].cured.size(), findings.size() - 1);
  }
}

TEST(report_text, quotes_words_for_the_shell) {
  EXPECT_EQ(plain_text::shell_quoted("1:gfx90a:random:9f3a"), "1:gfx90a:random:9f3a");
  EXPECT_EQ(plain_text::shell_quoted("it's $HOME"), R"('it'\''s $HOME')");
  EXPECT_EQ(plain_text::shell_quoted(""), "''");
}

TEST(reporter, counts_once_for_each_kind_and_pair_of_lines) {
  reporter collected({}, false);
  finding repeats = race(14, 11);
  repeats.count = 5;
  finding other_kind = race();
  other_kind.kind = finding_kind::global_race;
  for (const finding& each : {race(), repeats, race(11, 15), other_kind}) collected.add(each);
  ASSERT_EQ(collected.findings().size(), 3U);
  EXPECT_EQ(collected.findings()[0].count, 6U);
  EXPECT_EQ(collected.findings()[1].count, 1U);
}

TEST(reporter, strict_makes_a_warning_an_error) {
  finding warning = race();
  warning.severity = severity::warning;
  for (const bool strict : {false, true}) {
    reporter collected({.strict = strict}, false);
    collected.add(warning);
    EXPECT_EQ(collected.has_errors(), strict);
  }
}

TEST(reporter, prints_a_launch_s_findings_once_with_their_count) {
  reporter collected({.target = target::gfx90a}, true);
  testing::internal::CaptureStderr();
  collected.add(race());
  collected.add(race());
  collected.flush();
  collected.add(race());
  collected.finish();
  const std::string printed = testing::internal::GetCapturedStderr();
  EXPECT_EQ(std::ranges::count(printed, '\n'), 5) << printed;
  EXPECT_NE(printed.find("; 1 more like it\n  replay: lanewise-run --replay 1:gfx90a:random:9f3a "), std::string::npos);
}

TEST(reporter, drops_suppressed_findings) {
  const std::string path = testing::TempDir() + "known faults.txt";
  std::ofstream(path) << "lanewise-suppressions 1\nshared-race source:rotate.hip:14\n";
  reporter collected({.suppress = path}, false);
  std::filesystem::remove(path);
  collected.add(race());
  EXPECT_FALSE(collected.has_errors());
  collected.add(race(11, 15));
  EXPECT_EQ(collected.findings().size(), 1U);
}

TEST(reporter, writes_versioned_json_in_which_text_stays_text) {
  const std::string path = testing::TempDir() + "report of findings.json";
  reporter collected({.json = path}, false);
  finding found = race();
  found.message = "\"a\"\\\n\xFF";
  collected.add(found);
  collected.finish();
  const auto report = nlohmann::json::parse(std::ifstream(path));
  std::filesystem::remove(path);
  EXPECT_EQ(report.at("version"), 1);
  ASSERT_EQ(report.at("findings").size(), 1U);
  const auto& first = report.at("findings").at(0);
  EXPECT_EQ(first.at("kind"), "shared-race");
  EXPECT_EQ(first.at("message"), "\"a\"\\\n\uFFFD");
  EXPECT_EQ(first.at("sides").at(0).at("thread").at("wave"), 1);
  EXPECT_EQ(first.at("sides").at(1).at("frames").at(0).at("line"), 14);
}

TEST(reporter, refuses_a_json_path_that_it_cannot_write) {
  EXPECT_THROW(reporter({.json = "/no/such/folder.json"}, false), std::invalid_argument);
}

}  // namespace
}  // namespace lanewise::sim::detail
