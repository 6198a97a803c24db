// What the host pass's code calls.

#include "debuginfo/describe.hpp"
#include "engine/address_space.hpp"
#include "frontend/runtime/decode.hpp"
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
