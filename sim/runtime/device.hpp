#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "engine/address_space.hpp"
#include "runtime/session.hpp"
#include "runtime/streams.hpp"

namespace lanewise::sim::detail {

/// The simulated GPU. There is one, and it outlives every static object. Reach it through a `device_lock`.
class device {
 public:
  /// The innermost scope's session, or else the process's own, which LANEWISE_OPTIONS configures.
  session& current();
  event_stream& events() { return current().events(); }

  /// Throws std::invalid_argument.
  std::unique_ptr<session> open_session(const options& chosen, bool prints);
  void close_session(session& ending);
  void declare_target(target compiled);

  /// Whether CUDA's rules apply, and not HIP's.
  bool is_nvidia() { return current().chosen().target == target::sm_90; }

  /// The default stream for null, the calling thread's for hipStreamPerThread, and null for a handle that is no
  /// stream's.
  ihipStream_t* find_stream(hipStream_t handle);
  queue_id new_queue_id() { return queue_id{++last_queue_id_}; }

  /// Runs `work(queue_id)` on a stream. If the stream is capturing, adds `make_node()` to its graph instead.
  template <class Work, class MakeNode>
  hipError_t enqueue(hipStream_t handle, const Work& work, const MakeNode& make_node) {
    ihipStream_t* const stream = find_stream(handle);
    if (stream == nullptr) return hipErrorInvalidHandle;
    if (stream->capture) {
      if (stream->capture->invalidated) return hipErrorStreamCaptureInvalidated;
      stream->capture->add(*stream, make_node());
      return hipSuccess;
    }
    const hipError_t error = begin_work(*stream);
    return error != hipSuccess ? error : work(stream->id);
  }

  /// Publishes what the next work on a stream waits for, and counts that work as pending.
  hipError_t begin_work(ihipStream_t& stream);
  void order(const ordering_event& ordering);
  void order(queue_id from, queue_id to) { order({.from = from, .to = to}); }

  // The host waits. These return the error of a kernel that has failed since the last wait.
  hipError_t wait_for(queue_id awaited);
  hipError_t wait_for_stream(ihipStream_t& stream);
  hipError_t wait_for_all();

  /// As a wait if the stream turns out to be ready, and otherwise hipErrorNotReady.
  hipError_t query(ihipStream_t& stream);

  // Each of these returns an error, and spoils the captures that are the reason, if a call is not allowed now.
  hipError_t forbid_unsafe_call();
  hipError_t forbid_during_any_capture(hipError_t error);
  hipError_t forbid_null_stream();

  /// Returns its streams to ordinary work.
  void end_capture(const std::shared_ptr<capture>& ending);
  /// Destroys every stream, event and graph.
  void destroy_handles();

  hipError_t allocate(void** pointer, std::size_t size, allocation_kind kind, queue_id stream, call_site site);
  hipError_t free(std::uintptr_t address, queue_id stream, call_site site);

  /// The one target that lanewise-hipcc built the program for, if it did.
  [[nodiscard]] std::optional<target> compiled_target() const { return compiled_target_; }

  heap& memory = device_heap();
  handle_table<ihipStream_t> streams;
  handle_table<ihipEvent_t> hip_events;
  handle_table<ihipGraph> graphs;
  handle_table<hipGraphExec> executables;
  std::vector<std::shared_ptr<capture>> captures;  ///< Those under way.
  pending_work pending;
  hipError_t kernel_error = hipSuccess;  ///< Until the host has been told, no further kernel runs.
  std::uint64_t nanoseconds = 0;         ///< Simulated time, which counts work and nothing else.
  std::uint64_t launches = 0;
  unsigned flags = 0;                        ///< From hipSetDeviceFlags.
  std::shared_ptr<search_path> next_search;  ///< The next session to open takes it.

 private:
  void open_process_session();
  void follow_null_stream_rules(const ihipStream_t& stream);
  template <class Forbids>
  hipError_t invalidate_captures(hipError_t error, Forbids forbids);

  std::vector<session*> sessions_;
  std::optional<target> compiled_target_;
  ihipStream_t null_stream_;
  std::uint32_t last_queue_id_ = static_cast<std::uint32_t>(queue_id::null_stream);
  std::uint64_t resets_ = 0;

  // Only streams with work to wait for are listed, even if they are destroyed, so idle ones cost nothing.
  std::set<queue_id> ahead_of_host_;
  std::map<queue_id, work_mark> ahead_of_null_stream_;  ///< The blocking ones, with their last work.
};

/// The device, for code that runs under a `device_lock` further up, or on a worker while the host holds one.
device& locked_device();

/// Gives one host thread at a time the device, and keeps hooks from looking at the simulator's own accesses.
class device_lock {
 public:
  device_lock();
  device_lock(const device_lock&) = delete;
  device_lock(device_lock&&) = delete;
  device_lock& operator=(const device_lock&) = delete;
  device_lock& operator=(device_lock&&) = delete;
  ~device_lock();

  device& operator*() const { return locked_device(); }
  device* operator->() const { return &locked_device(); }

 private:
  bool outermost_;
};

/// Records an error for hipGetLastError, and returns it.
hipError_t record_error(hipError_t error);

inline hipError_t require(bool is_valid) { return record_error(is_valid ? hipSuccess : hipErrorInvalidValue); }

/// Stores a call's result, or records that it has nowhere to go.
template <class T>
hipError_t give(T* destination, const T& value) {
  if (destination == nullptr) return record_error(hipErrorInvalidValue);
  *destination = value;
  return hipSuccess;
}

/// The body of a HIP function: `call(device)` under the lock.
template <class Call>
hipError_t host_call(Call call) {
  const device_lock gpu;
  return record_error(call(*gpu));
}

/// The host's calls that lead to `return_address` if there are checks to report them, and otherwise just the address.
call_site observed_site(device& gpu, const void* return_address);

}  // namespace lanewise::sim::detail
