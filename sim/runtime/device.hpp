#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "engine/address_space.hpp"
#include "runtime/images.hpp"
#include "runtime/session.hpp"
#include "runtime/streams.hpp"
#include "runtime/waiting_launch.hpp"

namespace lanewise::sim::detail {

/// What kernels have taken with `malloc`.
struct kernel_heap {
  std::set<std::uintptr_t> addresses;
  std::size_t bytes = 0;
  std::size_t limit = std::size_t{8} << 20U;
};

/// The simulated GPUs, which share one engine and one address space. There is one of these, and it outlives every
/// static object. Reach it through a `device_lock`.
class device {
 public:
  /// The innermost scope's session, or else the process's own, which LANEWISE_OPTIONS configures.
  session& current();
  event_stream& events() { return current().events(); }

  /// Throws std::invalid_argument.
  std::unique_ptr<session> open_session(const options& chosen, bool prints);
  void close_session(session& ending);

  // What a source was built for. These exit with 125 if the program cannot run as that.
  void require_gpu(gpu_model compiled);
  void prefer_gpu(gpu_model compiled) { compiled_gpu_ = compiled_gpu_.value_or(compiled); }
  void declare_target(target compiled);
  [[nodiscard]] bool is_gpu_required() const { return is_gpu_required_; }

  [[nodiscard]] bool has_device(int id) { return id >= 0 && std::cmp_less(id, current().chosen().devices); }
  /// The calling thread's device.
  [[nodiscard]] int current_id() { return has_device(this_host_thread.device) ? this_host_thread.device : 0; }
  ihipStream_t& null_stream(int id) { return unit_of(id).null_stream; }
  hipMemPool_t default_pool(int id);

  /// Whether CUDA's rules apply, and not HIP's.
  bool is_nvidia() { return current().chosen().target == target::sm_90; }

  /// The default stream for null, the calling thread's for hipStreamPerThread, and null for a handle that is no
  /// stream's.
  ihipStream_t* find_stream(hipStream_t handle);
  queue_id new_queue_id() { return queue_id{++last_queue_id_}; }

  /// Runs `work(queue_id)` on a stream. If the stream is capturing, adds the `later_work` from `make_node()` to its
  /// graph instead.
  template <class Work, class MakeNode>
  hipError_t enqueue(hipStream_t handle, const Work& work, const MakeNode& make_node) {
    ihipStream_t* const stream = find_stream(handle);
    if (stream == nullptr) return hipErrorInvalidHandle;
    if (stream->capture) {
      if (stream->capture->invalidated) return hipErrorStreamCaptureInvalidated;
      return stream->capture->add(*stream, make_node());
    }
    if (const hipError_t error = begin_work(*stream); error != hipSuccess) return error;
    if (poll_waiting_launch()) {
      hold_back(make_node(), *stream);
      return hipSuccess;
    }
    peers.running = stream->device;
    return work(stream->id);
  }

  void let_launch_wait(std::function<bool(bool)> resume);
  /// The host cannot go on before such a launch has ended, so if it is still stuck, that is no-progress.
  void finish_waiting_launch() { resume_waiting_launch(false); }
  /// Lets it see what the host has stored, and returns whether it still waits.
  bool poll_waiting_launch();
  void note_host_store() {
    if (waiting_) waiting_->polls = 0;
  }
  /// Whether a query finds this work finished.
  bool answers_ready(const work_mark& work, query_history& queries);

  /// Publishes what the next work on a stream waits for, and counts that work as pending.
  hipError_t begin_work(ihipStream_t& stream);
  [[nodiscard]] work_mark latest_work() const { return latest_work_; }
  void order(const ordering_event& ordering);
  void order(queue_id from, queue_id to) { order({.from = from, .to = to}); }

  // The host waits. These return the error of a kernel that has failed since the last wait.
  hipError_t wait_for(queue_id awaited);
  hipError_t wait_for_stream(ihipStream_t& stream);
  hipError_t wait_for_device(int id);
  hipError_t wait_for_all() { return wait_for_device(every_device); }

  /// As a wait if the stream turns out to be ready, and otherwise hipErrorNotReady.
  hipError_t query(ihipStream_t& stream);

  // Each of these returns an error, and spoils the captures that are the reason, if a call is not allowed now.
  hipError_t forbid_unsafe_call();
  hipError_t forbid_during_any_capture(hipError_t error);
  hipError_t forbid_null_stream();

  /// Returns its streams to ordinary work.
  void end_capture(const std::shared_ptr<capture>& ending, bool keeps_graph = false);
  /// Destroys a device's streams and events. If it is the only one, every other handle goes too.
  void destroy_handles(int id);

  [[nodiscard]] std::size_t free_bytes(int id);
  hipError_t allocate(void** pointer, std::size_t size, allocation_kind kind, queue_id stream, call_site site, int id);
  hipError_t free(std::uintptr_t address, queue_id stream, call_site site);

  /// The one target that lanewise-hipcc built the program for, if it did.
  [[nodiscard]] std::optional<target> compiled_target() const {
    return compiled_gpu_ ? std::optional(lanewise::detail::describe(*compiled_gpu_).family) : std::nullopt;
  }

  heap& memory = device_heap();
  handle_table<ihipStream_t> streams;
  handle_table<ihipEvent_t> hip_events;
  handle_table<ihipGraph> graphs;
  handle_table<hipGraphExec> executables;
  handle_table<hipArray> arrays;
  handle_table<__hip_texture> textures;
  handle_table<__hip_surface> surfaces;
  handle_table<ihipMemPoolHandle_t> memory_pools;
  peer_access peers;
  buffer_pools marked_buffers;
  kernel_heap kernels_heap;
  std::map<const void*, std::size_t> shared_opt_ins;  ///< The dynamic shared memory that each kernel has asked for.
  std::vector<std::shared_ptr<capture>> captures;     ///< Those under way.
  pending_work pending;
  hipError_t kernel_error = hipSuccess;  ///< Until the host has been told, no further kernel runs.
  std::uint64_t nanoseconds = 0;         ///< Simulated time, which counts work and nothing else.
  std::uint64_t launches = 0;
  std::uint64_t captures_begun = 0;
  unsigned flags = 0;                        ///< From hipSetDeviceFlags.
  std::shared_ptr<search_path> next_search;  ///< The next session to open takes it.

 private:
  static constexpr int every_device = -1;

  /// What each device has of its own.
  struct unit {
    ihipStream_t null_stream;
    std::map<queue_id, work_mark> ahead_of_null_stream{};  ///< The blocking streams, with their last work.
    hipMemPool_t default_pool = nullptr;
  };

  unit& unit_of(int id);
  [[nodiscard]] gpu_model choose_gpu(const options& chosen) const;
  void resume_waiting_launch(bool may_wait);
  void hold_back(later_work work, const ihipStream_t& stream);
  void open_process_session();
  void follow_null_stream_rules(const ihipStream_t& stream);
  template <class Forbids>
  hipError_t invalidate_captures(hipError_t error, Forbids forbids);

  std::vector<session*> sessions_;
  std::optional<gpu_model> compiled_gpu_;
  bool is_gpu_required_ = false;
  std::deque<unit> units_;
  std::optional<waiting_launch> waiting_;
  work_mark latest_work_{};
  std::uint32_t last_queue_id_ = static_cast<std::uint32_t>(queue_id::null_stream);

  // Only streams with work to wait for are listed, even if they are destroyed, so idle ones cost nothing.
  std::map<queue_id, int> ahead_of_host_;  ///< With their devices.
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
