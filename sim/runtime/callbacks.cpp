#include "runtime/callbacks.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "engine/lane.hpp"
#include "runtime/device.hpp"

namespace lanewise::sim::detail {
namespace {

constinit thread_local callback_scope* running_callback = nullptr;

/// A flag that a callback has stored and the host has not yet loaded.
struct stored_flag {
  std::uintptr_t address;  ///< Read without the device's lock.
  queue_id before;         ///< Stands for the stream's work up to the callback.
};

/// Indexed by address. Of two flags in one place only the newer is kept.
constexpr std::size_t flag_places = 4093;
constinit stored_flag stored_flags[flag_places]{};

}  // namespace

callback_scope::callback_scope(queue_id stream) : stream_(stream), outer_(std::exchange(running_callback, this)) {
  this_thread.in_simulator = false;
}

callback_scope::~callback_scope() {
  this_thread.in_simulator = true;
  running_callback = outer_;
  device& gpu = locked_device();
  for (const std::uintptr_t address : flags_) {
    stored_flag& flag = stored_flags[address % flag_places];
    if (flag.before == queue_id::host) flag.before = gpu.new_queue_id();
    gpu.order({.from = stream_, .to = flag.before, .replaces = true});
    __atomic_store_n(&flag.address, address, __ATOMIC_RELAXED);
  }
}

queue_id callback_scope::running_for() {
  return running_callback == nullptr ? queue_id::host : running_callback->stream_;
}

void callback_scope::follow_flag(const memory_access& access) {
  const auto address = reinterpret_cast<std::uintptr_t>(access.address);
  stored_flag& flag = stored_flags[address % flag_places];
  if (running_callback != nullptr) {
    if (access.kind == access_kind::read) return;
    const device_lock gpu;
    std::vector<std::uintptr_t>& flags = running_callback->flags_;
    if (flags.size() < flag_places && std::ranges::count(flags, address) == 0) flags.push_back(address);
  } else if (access.kind == access_kind::read && __atomic_load_n(&flag.address, __ATOMIC_RELAXED) == address) {
    const device_lock gpu;
    if (__atomic_exchange_n(&flag.address, 0, __ATOMIC_RELAXED) == address) gpu->order(flag.before, queue_id::host);
  }
}

}  // namespace lanewise::sim::detail
