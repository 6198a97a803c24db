// HIP's streams and events.

#include <hip/hip_runtime_api.h>

#include <algorithm>

#include "runtime/device.hpp"

namespace lanewise::sim::detail {

namespace {

constexpr int least_priority = 1;
constexpr int greatest_priority = -1;

/// The call runs at once, like all work, and inside the simulator, where the checks do not see its accesses.
template <class Call>
hipError_t enqueue_call(hipStream_t stream, Call call) {
  const auto run = [call](timeline /*queue*/) {
    call(locked_device().kernel_error);
    return hipSuccess;
  };
  return host_call([&](device& gpu) { return gpu.enqueue(stream, run, [&] { return run; }); });
}

}  // namespace

extern "C" {

// A priority is a hint, and orders nothing.
hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int priority) {
  return host_call([&](device& gpu) {
    if (stream == nullptr || flags > hipStreamNonBlocking) return hipErrorInvalidValue;
    *stream = gpu.streams.add({.timeline = gpu.new_timeline(),
                               .blocking = flags != hipStreamNonBlocking,
                               .priority = std::clamp(priority, greatest_priority, least_priority)});
    return hipSuccess;
  });
}

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return hipStreamCreateWithPriority(stream, flags, 0);
}
hipError_t hipStreamCreate(hipStream_t* stream) { return hipStreamCreateWithFlags(stream, hipStreamDefault); }

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = least_priority;
  if (greatest != nullptr) *greatest = greatest_priority;
  return hipSuccess;
}

hipError_t hipStreamGetFlags(hipStream_t stream, unsigned* flags) {
  return host_call([&](device& gpu) {
    const ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    return give(flags, queue->blocking ? hipStreamDefault : hipStreamNonBlocking);
  });
}

hipError_t hipStreamGetPriority(hipStream_t stream, int* priority) {
  return host_call([&](device& gpu) {
    const ihipStream_t* const queue = gpu.find_stream(stream);
    return queue == nullptr ? hipErrorInvalidHandle : give(priority, queue->priority);
  });
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* data) {
  if (function == nullptr) return record_error(hipErrorInvalidValue);
  return enqueue_call(stream, [=](hipError_t status) {
    if (status == hipSuccess) function(data);
  });
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* data, unsigned flags) {
  if (callback == nullptr || flags != 0) return record_error(hipErrorInvalidValue);
  return enqueue_call(stream, [=](hipError_t status) { callback(stream, status, data); });
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  return host_call([&](device& gpu) {
    if (!gpu.streams.holds(stream)) return hipErrorInvalidHandle;
    gpu.order(stream->timeline, stream->blocking ? timeline::null_stream : device::destroyed_streams);
    gpu.streams.remove(stream);
    return hipSuccess;
  });
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
  return host_call([&](device& gpu) {
    const ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    if (queue->capture) {
      queue->capture->invalidated = true;
      return hipErrorStreamCaptureUnsupported;
    }
    const hipError_t error = gpu.order_next_work(*queue);
    return error != hipSuccess ? error : gpu.wait_for(queue->timeline);
  });
}

// All work has already run, so a query succeeds, and tells the host as much as a wait does.
hipError_t hipStreamQuery(hipStream_t stream) { return hipStreamSynchronize(stream); }
hipError_t hipEventQuery(hipEvent_t event) { return hipEventSynchronize(event); }

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
  return host_call([&](device& gpu) {
    ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr || !gpu.hip_events.holds(event)) return hipErrorInvalidHandle;
    if (flags != 0) return hipErrorInvalidValue;
    if (const std::shared_ptr<capture> joined = event->capture.lock()) {
      if (queue->timeline == timeline::null_stream) return hipErrorStreamCaptureImplicit;
      if (queue->capture && queue->capture != joined) return hipErrorStreamCaptureIsolation;
      queue->capture = joined;
    } else if (event->recorded_at) {
      if (queue->capture) return hipErrorStreamCaptureIsolation;
      gpu.order(event->timeline, queue->timeline);
    }
    return hipSuccess;
  });
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return host_call([&](device& gpu) {
    constexpr unsigned known = hipEventBlockingSync | hipEventDisableTiming | hipEventDisableSystemFence |
                               hipEventReleaseToDevice | hipEventReleaseToSystem;
    if (event == nullptr || (flags & ~known) != 0) return hipErrorInvalidValue;
    *event = gpu.hip_events.add({.timeline = gpu.new_timeline(), .timed = (flags & hipEventDisableTiming) == 0});
    return hipSuccess;
  });
}

hipError_t hipEventCreate(hipEvent_t* event) { return hipEventCreateWithFlags(event, hipEventDefault); }

hipError_t hipEventDestroy(hipEvent_t event) {
  return host_call([&](device& gpu) { return gpu.hip_events.remove(event) ? hipSuccess : hipErrorInvalidHandle; });
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return host_call([&](device& gpu) {
    const ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr || !gpu.hip_events.holds(event)) return hipErrorInvalidHandle;
    event->capture = queue->capture;
    event->recorded_at.reset();
    if (queue->capture) return hipSuccess;
    if (const hipError_t error = gpu.order_next_work(*queue); error != hipSuccess) return error;
    gpu.events().publish(&observer::on_ordering, ordering_event{queue->timeline, event->timeline, true});
    event->recorded_at = gpu.nanoseconds;
    return hipSuccess;
  });
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return host_call([&](device& gpu) {
    if (!gpu.hip_events.holds(event)) return hipErrorInvalidHandle;
    if (!event->capture.expired()) return hipErrorCapturedEvent;
    return event->recorded_at ? gpu.wait_for(event->timeline) : hipSuccess;
  });
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  return host_call([&](device& gpu) {
    if (milliseconds == nullptr) return hipErrorInvalidValue;
    const auto has_time = [&gpu](hipEvent_t event) {
      return gpu.hip_events.holds(event) && event->timed && event->recorded_at;
    };
    if (!has_time(start) || !has_time(stop)) return hipErrorInvalidHandle;
    *milliseconds = static_cast<float>(static_cast<std::int64_t>(*stop->recorded_at - *start->recorded_at)) / 1e6F;
    return hipSuccess;
  });
}

}  // extern "C"

}  // namespace lanewise::sim::detail
