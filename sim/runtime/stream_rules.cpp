// What waits for what among streams and the host, and which calls a capture forbids.

#include <utility>

#include "runtime/device.hpp"

namespace lanewise::sim::detail {

ihipStream_t* device::find_stream(hipStream_t handle) {
  host_thread& caller = this_host_thread;
  if (handle == nullptr) handle = caller.has_own_default_stream ? hipStreamPerThread : hipStreamLegacy;
  if (handle == hipStreamLegacy) return &null_stream_;
  if (handle != hipStreamPerThread) return streams.holds(handle) ? handle : nullptr;
  if (caller.own_stream == nullptr || caller.own_stream_resets != resets_) {
    caller.own_stream = streams.add({.id = new_queue_id()});
    caller.own_stream_resets = resets_;
  }
  return caller.own_stream;
}

void device::order(const ordering_event& ordering) {
  pending.order(ordering);
  events().publish(&observer::on_ordering, ordering);
}

void device::follow_null_stream_rules(const ihipStream_t& stream) {
  if (&stream == &null_stream_) {
    for (const auto& [other, work] : std::exchange(ahead_of_null_stream_, {})) order(other, queue_id::null_stream);
  } else if (stream.blocking) {
    order(queue_id::null_stream, stream.id);
  }
}

hipError_t device::begin_work(ihipStream_t& stream) {
  const bool is_null = &stream == &null_stream_;
  if (const hipError_t error = is_null ? forbid_null_stream() : hipSuccess; error != hipSuccess) return error;
  follow_null_stream_rules(stream);
  order(queue_id::host, stream.id);
  stream.last_work = pending.add(stream.id);
  ahead_of_host_.insert(stream.id);
  if (stream.blocking && !is_null) ahead_of_null_stream_[stream.id] = stream.last_work;
  return hipSuccess;
}

hipError_t device::wait_for(queue_id awaited) {
  order(awaited, queue_id::host);
  ahead_of_host_.erase(awaited);
  ahead_of_null_stream_.erase(awaited);
  return std::exchange(kernel_error, hipSuccess);
}

hipError_t device::wait_for_stream(ihipStream_t& stream) {
  // In CUDA a blocking stream waits for the null stream even while it has no work. In HIP only its work does.
  if (&stream == &null_stream_ || is_nvidia()) follow_null_stream_rules(stream);
  return wait_for(stream.id);
}

hipError_t device::wait_for_all() {
  for (const queue_id stream : std::exchange(ahead_of_host_, {})) order(stream, queue_id::host);
  ahead_of_null_stream_.clear();
  return std::exchange(kernel_error, hipSuccess);
}

hipError_t device::query(ihipStream_t& stream) {
  const bool is_null = &stream == &null_stream_;
  work_mark awaited = stream.last_work;
  while (is_null && !pending.holds(awaited) && !ahead_of_null_stream_.empty()) {
    awaited = ahead_of_null_stream_.begin()->second;
    if (!pending.holds(awaited)) ahead_of_null_stream_.erase(ahead_of_null_stream_.begin());
  }
  if (!pending.answers_ready(awaited, stream.queries)) return hipErrorNotReady;
  return is_null ? wait_for_stream(stream) : wait_for(stream.id);
}

template <class Forbids>
hipError_t device::invalidate_captures(hipError_t error, Forbids forbids) {
  hipError_t result = hipSuccess;
  for (const std::shared_ptr<capture>& each : captures)
    if (forbids(*each)) result = each->invalidate(error);
  return result;
}

hipError_t device::forbid_unsafe_call() {
  return invalidate_captures(hipErrorStreamCaptureUnsupported,
                             [](const capture& each) { return each.restricts_caller(); });
}

hipError_t device::forbid_during_any_capture(hipError_t error) {
  return invalidate_captures(error, [](const capture& /*each*/) { return true; });
}

hipError_t device::forbid_null_stream() {
  return invalidate_captures(hipErrorStreamCaptureImplicit,
                             [](const capture& each) { return each.has_blocking_stream; });
}

void device::end_capture(const std::shared_ptr<capture>& ending) {
  for (ihipStream_t* const stream : ending->streams) stream->capture.reset();
  std::erase(captures, ending);
}

void device::destroy_handles() {
  ++resets_;
  captures.clear();
  streams = {};
  hip_events = {};
  graphs = {};
  executables = {};
}

}  // namespace lanewise::sim::detail
