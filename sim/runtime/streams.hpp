#pragma once

// Streams and events. Work runs as soon as it is enqueued; these keep the order that a GPU would have promised.

#include <lanewise/sim/options.hpp>

#include <boost/unordered/unordered_flat_map.hpp>
#include <hip/hip_runtime_api.h>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "events/events.hpp"
#include "runtime/graph.hpp"
#include "runtime/pending_work.hpp"

namespace lanewise::sim::detail {

struct capture {
  ihipGraph* graph = nullptr;
  unsigned long long id = 0;
  std::vector<hipStream_t> streams{};  ///< The origin, and then those that have joined by waiting for an event.
  hipStreamCaptureMode mode = hipStreamCaptureModeGlobal;
  std::thread::id thread{};
  bool has_blocking_stream = false;
  bool invalidated = false;
  node_set overlapped{};  ///< The kernels that a dependent launch follows.

  /// Makes a stream capture into this.
  void admit(ihipStream_t& stream);

  /// Adds a node after the captured work of one of its streams.
  hipError_t add(ihipStream_t& stream, later_work work);

  /// Whether the origin has waited for every node.
  [[nodiscard]] bool is_joined() const;

  /// Whether it keeps the calling thread from calls, such as hipMalloc, that a graph would not repeat.
  [[nodiscard]] bool restricts_caller() const;

  /// Spoils the capture, and returns the error that did.
  hipError_t invalidate(hipError_t error) {
    invalidated = true;
    return error;
  }
};

}  // namespace lanewise::sim::detail

struct ihipStream_t {
  lanewise::sim::detail::queue_id id = lanewise::sim::detail::queue_id::null_stream;
  bool blocking = true;  ///< It waits for the null stream, and the null stream for it.
  bool is_null = false;
  int device = 0;
  int priority = 0;
  lanewise::sim::detail::work_mark last_work{};
  lanewise::sim::detail::query_history queries{};
  std::shared_ptr<lanewise::sim::detail::capture> capture{};
  lanewise::sim::detail::node_set captured_after{};  ///< The nodes that its next captured work depends on.
  lanewise::sim::detail::node_set captured_last{};   ///< Those that are its own last work, and not an event's.
  std::vector<hipGraphNode_t> listed_after{};        ///< Those, as hipStreamGetCaptureInfo last gave them.
};

struct ihipEvent_t {
  lanewise::sim::detail::queue_id id{};
  int device = 0;
  bool timed = true;
  std::optional<std::uint64_t> recorded_at{};  ///< In simulated nanoseconds.
  lanewise::sim::detail::work_mark record{};
  lanewise::sim::detail::query_history queries{};
  std::weak_ptr<lanewise::sim::detail::capture> capture{};
  lanewise::sim::detail::node_set captured_after{};
};

struct ihipMemPoolHandle_t {
  int device = 0;
  std::uint64_t release_threshold = 0;
};

namespace lanewise::sim::detail {

/// What HIP keeps for each thread of the host.
struct host_thread {
  struct own_stream {
    hipStream_t handle = nullptr;
    queue_id id{};  ///< Tells it from a later stream at the same address, once a reset has destroyed it.
  };

  std::array<own_stream, max_devices> own_streams{};  ///< Its hipStreamPerThread on each device.
  int device = 0;
  bool has_own_default_stream = false;  ///< The running call comes from a file in which stream 0 means `own_stream`.
  hipStreamCaptureMode capture_mode = hipStreamCaptureModeGlobal;
};
extern constinit thread_local host_thread this_host_thread;

/// Owns the objects behind one kind of handle, so that a stale handle is an error and not a crash.
template <class Object>
class handle_table {
 public:
  Object* add(Object object) {
    auto owned = std::make_unique<Object>(std::move(object));
    Object* const handle = owned.get();
    objects_.emplace(handle, std::move(owned));
    return handle;
  }

  [[nodiscard]] bool holds(const Object* handle) const { return objects_.contains(handle); }
  bool remove(const Object* handle) { return objects_.erase(handle) != 0; }

  template <class Test>
  void remove_if(Test is_doomed) {
    boost::unordered::erase_if(objects_, [&](const auto& entry) { return is_doomed(*entry.first); });
  }

 private:
  boost::unordered_flat_map<const Object*, std::unique_ptr<Object>> objects_;
};

}  // namespace lanewise::sim::detail
