// HIP's memory pools, and the marks of a program's own. A pool keeps no freed memory, so it has nothing to trim.

#include <lanewise/sim/pool.hpp>

#include <hip/hip_runtime_api.h>

#include <cstring>
#include <span>

#include "runtime/device.hpp"

namespace lanewise::sim {

hipError_t mark_buffer(const void* buffer, std::size_t size) {
  return detail::host_call([&](detail::device& gpu) {
    const auto begin = reinterpret_cast<std::uintptr_t>(buffer);
    const detail::allocation* const owner = detail::classify(begin).allocation;
    if (owner == nullptr || owner->freed || begin - owner->base > owner->size ||
        size > owner->base + owner->size - begin)
      return hipErrorInvalidValue;
    return detail::require(size == 0 || add_buffer(gpu.marked_buffers[owner->id], begin, size));
  });
}

hipError_t unmark_buffer(const void* buffer) {
  return detail::host_call([&](detail::device& gpu) {
    gpu.finish_waiting_launch();
    const auto begin = reinterpret_cast<std::uintptr_t>(buffer);
    const detail::allocation* const owner = detail::classify(begin).allocation;
    const auto pool = owner == nullptr ? gpu.marked_buffers.end() : gpu.marked_buffers.find(owner->id);
    if (pool == gpu.marked_buffers.end()) return hipErrorInvalidValue;
    const auto found = pool->second.find(begin);
    return detail::require(found != pool->second.end() && std::exchange(found->second.is_live, false));
  });
}

namespace detail {
namespace {

bool is_device(device& gpu, hipMemLocation location) {
  return location.type == hipMemLocationTypeDevice && gpu.has_device(location.id);
}

}  // namespace

extern "C" {

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device) {
  return host_call([&](detail::device& gpu) {
    return gpu.has_device(device) ? give(pool, gpu.default_pool(device)) : hipErrorInvalidDevice;
  });
}

hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties) {
  return host_call([&](device& gpu) {
    if (pool == nullptr || properties == nullptr || !is_device(gpu, properties->location)) return hipErrorInvalidValue;
    return give(pool, gpu.memory_pools.add({.device = properties->location.id}));
  });
}

hipError_t hipMemPoolDestroy(hipMemPool_t pool) {
  return host_call([&](device& gpu) {
    return require(gpu.memory_pools.holds(pool) && pool != gpu.default_pool(pool->device) &&
                   gpu.memory_pools.remove(pool));
  });
}

// The pools of one device share their permissions.
hipError_t hipMemPoolSetAccess(hipMemPool_t pool, const hipMemAccessDesc* users, std::size_t count) {
  return host_call([&](device& gpu) {
    if (!gpu.memory_pools.holds(pool) || users == nullptr) return hipErrorInvalidValue;
    for (const hipMemAccessDesc& user : std::span(users, count)) {
      if (!is_device(gpu, user.location)) return hipErrorInvalidDevice;
      gpu.peers.to_pools.erase({user.location.id, pool->device});
      if (user.flags != hipMemAccessFlagsProtNone) gpu.peers.to_pools.emplace(user.location.id, pool->device);
    }
    return hipSuccess;
  });
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return host_call([&](device& gpu) {
    if (!gpu.memory_pools.holds(pool) || attribute != hipMemPoolAttrReleaseThreshold || value == nullptr)
      return hipErrorInvalidValue;
    std::memcpy(&pool->release_threshold, value, sizeof pool->release_threshold);
    return hipSuccess;
  });
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return host_call([&](device& gpu) {
    if (!gpu.memory_pools.holds(pool) || attribute != hipMemPoolAttrReleaseThreshold) return hipErrorInvalidValue;
    return give(static_cast<std::uint64_t*>(value), pool->release_threshold);
  });
}

hipError_t hipMemPoolTrimTo(hipMemPool_t pool, std::size_t /*kept_bytes*/) {
  return host_call([&](device& gpu) { return require(gpu.memory_pools.holds(pool)); });
}

hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void* value) {
  return host_call([&](detail::device& gpu) {
    if (!gpu.has_device(device)) return hipErrorInvalidDevice;
    const bool counts_freed = attribute == hipGraphMemAttrReservedMemCurrent;
    std::uint64_t bytes = 0;
    for (const allocation& each : gpu.memory.records())
      bytes += each.held_by_graph && each.device == device && (counts_freed || !each.freed) ? each.size : 0;
    return give(static_cast<std::uint64_t*>(value), bytes);
  });
}

hipError_t hipDeviceGraphMemTrim(int device) {
  return host_call([&](detail::device& gpu) { return gpu.has_device(device) ? hipSuccess : hipErrorInvalidDevice; });
}

}  // extern "C"

}  // namespace detail
}  // namespace lanewise::sim
