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

callback_scope::callback_scope(queue_id stream, const void* frame)
    : stream_(stream), outer_(std::exchange(running_callback, this)), frame_(reinterpret_cast<std::uintptr_t>(frame)) {
  this_thread.in_simulator = false;
}

callback_scope::~callback_scope() {
  this_thread.in_simulator = true;
  running_callback = outer_;
  device& gpu = locked_device();
  flags_.insert(flags_.begin(), plain_flags_.begin(), plain_flags_.end());
  std::erase(flags_, std::uintptr_t{0});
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
    const bool is_local =
        address >= reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) && address < running_callback->frame_;
    if (is_local) return;
    const device_lock gpu;
    std::vector<std::uintptr_t>& flags = running_callback->flags_;
    if (access.mode == access_mode::plain) {
      auto& ring = running_callback->plain_flags_;
      ring[running_callback->plain_stores_++ % ring.size()] = address;
    } else if (flags.size() < flag_places && std::ranges::count(flags, address) == 0) {
      flags.push_back(address);
    }
  } else if (access.kind == access_kind::read && __atomic_load_n(&flag.address, __ATOMIC_RELAXED) == address) {
    const device_lock gpu;
    if (__atomic_exchange_n(&flag.address, 0, __ATOMIC_RELAXED) == address) gpu->order(flag.before, queue_id::host);
  }
}

}  // namespace lanewise::sim::detail
