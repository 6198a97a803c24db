// The one device, and the lock that guards it.

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "engine/lane.hpp"
#include "runtime/device.hpp"

namespace lanewise::sim::detail {
namespace {

/// A callback runs under the lock, and its accesses take it again.
constinit std::recursive_mutex device_mutex;

}  // namespace

device& locked_device() {
  static auto* const instance = new device;
  return *instance;
}

device_lock::device_lock() : outermost_(!this_thread.in_simulator) {
  if (this_thread.running != nullptr) {
    fmt::print(stderr, "lanewise: a kernel called a host function of HIP\n");
    std::abort();
  }
  this_thread.in_simulator = true;
  if (outermost_) device_mutex.lock();
}

device_lock::~device_lock() {
  if (!outermost_) return;
  device_mutex.unlock();
  this_thread.in_simulator = false;
}

}  // namespace lanewise::sim::detail
