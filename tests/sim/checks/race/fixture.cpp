#include "fixture.hpp"

#include <fmt/format.h>

#include <set>
#include <string>

namespace race_test {

buffer::buffer(std::size_t count) {
  EXPECT_EQ(hipMalloc(&items_, count * sizeof(unsigned)), hipSuccess);
  EXPECT_EQ(hipMemset(items_, 0, count * sizeof(unsigned)), hipSuccess);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
}

buffer::~buffer() { EXPECT_EQ(hipFree(items_), hipSuccess); }

program launch(void (*kernel)(unsigned*, unsigned*), unsigned blocks, unsigned threads) {
  return [=] {
    const buffer data;
    const buffer flags;
    hipLaunchKernelGGL(kernel, blocks, threads, 0, nullptr, data.get(), flags.get());
  };
}

std::vector<sim::finding> findings_of(const program& run, target gpu, sim::schedule schedule) {
  const sim::scope checked{{.target = gpu, .schedule = schedule, .seed = 1}};
  run();
  return checked.findings();
}

testing::AssertionResult finds(const program& run, std::string_view expected, std::string_view cause, target gpu) {
  for (const auto schedule : {sim::schedule::in_order, sim::schedule::reverse, sim::schedule::random}) {
    std::set<std::string> kinds;
    std::string causes;
    for (const sim::finding& found : findings_of(run, gpu, schedule)) {
      kinds.insert(
          fmt::format("{} {}", found.severity == sim::severity::error ? "error" : "warning", name(found.kind)));
      causes += found.cause + '\n';
    }
    const std::string got = fmt::format("{}", fmt::join(kinds, ", "));
    if (got != expected || (schedule == sim::schedule::in_order && causes.find(cause) == std::string::npos))
      return testing::AssertionFailure() << name(schedule) << " found [" << got << "]\n" << causes;
  }
  return testing::AssertionSuccess();
}

}  // namespace race_test
