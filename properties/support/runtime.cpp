#include "properties/support/runtime.hpp"

#include <lanewise/properties/trial.hpp>

#include <string>

namespace lanewise::properties {

void expect_success(hipError_t error, const char* doing) {
  if (error != hipSuccess) throw failure(std::string(hipGetErrorName(error)) + " while " + doing);
}

own_stream::own_stream() {
  expect_success(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking), "creating a stream");
}

own_stream::~own_stream() { static_cast<void>(hipStreamDestroy(stream_)); }

void own_stream::wait() const { expect_success(hipStreamSynchronize(stream_), "waiting for a stream"); }

captured_graph::captured_graph(const std::function<hipError_t(hipStream_t)>& enqueue) {
  expect_success(hipStreamBeginCapture(stream_.get(), hipStreamCaptureModeGlobal), "starting a capture");
  const hipError_t enqueued = enqueue(stream_.get());
  const hipError_t ended = hipStreamEndCapture(stream_.get(), &graph_);
  expect_success(enqueued, "making the call under capture");
  expect_success(ended, "ending the capture");
}

captured_graph::~captured_graph() {
  if (executable_) static_cast<void>(hipGraphExecDestroy(executable_));
  static_cast<void>(hipGraphDestroy(graph_));
}

std::size_t captured_graph::node_count() const {
  std::size_t count = 0;
  expect_success(hipGraphGetNodes(graph_, nullptr, &count), "counting a graph's nodes");
  return count;
}

void captured_graph::replay() {
  if (!executable_)
    expect_success(hipGraphInstantiate(&executable_, graph_, nullptr, nullptr, 0), "instantiating a graph");
  expect_success(hipGraphLaunch(executable_, stream_.get()), "launching a graph");
  stream_.wait();
}

}  // namespace lanewise::properties
