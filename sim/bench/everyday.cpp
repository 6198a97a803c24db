// Everyday kernels as a user builds them, beside the plain loops that compute the same, with and without
// ThreadSanitizer. Each program times itself in CPU seconds, and checks its own result.

#include <benchmark/benchmark.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <string>

#include "tools/support/files.hpp"
#include "tools/support/process.hpp"

namespace lanewise::tools {
namespace {

constexpr std::array kernels{"axpy", "stencil", "matmul", "row_sums", "histogram"};

class workload {
 public:
  workload() {
    run({LANEWISE_HIPCC, "-O2", LANEWISE_WORKLOAD, "-o", scratch_ / "simulated"});
    command loops{LANEWISE_CLANG, "-O2", "-DLOOPS_ONLY", "-x", "c++", LANEWISE_WORKLOAD, "-o", scratch_ / "plain"};
    run(loops);
    loops.back() = scratch_ / "tsan";
    loops.emplace_back("-fsanitize=thread");
    run(loops);
  }

  double milliseconds(const std::string& program, const std::string& kernel, const std::string& options = {}) const {
    std::istringstream line(run({"env", "LANEWISE_OPTIONS=" + options, scratch_ / program, kernel}));
    std::string name;
    double seconds = 0;
    if (!(line >> name >> seconds)) throw std::runtime_error(program + " gave no time for " + kernel);
    return 1000 * seconds;
  }

 private:
  std::string run(const command& words) const {
    if (process(words, {.output = scratch_ / "output"}).wait().code != 0)
      throw std::runtime_error("this failed: " + shell_text(words));
    return read_file(scratch_ / "output");
  }

  scratch_folder scratch_;
};

void add_times(const workload& programs, benchmark::UserCounters& counters) {
  double checked_ratio = 1;
  double unchecked_ratio = 1;
  for (const std::string kernel : kernels) {
    const double plain = counters[kernel + "_plain_ms"] = programs.milliseconds("plain", kernel);
    const double tsan = counters[kernel + "_tsan_ms"] = programs.milliseconds("tsan", kernel);
    const double unchecked = counters[kernel + "_unchecked_ms"] =
        programs.milliseconds("simulated", kernel, "--checks none");
    const double checked = counters[kernel + "_checked_ms"] = programs.milliseconds("simulated", kernel);
    checked_ratio *= checked / tsan;
    unchecked_ratio *= unchecked / plain;
  }
  counters["checked_over_tsan"] = std::pow(checked_ratio, 1.0 / kernels.size());
  counters["unchecked_over_plain"] = std::pow(unchecked_ratio, 1.0 / kernels.size());
}

void everyday_kernels(benchmark::State& state) {
  try {
    const workload programs;
    while (state.KeepRunning()) add_times(programs, state.counters);
  } catch (const std::exception& error) {
    state.SkipWithError(error.what());
  }
}
BENCHMARK(everyday_kernels)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lanewise::tools
