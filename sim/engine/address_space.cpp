#include "engine/address_space.hpp"

#include <optional>

#include "engine/segments.hpp"
#include "engine/worker.hpp"

namespace lanewise::sim::detail {

heap& device_heap() {
  static auto* const instance = new heap;
  return *instance;
}

place classify(std::uintptr_t address) {
  if (heap::contains(address)) return device_heap().classify(address);
  if (this_worker != nullptr) {
    if (const std::optional<place> own = this_worker->classify(address)) return *own;
  }
  if (const std::optional<place> registered = device_heap().find_registered(address, 1)) return *registered;
  return find_segment(address).value_or(place{});
}

}  // namespace lanewise::sim::detail
