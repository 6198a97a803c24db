#include "runtime/host_access.hpp"

#include <algorithm>

#include "engine/lane.hpp"
#include "runtime/callbacks.hpp"
#include "runtime/device.hpp"

// The linker defines these round the program's `__managed__` variables, if it has any.
extern "C" {
[[gnu::weak]] extern const char __start_lanewise_managed;
[[gnu::weak]] extern const char __stop_lanewise_managed;
}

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
  if (this_thread.in_simulator) return;
  announce_host_access({.address = access.address, .size = access.size, .kind = kind, .mode = access_mode::atomic},
                       return_address);
}

/// Shows the checks the bytes [begin, end) of an access.
void propose(device& gpu, const memory_access& access, std::uintptr_t begin, std::uintptr_t end,
             const void* return_address) {
  if (access.mode != access_mode::plain && access.kind != access_kind::write) gpu.poll_waiting_launch();
  if (access.kind != access_kind::read) gpu.note_host_store();
  const access_event event{.address = begin,
                           .size = end - begin,
                           .kind = access.kind,
                           .mode = access.mode,
                           .scope = memory_scope::system,
                           .alignment = end - begin == access.size ? access.alignment : 1,
                           .bulk = access.bulk,
                           .stream = callback_scope::running_for(),
                           .place = classify(begin),
                           .site = {.pc = reinterpret_cast<std::uintptr_t>(return_address)}};
  // The host's access goes ahead even if it is refused: the device's whole range is mapped.
  static_cast<void>(gpu.events().propose(&observer::on_access, event));
}

/// The linker's bounds reach only the module that holds the simulator. This list grows as modules load, and is read
/// without a lock.
struct managed_variable {
  std::uintptr_t address;
  std::size_t size;
  const managed_variable* next;
};
constinit const managed_variable* managed_variables = nullptr;

bool is_managed_variable(std::uintptr_t address) {
  for (const managed_variable* each = __atomic_load_n(&managed_variables, __ATOMIC_ACQUIRE); each != nullptr;
       each = each->next) {
    if (address - each->address < each->size) return true;
  }
  return address >= reinterpret_cast<std::uintptr_t>(&__start_lanewise_managed) &&
         address < reinterpret_cast<std::uintptr_t>(&__stop_lanewise_managed);
}

}  // namespace

void add_managed_variable(std::uintptr_t address, std::size_t size) {
  const device_lock gpu;
  watch_host_accesses(address, size);
  __atomic_store_n(&managed_variables, new managed_variable{address, size, managed_variables}, __ATOMIC_RELEASE);
}

void announce_host_access(const memory_access& access, const void* return_address) {
  const auto begin = reinterpret_cast<std::uintptr_t>(access.address);
  const std::uintptr_t end = begin + access.size;
  callback_scope::follow_flag(access);
  if (heap::contains(begin) || is_managed_variable(begin)) {
    const device_lock gpu;
    propose(*gpu, access, begin, end, return_address);
  } else if (heap::may_be_registered(begin, access.size)) {
    // The memory round a registered range is the host's too, so an access may reach over its ends.
    const device_lock gpu;
    for (const allocation* const range : gpu->memory.registered()) {
      const std::uintptr_t first = std::max(begin, range->base);
      const std::uintptr_t past = std::min(end, range->base + range->size);
      if (first < past) propose(*gpu, access, first, past, return_address);
    }
  }
}

void host_store(const atomic_access& access, std::uint64_t value, const void* return_address) {
  announce(access, access_kind::write, return_address);
  for (std::uint64_t old = load(access); compare_exchange(access, old, value) != old;) old = load(access);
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
