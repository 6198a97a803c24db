// HIP's streams and events.

#include <hip/hip_runtime_api.h>

#include <algorithm>

#include "runtime/callbacks.hpp"
#include "runtime/device.hpp"

namespace lanewise::sim::detail {

namespace {

constexpr int least_priority = 1;
constexpr int greatest_priority = -1;

/// The call runs at once, like all work.
template <class Call>
hipError_t enqueue_call(hipStream_t stream, Call call) {
  const auto run = [call](queue_id queue) {
    locked_device().order(queue, queue);  // No dependent launch overlaps what came before the call.
    const hipError_t status = locked_device().kernel_error;
    const callback_scope checked(queue, __builtin_frame_address(0));
    call(status);
    return hipSuccess;
  };
  return host_call(
      [&](device& gpu) { return gpu.enqueue(stream, run, [&] { return later_work{hipGraphNodeTypeHost, run}; }); });
}

/// The error of a wait for a stream, or a query of it, that cannot be made now.
hipError_t check_stream_wait(device& gpu, const ihipStream_t* stream) {
  if (stream == nullptr) return hipErrorInvalidHandle;
  if (stream->capture) return stream->capture->invalidate(hipErrorStreamCaptureUnsupported);
  if (!stream->is_null) return gpu.forbid_unsafe_call();
  const hipError_t error = gpu.forbid_null_stream();
  return error == hipSuccess && gpu.is_nvidia() ? gpu.forbid_unsafe_call() : error;
}

hipError_t check_event_wait(device& gpu, hipEvent_t event, bool is_unsafe) {
  if (!gpu.hip_events.holds(event)) return hipErrorInvalidHandle;
  if (const std::shared_ptr<capture> recorded_in = event->capture.lock())
    return recorded_in->invalidate(hipErrorCapturedEvent);
  return is_unsafe ? gpu.forbid_unsafe_call() : hipSuccess;
}

hipError_t wait_for_event(device& gpu, const ihipEvent_t& event) {
  return event.recorded_at ? gpu.wait_for(event.id) : hipSuccess;
}

hipError_t join_capture(const std::shared_ptr<capture>& joined, ihipStream_t& stream, const ihipEvent_t& event) {
  if (stream.is_null) return joined->invalidate(hipErrorStreamCaptureImplicit);
  if (!stream.capture) {
    stream.capture = joined;
    joined->admit(stream);
  }
  if (stream.capture != joined) return stream.capture->invalidate(joined->invalidate(hipErrorStreamCaptureMerge));
  stream.captured_after.insert(event.captured_after.begin(), event.captured_after.end());
  return hipSuccess;
}

void record(device& gpu, ihipEvent_t& event, queue_id queue, work_mark work) {
  gpu.order({.from = queue, .to = event.id, .replaces = true});
  event.capture.reset();
  event.recorded_at = gpu.nanoseconds;
  event.record = work;
}

/// Captures a node that records an event, or waits for its latest record, each time that the graph runs.
hipError_t capture_event_node(ihipStream_t& stream, hipEvent_t event, hipGraphNodeType type) {
  if (!stream.capture) return hipErrorIllegalState;
  if (stream.capture->invalidated) return hipErrorStreamCaptureInvalidated;
  const bool records = type == hipGraphNodeTypeEventRecord;
  const auto run = [event, id = event->id, records](queue_id queue) {
    device& gpu = locked_device();
    if (!gpu.hip_events.holds(event) || event->id != id) return hipErrorInvalidHandle;
    if (records) {
      record(gpu, *event, queue, gpu.latest_work());
    } else if (event->recorded_at) {
      gpu.order(id, queue);
    }
    return hipSuccess;
  };
  stream.capture->add(stream, {type, run, records});
  return hipSuccess;
}

}  // namespace

extern "C" {

// A priority is a hint, and orders nothing.
hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int priority) {
  return host_call([&](device& gpu) {
    if (stream == nullptr || flags > hipStreamNonBlocking) return hipErrorInvalidValue;
    *stream = gpu.streams.add({.id = gpu.new_queue_id(),
                               .blocking = flags != hipStreamNonBlocking,
                               .device = gpu.current_id(),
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

hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t* id) {
  return host_call([&](device& gpu) {
    const ihipStream_t* const queue = gpu.find_stream(stream);
    return queue == nullptr ? hipErrorInvalidHandle : give(id, queue->device);
  });
}

// A hint to a cache, and the simulated device has none.
hipError_t hipStreamSetAttribute(hipStream_t stream, hipStreamAttrID attribute, const hipStreamAttrValue* value) {
  return host_call([&](device& gpu) {
    if (gpu.find_stream(stream) == nullptr) return hipErrorInvalidHandle;
    return require(attribute == hipStreamAttributeAccessPolicyWindow && value != nullptr);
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
    if (const std::shared_ptr<capture> left = stream->capture) {
      if (left->streams.front() == stream) gpu.end_capture(left);
      std::erase(left->streams, stream);
    }
    gpu.streams.remove(stream);
    return hipSuccess;
  });
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
  return host_call([&](device& gpu) {
    ihipStream_t* const queue = gpu.find_stream(stream);
    const hipError_t error = check_stream_wait(gpu, queue);
    return error != hipSuccess ? error : gpu.wait_for_stream(*queue);
  });
}

hipError_t hipStreamQuery(hipStream_t stream) {
  return host_call([&](device& gpu) {
    ihipStream_t* const queue = gpu.find_stream(stream);
    const hipError_t error = check_stream_wait(gpu, queue);
    return error != hipSuccess ? error : gpu.query(*queue);
  });
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
  return host_call([&](device& gpu) {
    ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr || !gpu.hip_events.holds(event)) return hipErrorInvalidHandle;
    if (flags == hipEventWaitExternal) return capture_event_node(*queue, event, hipGraphNodeTypeWaitEvent);
    if (flags != hipEventWaitDefault) return hipErrorInvalidValue;
    if (const std::shared_ptr<capture> joined = event->capture.lock()) return join_capture(joined, *queue, *event);
    if (!event->recorded_at) return hipSuccess;
    if (queue->capture) return queue->capture->invalidate(hipErrorStreamCaptureIsolation);
    const hipError_t error = gpu.begin_work(*queue);
    if (error == hipSuccess) gpu.order(event->id, queue->id);
    return error;
  });
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return host_call([&](device& gpu) {
    constexpr unsigned known = hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess |
                               hipEventDisableSystemFence | hipEventReleaseToDevice | hipEventReleaseToSystem;
    if (event == nullptr || (flags & ~known) != 0) return hipErrorInvalidValue;
    *event = gpu.hip_events.add(
        {.id = gpu.new_queue_id(), .device = gpu.current_id(), .timed = (flags & hipEventDisableTiming) == 0});
    return hipSuccess;
  });
}

hipError_t hipEventCreate(hipEvent_t* event) { return hipEventCreateWithFlags(event, hipEventDefault); }

hipError_t hipEventDestroy(hipEvent_t event) {
  return host_call([&](device& gpu) { return gpu.hip_events.remove(event) ? hipSuccess : hipErrorInvalidHandle; });
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return hipEventRecordWithFlags(event, stream, hipEventRecordDefault);
}

hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream, unsigned flags) {
  return host_call([&](device& gpu) {
    ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr || !gpu.hip_events.holds(event)) return hipErrorInvalidHandle;
    if (event->device != queue->device) return hipErrorInvalidHandle;
    if (flags == hipEventRecordExternal) return capture_event_node(*queue, event, hipGraphNodeTypeEventRecord);
    if (flags != hipEventRecordDefault) return hipErrorInvalidValue;
    event->capture = queue->capture;
    event->recorded_at.reset();
    event->record = {};
    if (queue->capture) {
      event->captured_after = queue->captured_after;
      return queue->capture->invalidated ? hipErrorStreamCaptureInvalidated : hipSuccess;
    }
    if (const hipError_t error = gpu.begin_work(*queue); error != hipSuccess) return error;
    record(gpu, *event, queue->id, queue->last_work);
    return hipSuccess;
  });
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return host_call([&](device& gpu) {
    const hipError_t error = check_event_wait(gpu, event, true);
    return error != hipSuccess ? error : wait_for_event(gpu, *event);
  });
}

hipError_t hipEventQuery(hipEvent_t event) {
  return host_call([&](device& gpu) {
    if (const hipError_t error = check_event_wait(gpu, event, gpu.is_nvidia()); error != hipSuccess) return error;
    return gpu.answers_ready(event->record, event->queries) ? wait_for_event(gpu, *event) : hipErrorNotReady;
  });
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  return host_call([&](device& gpu) {
    if (milliseconds == nullptr) return hipErrorInvalidValue;
    const auto has_time = [&gpu](hipEvent_t event) {
      return gpu.hip_events.holds(event) && event->timed && event->recorded_at;
    };
    if (!has_time(start) || !has_time(stop)) return hipErrorInvalidHandle;
    for (ihipEvent_t* const event : {stop, start}) {
      if (!gpu.answers_ready(event->record, event->queries)) return hipErrorNotReady;
      gpu.order(event->id, queue_id::host);
    }
    *milliseconds = static_cast<float>(static_cast<std::int64_t>(*stop->recorded_at - *start->recorded_at)) / 1e6F;
    return hipSuccess;
  });
}

}  // extern "C"

}  // namespace lanewise::sim::detail
