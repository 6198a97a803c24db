// What the host pass's code calls.

#include "debuginfo/describe.hpp"
#include "engine/address_space.hpp"
#include "frontend/runtime/decode.hpp"
#include "runtime/callbacks.hpp"
#include "runtime/device.hpp"
#include "runtime/host_access.hpp"

namespace lanewise::sim::detail {

extern "C" {

void lanewise_register_managed(const void* variable, std::size_t size) {
  add_managed_variable(reinterpret_cast<std::uintptr_t>(variable), size);
}

void lanewise_host_access(const void* address, std::size_t size, std::uint32_t code) {
  if (size != 0) announce_access(decode_access(address, size, code), __builtin_return_address(0));
}

/// A thread that a callback starts comes after the work of the callback's stream, and all host threads count as one.
void lanewise_host_starts_thread() {
  const queue_id stream = callback_scope::running_for();
  if (stream == queue_id::host) return;
  const device_lock gpu;
  gpu->order(stream, queue_id::host);
}

void lanewise_host_uses_variable(const void* address, std::size_t size, std::uint32_t code) {
  const device_lock gpu;
  if (!gpu->current().chosen().checks) return;
  const auto begin = reinterpret_cast<std::uintptr_t>(address);
  const access_event access{.address = begin,
                            .size = size,
                            .kind = decode_access(address, size, code).kind,
                            .place = classify(begin),
                            .site = {.pc = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0))}};
  gpu->current().report(finding_about(
      finding_kind::device_pointer, touch_of(access),
      "on a GPU the host has only a stand-in for this variable; use hipMemcpyToSymbol or hipMemcpyFromSymbol"));
}

}  // extern "C"

}  // namespace lanewise::sim::detail
