#include "engine/lane_call.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "engine/diagnosis.hpp"
#include "engine/wave.hpp"

namespace lanewise::sim::detail {

void reject(lane& self, finding_kind kind, std::string message, std::string cause, hipError_t error) {
  self.owner->launch().findings().report({.kind = kind,
                                          .message = std::exchange(message, {}),
                                          .sides = {side_of(self, "calls")},
                                          .cause = std::exchange(cause, {})});
  self.owner->stop_launch(self, error);
}

void reject_host_caller() {
  fmt::print(stderr, "lanewise: host code called a device function, such as __syncthreads or a shuffle\n");
  std::abort();
}

void overflow_stack(lane& self) {
  reject(self, finding_kind::out_of_bounds, "stack overflow",
         fmt::format("a thread's stack holds {} KiB; look for endless recursion or a large local array",
                     lane_stack_bytes >> 10U),
         hipErrorIllegalAddress);
}

}  // namespace lanewise::sim::detail
