#include "engine/dispatch_order.hpp"

#include <mutex>
#include <set>

namespace lanewise::sim::detail {
namespace {

/// A library may be loaded while another thread launches.
struct ordered_kernels {
  std::mutex lock;
  std::set<void (*)(const void*)> entries;
};

ordered_kernels& kernels() {
  static auto* const instance = new ordered_kernels;
  return *instance;
}

}  // namespace

void always_start_in_order(void (*entry)(const void*)) {
  const std::scoped_lock guard(kernels().lock);
  kernels().entries.insert(entry);
}

bool always_starts_in_order(const kernel_body& body) {
  const std::scoped_lock guard(kernels().lock);
  return kernels().entries.contains(body.run);
}

}  // namespace lanewise::sim::detail
