#include "execution/host_access.hpp"

#include "execution/lane.hpp"
#include "runtime/device.hpp"

namespace lanewise::sim::detail {
namespace {

template <class Word>
std::uint64_t compare_exchange_as(const volatile void* address, std::uint64_t expected, std::uint64_t desired) {
  auto seen = static_cast<Word>(expected);
  __atomic_compare_exchange_n(static_cast<volatile Word*>(const_cast<volatile void*>(address)), &seen,
                              static_cast<Word>(desired), false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  return seen;
}

std::uint64_t compare_exchange(const atomic_access& access, std::uint64_t expected, std::uint64_t desired) {
  switch (access.size) {
    case 1:
      return compare_exchange_as<std::uint8_t>(access.address, expected, desired);
    case 2:
      return compare_exchange_as<std::uint16_t>(access.address, expected, desired);
    case 4:
      return compare_exchange_as<std::uint32_t>(access.address, expected, desired);
    default:
      return compare_exchange_as<std::uint64_t>(access.address, expected, desired);
  }
}

std::uint64_t load(const atomic_access& access) {
  switch (access.size) {
    case 1:
      return __atomic_load_n(static_cast<const volatile std::uint8_t*>(access.address), __ATOMIC_SEQ_CST);
    case 2:
      return __atomic_load_n(static_cast<const volatile std::uint16_t*>(access.address), __ATOMIC_SEQ_CST);
    case 4:
      return __atomic_load_n(static_cast<const volatile std::uint32_t*>(access.address), __ATOMIC_SEQ_CST);
    default:
      return __atomic_load_n(static_cast<const volatile std::uint64_t*>(access.address), __ATOMIC_SEQ_CST);
  }
}

void announce(const atomic_access& access, access_kind kind, const void* return_address) {
  announce_access({.address = access.address, .size = access.size, .kind = kind, .mode = access_mode::atomic},
                  return_address);
}

}  // namespace

void announce_host_access(const memory_access& access, const void* return_address) {
  const auto address = reinterpret_cast<std::uintptr_t>(access.address);
  if (!heap::contains(address)) return;
  const device_lock gpu;
  const access_event event{.address = address,
                           .size = access.size,
                           .kind = access.kind,
                           .mode = access.mode,
                           .scope = memory_scope::system,
                           .alignment = access.alignment,
                           .bulk = access.bulk,
                           .place = gpu->memory.classify(address),
                           .site = {.pc = reinterpret_cast<std::uintptr_t>(return_address)}};
  // The host's access goes ahead even if it is refused: the device's whole range is mapped.
  static_cast<void>(gpu->events().propose(&observer::on_access, event));
}

std::uint64_t host_load(const atomic_access& access, const void* return_address) {
  announce(access, access_kind::read, return_address);
  return load(access);
}

std::uint64_t host_update(const atomic_access& access, atomic_update update, std::uint64_t operand,
                          const void* return_address) {
  announce(access, access_kind::read_modify_write, return_address);
  for (;;) {
    const std::uint64_t old = load(access);
    if (compare_exchange(access, old, update(old, operand)) == old) return old;
  }
}

std::uint64_t host_compare_exchange(const atomic_access& access, std::uint64_t expected, std::uint64_t desired,
                                    const void* return_address) {
  announce(access, access_kind::read_modify_write, return_address);
  return compare_exchange(access, expected, desired);
}

}  // namespace lanewise::sim::detail
