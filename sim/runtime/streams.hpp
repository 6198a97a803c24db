#pragma once

// Streams and events. Work runs as soon as it is enqueued; these keep the order that a GPU would have promised.

#include <boost/unordered/unordered_flat_map.hpp>
#include <hip/hip_runtime_api.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "events/events.hpp"
#include "runtime/capture.hpp"
#include "runtime/pending_work.hpp"

struct ihipStream_t {
  lanewise::sim::detail::timeline timeline = lanewise::sim::detail::timeline::null_stream;
  bool blocking = true;  ///< It waits for the null stream, and the null stream for it.
  int priority = 0;
  lanewise::sim::detail::work_mark last_work{};
  lanewise::sim::detail::query_history queries{};
  std::shared_ptr<lanewise::sim::detail::capture> capture{};
  lanewise::sim::detail::node_set captured_after{};  ///< The nodes that its next captured work depends on.
};

struct ihipEvent_t {
  lanewise::sim::detail::timeline timeline{};
  bool timed = true;
  std::optional<std::uint64_t> recorded_at{};  ///< In simulated nanoseconds.
  lanewise::sim::detail::work_mark record{};
  lanewise::sim::detail::query_history queries{};
  std::weak_ptr<lanewise::sim::detail::capture> capture{};
  lanewise::sim::detail::node_set captured_after{};
};

namespace lanewise::sim::detail {

/// What HIP keeps for each thread of the host.
struct host_thread {
  hipStream_t own_stream = nullptr;     ///< Its hipStreamPerThread, once it has used that.
  std::uint64_t own_stream_resets = 0;  ///< How often the device had been reset when that was made.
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

 private:
  boost::unordered_flat_map<const Object*, std::unique_ptr<Object>> objects_;
};

}  // namespace lanewise::sim::detail
