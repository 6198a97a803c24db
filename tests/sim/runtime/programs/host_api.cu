// Builds and edits a graph node by node, or uses the heap in a kernel, as its arguments say.

#include <cstdio>
#include <cstdlib>
#include <string_view>

#define CHECK(call, ...) \
  if (const cudaError_t error = call; error != cudaError_t{__VA_ARGS__}) std::printf("line %d: %d\n", __LINE__, error)

__global__ void scale(int* items, int factor) { items[threadIdx.x] *= factor; }

__global__ void use_heap(int fault, int* out) {
  int* const mine = new int[2]{1, 2};
  *out = mine[fault == 1 ? 2 : 1];  // past the end
  delete[] mine;
  if (fault == 2) *out = mine[0];  // after the free
  if (fault == 3) delete[] mine;   // twice
  if (fault == 4) free(out);       // the host's
  if (fault == 5) *out = malloc(2 << 20) == nullptr ? -1 : 0;
}

void print(void* items) { std::printf("%d %d\n", static_cast<int*>(items)[0], static_cast<int*>(items)[1]); }

void build_graph(bool is_joined) {
  int* on_host = nullptr;
  CHECK(cudaMallocHost(&on_host, 8));
  cudaGraph_t graph, child, clone;
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphCreate(&child, 0));

  cudaGraphNode_t allocate, fill, copy, kernel, join, inner, call, release;
  cudaMemAllocNodeParams memory{};
  memory.bytesize = 8;
  CHECK(cudaGraphAddMemAllocNode(&allocate, graph, nullptr, 0, &memory));
  const cudaMemsetParams threes{.dst = memory.dptr, .elementSize = 4, .height = 1, .value = 3, .width = 2};
  CHECK(cudaGraphAddMemsetNode(&fill, graph, &allocate, 1, &threes));
  // The copy is added before the kernel that it follows.
  CHECK(cudaGraphAddMemcpyNode1D(&copy, graph, &fill, 1, on_host, memory.dptr, 8, cudaMemcpyDeviceToHost));
  int factor = 2;
  void* arguments[]{&memory.dptr, &factor};
  cudaKernelNodeParams launch{.blockDim = 1, .func = reinterpret_cast<void*>(scale), .gridDim = 1, .kernelParams = arguments};
  CHECK(cudaGraphAddKernelNode(&kernel, graph, &fill, 1, &launch));
  CHECK(cudaGraphAddDependencies(graph, &kernel, &copy, 1));
  if (!is_joined) CHECK(cudaGraphRemoveDependencies(graph, &kernel, &copy, 1));
  const cudaGraphNode_t both[]{kernel, copy};
  CHECK(cudaGraphAddEmptyNode(&join, graph, both, 2));
  const cudaHostNodeParams printing{print, on_host};
  CHECK(cudaGraphAddHostNode(&call, child, nullptr, 0, &printing));
  CHECK(cudaGraphAddChildGraphNode(&inner, graph, &join, 1, child));
  CHECK(cudaGraphAddMemFreeNode(&release, graph, &join, 1, memory.dptr));
  CHECK(cudaGraphAddEmptyNode(&join, graph, &call, 1), cudaErrorInvalidValue);

  cudaGraphExec_t executable;
  CHECK(cudaGraphInstantiate(&executable, graph, 0));
  CHECK(cudaGraphUpload(executable, nullptr));
  factor = 5;
  CHECK(cudaGraphLaunch(executable, nullptr));
  if (!is_joined) return;
  CHECK(cudaGraphExecKernelNodeSetParams(executable, kernel, &launch));
  CHECK(cudaGraphLaunch(executable, nullptr));
  launch.blockDim = 2;
  CHECK(cudaGraphKernelNodeSetParams(kernel, &launch));
  CHECK(cudaGraphKernelNodeSetParams(fill, &launch), cudaErrorInvalidValue);
  CHECK(cudaGraphClone(&clone, graph));
  cudaGraphExecUpdateResultInfo update;
  CHECK(cudaGraphExecUpdate(executable, clone, &update));
  CHECK(cudaGraphLaunch(executable, nullptr));

  CHECK(cudaGraphAddDependencies(graph, &copy, &fill, 1));
  CHECK(cudaGraphExecUpdate(executable, graph, &update), cudaErrorGraphExecUpdateFailure);
  cudaGraphNodeType type;
  CHECK(cudaGraphNodeGetType(update.errorNode, &type));
  CHECK(cudaGraphInstantiate(&executable, graph, 0), cudaErrorInvalidValue);
  std::size_t reserved = 0;
  CHECK(cudaDeviceGraphMemTrim(0));
  CHECK(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrReservedMemCurrent, &reserved));
  std::printf("%d %zu\n", type == cudaGraphNodeTypeMemset, reserved);
}

int main(int, char** arguments) {
  const std::string_view scene = arguments[1];
  if (scene != "heap") {
    build_graph(scene == "joined");
    return 0;
  }
  int* out = nullptr;
  CHECK(cudaMallocManaged(&out, sizeof(int)));
  CHECK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 20));
  use_heap<<<1, 1>>>(std::atoi(arguments[2]), out);
  if (cudaDeviceSynchronize() == cudaSuccess) std::printf("%d\n", *out);
}
