#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <string>

#include "trouble.hpp"

namespace lanewise::tools {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string trouble_source() { return shell_text({LANEWISE_TEST_PROGRAMS "/trouble.hip"}); }

std::string replay_line(const outcome& result) {
  const std::string label = "  replay: ";
  const std::size_t start = result.errors.rfind(label) + label.size();
  return result.errors.substr(start, result.errors.find('\n', start) - start);
}

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(run, takes_cuda_to_sm_90_alone) {
  const workspace work;
  work.write("a.cu", "int main() { return cudaDeviceSynchronize(); }\n");
  EXPECT_EQ(work.shell("lanewise-run --runs 2 a.cu").errors, "lanewise-run: 2 runs passed on sm_90\n");
}

TEST(run, stands_in_for_a_cub_that_is_not_installed) {
  const workspace work;
  work.write("a.cu", "#include <cub/version.cuh>\nint main() { return CUB_MAJOR_VERSION - 2; }\n");
  const std::string passed = "lanewise-run: 2 runs passed on sm_90\n";
  if (!std::filesystem::exists("/usr/include/cub")) {
    EXPECT_EQ(work.shell("CUDA_PATH=absent lanewise-run --runs 2 a.cu").errors,
              "lanewise-run: no CUB or hipCUB was found, so lanewise's headers stand in for it\n" + passed);
  }
  ASSERT_EQ(work.shell("mkdir cub && echo '#define CUB_MAJOR_VERSION 2' > cub/version.cuh").code, 0);
  EXPECT_EQ(work.shell("lanewise-run --runs 2 -I. a.cu").errors, passed);
}

TEST(run, shows_output_once_and_gives_every_run_the_same_input) {
  const workspace work;
  work.write("input", "world\n");
  const std::string script = run_trouble("", "echo 'hello, '");
  for (const std::string& fed : {script + " < input", "cat input | " + script}) {
    const outcome result = work.shell(fed);
    EXPECT_EQ(result.code, 0);
    EXPECT_EQ(result.output, "hello, world\n");
    EXPECT_EQ(result.errors, "lanewise-run: 5 runs passed on gfx90a\n");
  }
}

TEST(run, notes_output_that_depends_on_the_schedule) {
  const outcome result = workspace().shell(run_trouble("--runs 7", "order"));
  EXPECT_EQ(result.code, 0);
  EXPECT_EQ(result.output, "order\nfirst\n");
  EXPECT_EQ(result.errors,
            "lanewise-run: note: at wave 64 (gfx90a), schedule reverse, the output differs from line 2\n"
            "  first run: first\n  this run:  other\nlanewise-run: 7 runs passed on gfx90a\n");
}

TEST(run, gives_the_programs_own_code_with_its_width_and_schedule) {
  const workspace work;
  const outcome result = work.shell(run_trouble("", "order_matters"));
  expect(result, 9, {"the program exited with code 9 at wave 64 (gfx90a), schedule reverse\n"});
  EXPECT_EQ(result.output, "order\nfirst\norder\nother\n");
  const outcome replayed = work.shell(replay_line(result));
  EXPECT_EQ(replayed.code, 9);
  EXPECT_EQ(replayed.output, "order\nother\n");
  expect(work.shell(run_trouble("--schedule in-order", "order_matters")), 0, {"1 run passed"});
}

TEST(run, says_whether_a_search_was_complete) {
  const workspace work;
  // Three blocks swap one word, in any order.
  expect(work.shell(run_trouble("--schedule exhaustive", "order_of_3")), 0,
         {"6 executions at wave 64 (gfx90a), schedule exhaustive: the search is complete\n"});
  expect(work.shell(run_trouble("--schedule exhaustive --runs 2", "order_of_3")), 0,
         {"2 executions at wave 64 (gfx90a), schedule exhaustive: the search is not complete, since "});
}

TEST(run, replays_the_execution_that_a_search_failed_on) {
  const workspace work;
  const outcome result = work.shell(run_trouble("--schedule exhaustive", "order_matters_of_3"));
  expect(result, 9, {"the search is not complete", "--replay 1:gfx90a:exhaustive:x"});
  const outcome replayed = work.shell(replay_line(result));
  EXPECT_EQ(replayed.code, 9);
  EXPECT_EQ(replayed.output, "order\nother\n");
  expect(work.shell(run_trouble("--schedule exhaustive", "race")), 66, {"trouble.hip:9: error: global-race"});
}

TEST(run, passes_the_seed_and_the_residency_on) {
  const outcome result = workspace().shell(run_trouble("--schedule pct --seed 255 --resident 2", "race"));
  expect(result, 66, {"schedule pct", "--replay 1:gfx90a:pct:ff:r2 "});
}

TEST(run, reports_a_warning_once_for_all_runs) {
  const workspace work;
  const outcome result = work.shell(run_trouble("--json 'all runs.json'", "same_value"));
  expect(result, 0, {"5 runs passed on gfx90a, with 1 warning\n"});
  EXPECT_EQ(occurrences(result.errors, "trouble.hip:10: warning: same-value-race"), 1U) << result;
  const auto report = nlohmann::json::parse(work.read("all runs.json"));
  EXPECT_EQ(report.at("version"), 1);
  ASSERT_EQ(report.at("findings").size(), 1U);
  EXPECT_EQ(report.at("findings").at(0).at("kind"), "same-value-race");
  EXPECT_EQ(report.at("findings").at(0).at("replay_command"), replay_line(result));
  expect(work.shell(run_trouble("--strict", "same_value")), 66, {"error: same-value-race", " --strict "});
}

TEST(run, writes_the_page_of_the_failing_run_or_else_the_last) {
  const workspace work;
  const auto page_of = [&](const std::string& arguments, int code) {
    expect(work.shell(run_trouble("--html 'the run.html'", arguments)), code, {});
    return work.read("the run.html");
  };
  EXPECT_THAT(page_of("order", 0), AllOf(HasSubstr(R"("outcome">In run 5 of 5, the program exited with code 0.<)"),
                                         HasSubstr(R"("schedule":"stall")")));
  EXPECT_THAT(page_of("order_matters '<b>&'", 9),
              AllOf(HasSubstr(R"("failure">In run 2 of 5, the program exited with code 9.<)"),
                    HasSubstr(R"("replay">lanewise-run --replay 1:gfx90a:reverse:2 )"),
                    HasSubstr(" -- order_matters '&lt;b&gt;&amp;'</code>")));
  EXPECT_THAT(page_of("race", 66), HasSubstr(R"("kind":"global-race")"));
  EXPECT_THAT(page_of("order_asserted", 134),
              AllOf(HasSubstr("died of signal 6"), HasSubstr(R"("kernel":"first_block")")));
  EXPECT_THAT(page_of("assert", 134), AllOf(HasSubstr(R"("kernel":"insist")"), HasSubstr(R"("stopped":true)")));
}

TEST(run, narrows_the_checks) {
  const workspace work;
  work.write("it's known", "lanewise-suppressions 1\nglobal-race source:trouble.hip:9\n");
  expect(work.shell(run_trouble("--kernel '^ra(c|t)e$'", "race")), 66, {"trouble.hip:9: error: global-race"});
  for (const char* flags : {"--checks none", "--suppress \"it's known\""}) {
    expect(work.shell(run_trouble(flags, "race")), 0, {"5 runs passed on gfx90a\n"});
  }
}

TEST(run, refuses_a_kernel_filter_that_matches_nothing) {
  const workspace work;
  const char* const complaint = "--kernel 'rcae' matches no kernel; the program launched race\n";
  expect(work.shell(run_trouble("--kernel rcae", "race")), 125, {complaint});
  expect(work.shell(trouble_with("--kernel rcae", "race")), 125, {complaint});
  expect(work.shell(run_trouble("--kernel race", "nothing")), 125, {"the program launched none\n"});
  expect(work.shell(run_trouble("--kernel race", "order_matters")), 9, {"note: --kernel 'race' matches no kernel"});

  // One run of all is enough, and the other kernels' findings stay hidden.
  work.write("a.hip",
             "__global__ void racy(int* out) { *out = blockIdx.x; }\n__global__ void wide() {}\n"
             "int main() {\n  int* out;\n  (void)hipMalloc(&out, 4);\n  racy<<<2, 1>>>(out);\n"
             "  if (warpSize == 64) wide<<<1, 1>>>();\n}\n");
  EXPECT_EQ(work.shell("lanewise-run --runs 1 --kernel wide a.hip").errors,
            "lanewise-run: 2 runs passed on gfx1030, gfx90a\n");
}

TEST(run, knows_a_kernel_as_it_is_declared_and_as_its_launch_writes_it) {
  const workspace work;
  work.write("a.hip", R"(namespace mine {
template <int Size, class T>
__global__ void fill(T* out) { *out = blockIdx.x; }
}
int main(int count, char**) {
  int* out;
  (void)hipMalloc(&out, 4);
  constexpr int size = 4;
  if (count == 1) mine::fill<size><<<2, 1>>>(out);
  if (count == 2) hipLaunchKernelGGL((mine::fill<size, int>), 2, 1, 0, 0, out);
})");
  expect(work.shell("lanewise-hipcc a.hip && lanewise-run a.out"), 66, {" in fill<4, int>\n"});
  const auto code_without = [&](const std::string& name, const std::string& arguments) {
    work.write("known", "lanewise-suppressions 1\n* kernel:" + name + "\n");
    return work.shell("lanewise-run --suppress known a.out -- " + arguments).code;
  };
  for (const char* name : {"fill", "fill<4>", "fill<4, int>", "mine::fill<size>"}) {
    EXPECT_EQ(code_without(name, ""), 0) << name;
    expect(work.shell("lanewise-run --kernel '^" + std::string(name) + "$' a.out"), 66, {"global-race"});
  }
  EXPECT_EQ(code_without("(mine::fill<size, int>)", "macro"), 0);
  for (const char* name : {"fil", "fill<8>", "fill<4, float>", "(mine::fill<size, int>)"})
    EXPECT_EQ(code_without(name, ""), 66) << name;
}

TEST(run, names_a_suppression_that_matched_nothing) {
  const workspace work;
  work.write("known", "lanewise-suppressions 1\n* source:./trouble.hip:9 # seen\n* kernel:rcae\n* kernel:'race'\n");
  EXPECT_EQ(
      work.shell(run_trouble("--suppress known", "race")).errors,
      "lanewise-run: note: known:3: this rule matched nothing: * kernel:rcae\nlanewise-run: 5 runs passed on gfx90a\n");
  const outcome alone = work.shell(trouble_with("--suppress known", "race"));
  EXPECT_EQ(alone.code, 0);
  EXPECT_EQ(alone.errors, "lanewise: note: known:3: this rule matched nothing: * kernel:rcae\n");
}

TEST(run, prints_a_replay_command_that_can_be_pasted) {
  const workspace work;
  work.write("my headers/width.h", "constexpr int bad_width = 64;\r\n");
  work.write("it's $mine.hip",
             "\xEF\xBB\xBF#include <width.h>\r\n#include <cstdio>\r\n"
             "__global__ void k(int* out) { if (warpSize == bad_width) *out = blockIdx.x; }\r\n"
             "int main(int, char** argv) {\r\n  std::printf(\"%s|%s|%s\", TEXT, argv[1], argv[2]);\r\n"
             "  int* out;\r\n  (void)hipMalloc(&out, 4);\r\n  k<<<2, 1>>>(out);\r\n}\r\n");
  const outcome first = work.shell(R"(lanewise-run -I 'my headers' '-DTEXT="a, b"' it*.hip -- '' '--x;`y`')");
  expect(first, 66, {"it's $mine.hip:3: error: global-race", "1 error at wave 64 (gfx90a), schedule in-order\n"});
  EXPECT_EQ(first.output, "a, b||--x;`y`");
  const outcome again = work.shell(replay_line(first));
  EXPECT_EQ(again.code, 66);
  EXPECT_EQ(again.output, first.output);
  EXPECT_EQ(again.errors, first.errors);
}

TEST(run, builds_several_sources_for_the_targets_named) {
  const workspace work;
  work.write("main.cpp", "int other();\nint main() { return other(); }\n");
  work.write("OTHER.HIP", "int other() { return 0; }\n");
  expect(work.shell("lanewise-run --target gfx942,sm_90 --runs 1 main.cpp OTHER.HIP"), 0,
         {"2 runs passed on gfx942, sm_90\n"});
}

TEST(run, shows_a_compile_error_once) {
  const workspace work;
  work.write("a.hip", "int main() {\n  return missing;\n}\n");
  const outcome result = work.shell("lanewise-run a.hip");
  expect(result, 125, {"lanewise-run: cannot build a.hip for gfx1030\n"});
  EXPECT_EQ(occurrences(result.errors, "a.hip:2:"), 1U) << result;
}

TEST(run, refuses_bad_requests) {
  const workspace work;
  work.write("a.hip", "#error never built\n");
  work.write("notes.txt", "not a suppression\n");
  for (const auto& [script, message] : std::initializer_list<std::pair<std::string, const char*>>{
           {"lanewise-run", "name a source file or a program"},
           {"lanewise-run absent.hip", "absent.hip: no such file"},
           {"lanewise-run notes.txt", "notes.txt is neither HIP source"},
           {"lanewise-run /bin/true", "never started the simulator"},
           {"lanewise-run --fast a.hip", "--fast"},
           {"lanewise-run --wave 48 a.hip", "48"},
           {"lanewise-run --target gfx1 a.hip", "gfx1201"},
           {"lanewise-run --schedule fair a.hip", "in-order"},
           {"lanewise-run --runs 0 a.hip", "--runs"},
           {"lanewise-run --seed x a.hip", "--seed"},
           {"lanewise-run --checks some a.hip", "--checks"},
           {"lanewise-run --kernel '(' a.hip", "--kernel"},
           {"lanewise-run --sanitize thread a.hip", "--sanitize"},
           {"lanewise-run --replay 9:junk a.hip", "9:junk"},
           {"lanewise-run --replay 1:gfx90a:random:1 --wave 32 a.hip", "excludes"},
           {"lanewise-run --suppress absent a.hip", "absent"},
           {"lanewise-run --json absent/a.json a.hip", "cannot write absent/a.json"},
           {"lanewise-run --html absent/a.html a.hip", "cannot write absent/a.html"},
           {"lanewise-run --html a.hip a.hip", "--html would overwrite a.hip"},
           {"lanewise-run --html out --json out a.hip", "--html and --json name the same file"},
           {"lanewise-run --json a.hip a.hip", "--json would overwrite a.hip"},
           {run_trouble("--suppress notes.txt", "race"), "notes.txt:1"},
           {run_trouble("--wave 32", "race"), "gfx90a"},
           {run_trouble("-DX", "race"), "is already built"},
       }) {
    const outcome result = work.shell(script);
    expect(result, 125, {message});
    EXPECT_THAT(result.errors, Not(HasSubstr("never built"))) << script;
  }
}

TEST(run, says_where_a_kernel_crashed) {
  const workspace work;
  // In a build with AddressSanitizer, the signal would go on to its handler.
  expect(work.shell("ASAN_OPTIONS=handle_sigfpe=0 " + run_trouble("", "divide")), 136,
         {"trouble.hip:12", "thread 3", "died of signal 8"});
  expect(work.shell(run_trouble("", "null")), 66, {"trouble.hip:13: error: "});
  expect(work.shell(run_trouble("", "assert")), 134, {"trouble.hip:14", "threadIdx.x != 3"});
  expect(work.shell(run_trouble("", "smash")), 66,
         {"trouble.hip:38: error: out-of-bounds: bytes 16..19 of a thread's"});
  expect(work.shell(run_trouble("", "recurse")), 66, {"trouble.hip:15: error: out-of-bounds", "stack"});
}

TEST(run, says_that_an_allocation_does_not_fit) {
  expect(workspace().shell(run_trouble("", "allocate")), 7, {"--device-memory", "exited with code 7"});
}

TEST(run, says_where_each_wave_is_when_interrupted) {
  // A shell's background job ignores SIGINT, so it is the watcher that goes to the background.
  const outcome result = workspace().shell(
      ": > log; (until grep -q started log; do sleep 0.05; done; kill -INT $$) & "
      "exec " +
      run_trouble("", "toil") + " > log");
  expect(result, 130, {"toil", "wave 0", "trouble.hip:28", "interrupted at wave 64 (gfx90a), schedule in-order"});
}

TEST(run, shows_progress_on_a_terminal_and_leaves_no_files) {
  const workspace work;
  if (work.shell("command -v script").code != 0) GTEST_SKIP() << "script is not installed";
  const std::string typed = "(until grep -q ' s] run' log; do sleep 0.1; done; printf '\\003') | ";
  const outcome result =
      work.shell("mkdir tmp; : > log; " + typed + "TMPDIR=$PWD/tmp " +
                 shell_text({"script", "-qefc", "exec " + run_trouble("", "toil"), "log"}) + "; rmdir tmp");
  EXPECT_EQ(result.code, 0) << result;
  EXPECT_THAT(result.output, AllOf(HasSubstr(" s] run 1 of 5"), HasSubstr("trouble.hip:28")));
}

TEST(run, adds_sanitizers_to_its_own_checks) {
  const workspace work;
  expect(work.shell("lanewise-run --wave 32 --sanitize address,undefined " + trouble_source() + " -- hidden_overrun"),
         1, {"stack-buffer-overflow", "trouble.hip:45", " --sanitize address,undefined "});
  ASSERT_EQ(work.shell("lanewise-hipcc -fsanitize=address,undefined " + trouble_source()).code, 0);
  expect(work.shell("lanewise-run a.out -- overflow"), 1, {"trouble.hip:17:", "signed integer overflow"});
  expect(work.shell("lanewise-run a.out -- host_overrun"), 1, {"heap-buffer-overflow", "in main"});
  expect(work.shell("lanewise-run a.out -- overrun"), 66, {"trouble.hip:22: error: out-of-bounds"});
  expect(work.shell("lanewise-run a.out -- race"), 66, {"trouble.hip:9: error: global-race"});
  expect(work.shell("lanewise-run a.out -- order"), 0, {"5 runs passed"});
}

TEST(gdb, stops_in_the_faulting_lane) {
  const workspace work;
  if (work.shell("command -v gdb").code != 0) GTEST_SKIP() << "gdb is not installed";
  const auto debug = [&](const command& steps, const char* how) {
    command words{"gdb", "-nx", "-batch"};
    for (const std::string& step : steps) append(words, {"-ex", step});
    append(words, {"--args", LANEWISE_TROUBLE, how});
    return work.shell(shell_text(words));
  };
  const outcome at_finding =
      debug({"break lanewise_on_finding", "run", "frame function past_end", "print index"}, "past_end");
  EXPECT_THAT(at_finding.output, AllOf(HasSubstr("trouble.hip:33"), HasSubstr("$1 = 64\n"))) << at_finding;
  const outcome at_line =
      debug({"break trouble.hip:33 if blockIdx.x == 1 && threadIdx.x == 5", "run", "print index"}, "past_end");
  EXPECT_THAT(at_line.output, HasSubstr("$1 = 45\n")) << at_line;
}

}  // namespace
}  // namespace lanewise::tools
