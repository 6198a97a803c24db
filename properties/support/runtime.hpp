#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>
#include <functional>

namespace lanewise::properties {

/// Throws `failure` for an error. `doing` completes "... while".
void expect_success(hipError_t error, const char* doing);

/// A stream that the null stream does not wait for, so that work sent to the wrong one shows.
class own_stream {
 public:
  own_stream();
  own_stream(const own_stream&) = delete;
  own_stream& operator=(const own_stream&) = delete;
  ~own_stream();

  hipStream_t get() const { return stream_; }
  void wait() const;

 private:
  hipStream_t stream_{};
};

/// The work that `enqueue` sends to a stream, captured instead of run.
class captured_graph {
 public:
  explicit captured_graph(const std::function<hipError_t(hipStream_t)>& enqueue);
  captured_graph(const captured_graph&) = delete;
  captured_graph& operator=(const captured_graph&) = delete;
  ~captured_graph();

  /// Kernels, copies and memsets.
  std::size_t node_count() const;

  /// Runs it and waits.
  void replay();

 private:
  own_stream stream_;
  hipGraph_t graph_{};
  hipGraphExec_t executable_{};
};

}  // namespace lanewise::properties
