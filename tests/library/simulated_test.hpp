#pragma once

#include <lanewise/sim.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "properties/support/runtime.hpp"
#include "properties/support/scratch.hpp"

namespace lanewise::properties {

/// Runs each test on one target of each width.
class simulated_test : public testing::TestWithParam<target> {
 protected:
  static unsigned wave_size() { return detail::describe(GetParam()).wave_size; }

  /// Runs `body` under `chosen`, strictly, and expects no finding.
  static void simulate(sim::options chosen, const std::function<void()>& body) {
    chosen.target = GetParam();
    chosen.strict = true;
    const sim::scope checks(chosen);
    static_cast<void>(hipGetLastError());  // An earlier test's error is not this one's.
    try {
      body();
    } catch (const failure& why) {
      ADD_FAILURE() << why.what();
    }
    for (const sim::finding& found : checks.findings()) ADD_FAILURE() << name(found.kind) << ": " << found.message;
  }
};

/// Makes the call on poisoned scratch of exactly the size that it asks for, and checks the guards round that.
inline void call_with_scratch(const device_call& call, std::size_t scratch_offset = 0) {
  detail::device_buffer scratch(scratch_size(call), scratch_offset, detail::device_buffer::edges::guarded);
  scratch.fill(detail::poison_byte);
  enqueue(call, scratch, nullptr);
  expect_success(hipDeviceSynchronize(), "waiting for the call");
  scratch.check_guards();
}

inline auto both_widths() { return testing::Values(target::gfx90a, target::gfx1030); }

inline std::string target_name(const testing::TestParamInfo<target>& info) {
  return std::string(detail::describe(info.param).name);
}

}  // namespace lanewise::properties
