#pragma once

// Streams, events and graphs. Work runs as soon as it is enqueued; these keep the order that a GPU would have promised.

#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "events/events.hpp"

struct hipGraphNode {
  std::function<hipError_t(lanewise::sim::detail::timeline)> run;
};

struct ihipGraph {
  std::vector<hipGraphNode> nodes;            ///< In the order of capture, which respects every dependence.
  std::vector<std::shared_ptr<void>> memory;  ///< Captured frees, which happen when the last copy of the graph goes.
};

struct hipGraphExec : ihipGraph {};

namespace lanewise::sim::detail {

struct capture {
  ihipGraph graph;
  hipStream_t origin = nullptr;
  std::optional<std::thread::id> restricted_thread;  ///< It may make no call that waits for the device.
  bool invalidated = false;
};

}  // namespace lanewise::sim::detail

struct ihipStream_t {
  lanewise::sim::detail::timeline timeline = lanewise::sim::detail::timeline::null_stream;
  bool blocking = true;  ///< It waits for the null stream, and the null stream for it.
  int priority = 0;
  std::thread::id owner{};  ///< The thread whose hipStreamPerThread this is, if any.
  std::shared_ptr<lanewise::sim::detail::capture> capture{};
};

struct ihipEvent_t {
  lanewise::sim::detail::timeline timeline{};
  bool timed = true;
  std::optional<std::uint64_t> recorded_at{};  ///< In simulated nanoseconds.
  std::weak_ptr<lanewise::sim::detail::capture> capture{};
};

namespace lanewise::sim::detail {

/// Owns the objects behind one kind of handle, so that a stale handle is an error and not a crash.
template <class Object>
class handle_table {
 public:
  Object* add(Object object) {
    auto owned = std::make_unique<Object>(std::move(object));
    Object* const handle = owned.get();
    objects_.push_back(std::move(owned));
    return handle;
  }

  [[nodiscard]] bool holds(const Object* handle) const {
    return std::ranges::any_of(objects_, [handle](const auto& object) { return object.get() == handle; });
  }

  bool remove(const Object* handle) {
    return std::erase_if(objects_, [handle](const auto& object) { return object.get() == handle; }) != 0;
  }

  /// Oldest first.
  [[nodiscard]] const std::vector<std::unique_ptr<Object>>& all() const { return objects_; }

 private:
  std::vector<std::unique_ptr<Object>> objects_;
};

}  // namespace lanewise::sim::detail
