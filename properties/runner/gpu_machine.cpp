#include <lanewise/backend.hpp>
#include <lanewise/properties/trial.hpp>

#include "properties/runner/machine.hpp"
#include "properties/support/runtime.hpp"

namespace lanewise::properties::machine {

std::optional<target> hardware() {
  int count = 0;
  const hipError_t error = hipGetDeviceCount(&count);
  if (error != hipSuccess || count == 0) {
    throw std::runtime_error(std::string("no GPU was found, so nothing was verified: ") +
                             hipGetErrorString(error == hipSuccess ? hipErrorNoDevice : error));
  }
  target found{};
  expect_success(detail::backend::stream_target(nullptr, found), "asking for the GPU's target");
  return found;
}

std::optional<target> compiled_target() { return std::nullopt; }

bool simulated() { return false; }

void run(const conditions& /*under*/, const settings& /*how*/, const std::function<void()>& body,
         observations& /*seen*/) {
  static_cast<void>(hipGetLastError());  // An earlier case's error is not this one's.
  body();
  expect_success(hipDeviceSynchronize(), "finishing the case");
}

bool usable() { return hipDeviceSynchronize() == hipSuccess; }

}  // namespace lanewise::properties::machine
