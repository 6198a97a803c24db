#include <stdexcept>

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

template <class Action>
std::string complaint(const Action& action) {
  try {
    action();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "none";
}

TEST(options, are_read_from_flags) {
  const options chosen = parse_options(
      "--wave 32 --schedule pct --seed 7 --resident 3 --checks none --strict --kernel 'a b' --suppress \"my "
      "dir/s.txt\" --json=out.json --device-memory 2MiB --step-budget 99");
  EXPECT_EQ(replay_token(chosen), "1:gfx1030:pct:7:r3");
  EXPECT_FALSE(chosen.checks);
  EXPECT_TRUE(chosen.strict);
  EXPECT_EQ(chosen.kernel, "a b");
  EXPECT_EQ(chosen.suppress, "my dir/s.txt");
  EXPECT_EQ(chosen.json, "out.json");
  EXPECT_EQ(chosen.device_memory, 2 << 20);
  EXPECT_EQ(chosen.step_budget, 99);
}

TEST(options, a_token_overrides_the_flags) {
  const options chosen = parse_options("--target gfx942 --resident 4 --replay 1:sm_90:stall:ff");
  EXPECT_EQ(chosen.target, target::sm_90);
  EXPECT_EQ(chosen.schedule, schedule::stall);
  EXPECT_EQ(chosen.seed, 255);
  EXPECT_FALSE(chosen.resident);
}

TEST(options, bad_flags_and_tokens_are_named) {
  for (const auto& [flags, reason] : std::vector<std::pair<std::string, std::string>>{
           {"--colour", "--colour"},
           {"--wave 48", "32 or 64 lanes, not 48"},
           {"--target gfx9", "choose from gfx90a, gfx942"},
           {"--resident 0", "--resident"},
           {"--checks some", "--checks"},
           {"--replay nonsense", "looks like 1:gfx90a:random:9f3a"},
           {"--replay 2:gfx90a:random:1", "version 1 only"},
           {"--replay 1:gfx90a:random:1g", "'1g' is not a number"},
           {"--replay 1:gfx90a:random:x1..2", "'' is not a number"},
           {"--replay 1:gfx90a:random:1:r0", "from r1 to r256"},
       }) {
    EXPECT_TRUE(has_text(complaint([text = flags] { parse_options(text); }), reason));
  }
}

TEST(scope, rejects_bad_options) {
  EXPECT_TRUE(has_text(complaint([] { const scope run({.kernel = "("}); }), "bad --kernel expression '('"));
  EXPECT_TRUE(has_text(complaint([] { const scope run({.resident = 0}); }), "from 1 to 256"));
  EXPECT_THROW(static_cast<void>(scope().choices_token()), std::logic_error);
}

__global__ void increment(int* item) { ++*item; }

TEST(scope, nests_and_keeps_its_own_findings) {
  const scope outer({.target = target::gfx1201});
  const buffer<int> from_before(1, 5);
  {
    const scope inner({.target = target::gfx942});
    EXPECT_EQ(warpSize, 64);
    hipLaunchKernelGGL(increment, 1, 1, 0, nullptr, from_before);
    hipLaunchKernelGGL(increment, 0, 1, 0, nullptr, from_before);
    EXPECT_EQ(kinds(inner), "bad-launch");
  }
  EXPECT_EQ(warpSize, 32);
  EXPECT_EQ(from_before.read()[0], 6);
  EXPECT_EQ(kinds(outer), "");
}

}  // namespace
}  // namespace lanewise::sim::testing
