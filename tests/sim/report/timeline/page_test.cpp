// What the page of `options::html` holds. browser_test.py tests how it looks and responds.

#include <lanewise/grid/digit_look_back.hpp>
#include <lanewise/grid/look_back.hpp>
#include <lanewise/grid/tickets.hpp>

#include <nlohmann/json.hpp>

#include <functional>
#include <stdexcept>

#include "../../support/kernels.hpp"
#include "report/source_lines.hpp"
#include "report/timeline/started_blocks.hpp"
#include "tools/support/files.hpp"

namespace lanewise::sim::testing {
namespace {

using nlohmann::json;
namespace backend = lanewise::detail::backend;

struct page {
  page(options chosen, const std::function<void()>& program) {
    const tools::scratch_folder folder;
    chosen.html = folder / "a page.html";
    {
      const scope run(chosen);
      program();
      counts = run.protocol();
    }
    html = tools::read_file(chosen.html);
    const std::size_t begin = html.find('{', html.find(R"(id="data">)"));
    data = json::parse(html.substr(begin, html.find("</script>", begin) - begin));
  }

  [[nodiscard]] const json& block(std::size_t index) const { return data.at("launches").back().at("blocks").at(index); }

  [[nodiscard]] std::string line_of(const json& item) const {
    return data.at("sites").at(item.at("site").get<std::size_t>()).at("text");
  }

  [[nodiscard]] std::string marks_of(std::size_t index) const {
    std::string kinds;
    for (const json& mark : block(index).at("marks")) kinds += mark.at("kind").get<std::string>() + " ";
    return kinds;
  }

  std::string html;
  json data;
  protocol_counts counts;
};

std::function<void()> launching(void (*kernel)(unsigned*), unsigned blocks, unsigned threads) {
  return [=] {
    const buffer<unsigned> words(64);
    hipLaunchKernelGGL(kernel, blocks, threads, 0, nullptr, words);
  };
}

/// Lets every other block come as far as it can.
__device__ void delay() {
  for (int round = 0; round < 20; ++round) backend::sleep();
}

template <class Flag>
__global__ void hand_over(unsigned* words) {
  Flag* const flag = words;
  if (blockIdx.x == 0) {
    while (*static_cast<volatile unsigned*>(flag) == 0) {  // polls
    }
    __threadfence();
  } else if (threadIdx.x == 64) {
    *flag = 7;  // publishes
  }
}

TEST(page, leads_from_a_wait_to_the_store_that_ended_it) {
  for (const auto kernel : {hand_over<volatile unsigned>, hand_over<unsigned>}) {
    const page made({.checks = false}, launching(kernel, 2, 65));
    const json& store = made.block(1).at("marks").at(0);
    EXPECT_EQ(store.at("value"), "7");
    EXPECT_EQ(made.marks_of(0), "fence fence ");
    ASSERT_EQ(made.block(0).at("waits").size(), 2U);  // One for each wave.
    const json& wait = made.block(0).at("waits").at(0);
    EXPECT_EQ(wait.at("outcome"), "ended");
    EXPECT_EQ(wait.at("word"), "bytes 0..3 of a 256-byte device allocation");
    EXPECT_TRUE(has_text(made.line_of(wait), "// polls"));
    EXPECT_TRUE(has_text(made.line_of(store), "// publishes"));
    EXPECT_EQ(wait.at("by"), (json{{"block", 1}, {"wave", 1}, {"time", store.at("time")}, {"site", store.at("site")}}));
    EXPECT_LT(wait.at("begin"), store.at("time"));
    EXPECT_GT(wait.at("end"), store.at("time"));
  }
}

__global__ void take_turns(unsigned* lock) {
  while (atomicCAS(lock, 0U, 1U) != 0) {
  }
  delay();
  atomicExch(lock, 0U);  // unlocks
}

__global__ void give_up(unsigned* flag) {
  for (int tries = 0; tries < 5; ++tries) atomicAdd(flag, 0U);
}

TEST(page, shows_a_wait_for_a_lock_and_one_that_is_given_up) {
  const page locked({}, launching(take_turns, 2, 1));
  EXPECT_EQ(locked.block(0).at("waits").size(), 0U);
  ASSERT_EQ(locked.block(1).at("waits").size(), 1U);
  EXPECT_TRUE(has_text(locked.line_of(locked.block(1).at("waits").at(0).at("by")), "// unlocks"));

  const page impatient({}, launching(give_up, 1, 1));
  EXPECT_EQ(impatient.block(0).at("waits").at(0).at("outcome"), "abandoned");
  EXPECT_EQ(impatient.block(0).at("waits").at(0).at("polls"), 5);
}

TEST(page, shows_the_unfinished_waits_of_a_hang) {
  const page made({.resident = 1}, launching(hand_over<volatile unsigned>, 2, 3));
  const json& launch = made.data.at("launches").at(0);
  EXPECT_EQ(launch.at("started"), 1);
  EXPECT_EQ(launch.at("never_started").dump(), "[[1,2]]");
  EXPECT_LT(launch.at("end"), 20);  // Failed polls take no time.
  ASSERT_EQ(made.block(0).at("waits").size(), 1U);
  EXPECT_EQ(made.block(0).at("waits").at(0).at("outcome"), "unfinished");
  EXPECT_EQ(made.data.at("findings").at(0).at("kind"), "no-progress");
  EXPECT_EQ(made.data.at("findings").at(0).at("launch"), launch.at("id"));
}

TEST(page, finds_the_blocks_that_never_started_in_any_grid) {
  using ranges = std::vector<detail::tracing::index_range>;
  constexpr std::uint64_t huge = std::uint64_t{1} << 60U;
  detail::tracing::started_blocks started;
  EXPECT_EQ(started.gaps(3, 9), (ranges{{0, 3}}));
  for (const unsigned index : {512U, 0U, 511U, 2000U}) started.add(index);
  EXPECT_EQ(started.gaps(2001, 9), (ranges{{1, 511}, {513, 2000}}));
  EXPECT_EQ(started.gaps(huge, 9), (ranges{{1, 511}, {513, 2000}, {2001, huge}}));
  EXPECT_EQ(started.gaps(huge, 1), (ranges{{1, 511}}));
}

template <class T>
__global__ void race(unsigned* words) {
  __syncthreads();
  if (threadIdx.x == 0) words[0] = 1;          // </script><!-- <b>&amp; id="replay">
  if (threadIdx.x == 64) words[1] = words[0];  // reads
  __syncthreads();
}

TEST(page, places_a_race_between_its_barriers_and_beside_its_source) {
  const page made({}, launching(race<int>, 1, 128));
  ASSERT_EQ(made.marks_of(0), "barrier barrier ");
  const json& sides = made.data.at("findings").at(0).at("sides");
  EXPECT_TRUE(has_text(sides.at(0).at("source").at("lines").at(3), "// reads"));
  EXPECT_EQ(sides.at(0).at("at").at("wave"), 1);
  EXPECT_EQ(sides.at(1).at("at").at("wave"), 0);
  // Each wave takes a step to each barrier, which takes one itself.
  EXPECT_EQ(made.block(0).at("marks").at(0).at("time"), 3);
  EXPECT_EQ(sides.at(1).at("at").at("time"), 4);
  EXPECT_EQ(sides.at(0).at("at").at("time"), 5);
  EXPECT_EQ(made.block(0).at("waves").dump(), "[[[1,2],[4,5],[7,8]],[[2,3],[5,6],[8,9]]]");
}

TEST(page, keeps_text_as_text_and_needs_no_other_file) {
  const page made({.seed = 5}, [] {
    const buffer<unsigned> words(2);
    hipLaunchKernelGGL(race<std::less<>>, 1, 128, 0, nullptr, words);
  });
  EXPECT_EQ(made.data.at("launches").at(0).at("kernel"), "race<std::less<>>");
  EXPECT_TRUE(has_text(made.data.at("findings").at(0).at("sides").at(1).at("frames").at(0).at("text"),
                       R"(// </script><!-- <b>&amp; id="replay">)"));
  EXPECT_TRUE(has_text(made.html, R"(id="replay">lanewise::sim::options{.replay = "1:gfx90a:in-order:5"}</code>)"));
  for (const char* const absent : {"<b>", "<!--", "race<", "http:", "https:", "src=", "href=", "url(", "innerHTML"})
    EXPECT_EQ(made.html.find(absent), std::string::npos) << absent;
}

TEST(page, reads_sources_with_crlf_and_a_byte_order_mark) {
  const tools::scratch_folder folder;
  tools::write_file(folder / "a b.hip", "\xEF\xBB\xBFone\r\n" + std::string(300, 'x') + "\r\n");
  detail::source_lines sources;
  const auto lines = sources.of(folder / "a b.hip");
  EXPECT_EQ(std::vector(lines.begin(), lines.end()), (std::vector<std::string>{"one", std::string(240, 'x') + "..."}));
  EXPECT_TRUE(sources.of(folder / "absent").empty());
}

/// Tile 0 is late, and the tiles in the middle are slow to add to what it publishes.
template <bool Deterministic>
__global__ void look_back_late(unsigned* words) {
  __shared__ ticket_scratch scratch;
  const unsigned tile = claim_tile(block<64, 64>{}, {words, 4}, scratch);
  if (tile == 0) delay();
  const auto add = [=](std::uint64_t a, std::uint64_t b) {
    if (tile == 1 || tile == 2) delay();
    return a + b;
  };
  look_back<look_back_config{2, Deterministic}>(this_warp(), tile_states<std::uint64_t>(words + 8, 4), tile, 1, add);
}

__global__ void count_digits_late(unsigned* words) {
  const lanewise::detail::digit_states<2> states(words, 0);
  if (blockIdx.x == 0) delay();
  states.publish(blockIdx.x, threadIdx.x, 1, blockIdx.x == 0);
  states.count_before<2>(blockIdx.x, 0, threadIdx.x);
}

void expect_look_back_to_tile_0(const page& made, std::uint64_t look_backs_in_tile) {
  const json& marks = made.block(3).at("marks");
  EXPECT_EQ(marks.back().at("kind"), "look-back");
  EXPECT_EQ(marks.back().at("depth"), 3);
  EXPECT_EQ(marks.back().at("windows"), 2);
  ASSERT_EQ(made.block(3).at("waits").size(), 1U);
  EXPECT_EQ(made.block(3).at("waits").at(0).at("tile"), 0);
  EXPECT_EQ(made.block(3).at("waits").at(0).at("by").at("block"), 0);
  EXPECT_EQ(made.counts.look_backs, 3 * look_backs_in_tile);
  EXPECT_EQ(made.counts.deepest_look_back, 3U);
  EXPECT_EQ(made.counts.multi_window_look_backs, look_backs_in_tile);
  EXPECT_GE(made.counts.empty_polls, 3 * look_backs_in_tile);
}

TEST(page, names_the_steps_of_the_librarys_look_back) {
  for (const auto kernel : {look_back_late<false>, look_back_late<true>}) {
    const page made({}, launching(kernel, 4, 64));
    EXPECT_EQ(made.marks_of(0), "update claim barrier prefix ");
    EXPECT_EQ(made.marks_of(1), "update claim barrier aggregate look-back prefix ");
    expect_look_back_to_tile_0(made, 1);
  }
  expect_look_back_to_tile_0(page({}, launching(count_digits_late, 4, 2)), 2);
}

/// Tile 0 publishes a state of two words as the library does, but pauses between them.
__global__ void publish_slowly(unsigned* words) {
  const tile_states<std::uint64_t> states(words, 2);
  if (blockIdx.x == 1) {
    look_back(this_warp(), states, 1, 1, [](std::uint64_t a, std::uint64_t b) { return a + b; });
  } else if (threadIdx.x == 0) {
    constexpr auto tag = std::uint64_t{static_cast<std::uint8_t>(lanewise::detail::tile_status::inclusive)} << 56U;
    auto* const state = reinterpret_cast<std::uint64_t*>(words);
    delay();
    backend::note(lanewise::detail::protocol_step::publishing_prefix, 0);
    atomic_store<memory_order::relaxed, memory_scope::device>(&state[0], tag);
    delay();
    atomic_store<memory_order::relaxed, memory_scope::device>(&state[1], tag);
  }
}

TEST(page, ends_a_wait_for_a_state_of_two_words_at_the_second) {
  const page made({}, launching(publish_slowly, 2, 64));
  ASSERT_EQ(made.marks_of(0), "prefix ");
  ASSERT_EQ(made.block(1).at("waits").size(), 1U);
  const json& wait = made.block(1).at("waits").at(0);
  EXPECT_EQ(wait.at("outcome"), "ended");
  EXPECT_LT(wait.at("begin"), made.block(0).at("marks").at(0).at("time"));
  EXPECT_TRUE(has_text(made.line_of(wait.at("by")), "&state[1]"));
}

TEST(page, does_not_change_the_schedule) {
  const auto choices = [](const std::string& html) {
    const scope run({.schedule = schedule::random, .checks = false, .html = html, .record_choices = true});
    launching(look_back_late<false>, 4, 64)();
    return run.choices_token();
  };
  const tools::scratch_folder folder;
  EXPECT_EQ(choices(folder / "page.html"), choices(""));
}

__global__ void race_in_the_middle(unsigned* words) {
  for (int round = 0; round < (blockIdx.x == 0 ? 5000 : 10); ++round) __syncthreads();
  if (blockIdx.x == 1500 || blockIdx.x == 1501) *words = blockIdx.x;
}

TEST(page, keeps_the_start_the_end_and_the_findings_of_a_large_run) {
  const page made({}, launching(race_in_the_middle, 6000, 1));
  const json& blocks = made.data.at("launches").at(0).at("blocks");
  EXPECT_LT(made.html.size(), 2'000'000U);
  EXPECT_LT(blocks.size(), 3000U);
  EXPECT_EQ(made.data.at("left_out").at("blocks"), 6000 - blocks.size());
  EXPECT_TRUE(blocks.front().contains("cut"));
  EXPECT_EQ(blocks.back().at("index"), 5999);
  const auto named = std::ranges::find(blocks, 1500, [](const json& block) { return block.at("index").get<int>(); });
  ASSERT_NE(named, blocks.end());
  EXPECT_TRUE(named[-1].contains("left_out_after"));
  EXPECT_EQ(named[1].at("index"), 1501);
  EXPECT_TRUE(named[1].contains("left_out_after"));
}

TEST(page, leaves_out_the_middle_of_many_launches) {
  const page made({}, [] {
    for (int launch = 0; launch < 2000; ++launch) hipLaunchKernelGGL(delay, 1, 1, 0, nullptr);
  });
  const json& launches = made.data.at("launches");
  EXPECT_LT(launches.size(), 2000U);
  EXPECT_EQ(made.data.at("left_out").at("launches"), 2000 - launches.size());
  EXPECT_EQ(launches.back().at("id"), launches.front().at("id").get<int>() + 1999);
}

TEST(page, names_a_path_that_cannot_be_written) {
  try {
    const scope run(parse_options("--html '/no such folder/page.html'"));
    ADD_FAILURE() << "the scope began";
  } catch (const std::invalid_argument& error) {
    EXPECT_STREQ(error.what(), "cannot write the HTML page /no such folder/page.html: No such file or directory");
  }
}

}  // namespace
}  // namespace lanewise::sim::testing
