// Races of dependent launches. `dependents stream|graph SCENE` has that scene's fault, and with no scene each runs with its
// fix. A comment names a line's scenes.

#include <cuda_pipeline.h>

#include <cstdio>
#include <string>

enum class step { none, trigger, barrier, wait };

__device__ void take(step which) {
  if (which == step::trigger) cudaTriggerProgrammaticLaunchCompletion();
  if (which == step::barrier) __syncthreads();
  if (which == step::wait) cudaGridDependencySynchronize();
}

__global__ void reader(const int* in, int* out, step before, step after, step last) {
  take(before);
  int sum = 0;
  for (int round = 0; round < 64; ++round) sum += in[round * 64 + threadIdx.x];  // late waves far aside joined edited set
  take(after);
  take(last);
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;  // chain idle
}

// Only one of many blocks reads after its trigger.
__global__ void crowd(const int* in, int* out, unsigned late) {
  if (blockIdx.x == late) asm volatile("griddepcontrol.launch_dependents;");
  out[blockIdx.x] = in[4032];  // crowd
}

__global__ void copier(const int* in, bool waits_first) {
  __shared__ int item;
  __pipeline_memcpy_async(&item, in + 4032, 4);  // copy
  __pipeline_commit();
  if (waits_first) __pipeline_wait_prior(0);
  cudaTriggerProgrammaticLaunchCompletion();
  __pipeline_wait_prior(0);
}

__global__ void middle(step first, step second) {
  take(first);
  take(second);
}

__global__ void store(int* in, step first) {
  take(first);
  in[4032] = 1;  // late waves far aside crowd copy joined edited set branch
  cudaGridDependencySynchronize();
}

__global__ void load(int* out, step first) {
  take(first);
  const int value = out[0];  // chain idle
  cudaGridDependencySynchronize();
  out[1] = value;
}

__global__ void peek(const int* in, int* out) { *out = in[4032]; }  // branch

cudaStream_t stream;

template <class... Parameters, class... Arguments>
cudaError_t overlap(void (*kernel)(Parameters...), Arguments... arguments) {
  cudaLaunchAttribute allowed{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
  allowed.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{.gridDim = 1, .blockDim = 1, .stream = stream, .attrs = &allowed, .numAttrs = 1};
  return cudaLaunchKernelEx(&config, kernel, arguments...);
}

void order(cudaStream_t from, cudaStream_t to) {
  cudaEvent_t event;
  cudaEventCreate(&event), cudaEventRecord(event, from), cudaStreamWaitEvent(to, event), cudaEventDestroy(event);
}

cudaGraph_t captured_graph() {
  cudaStreamCaptureStatus status;
  cudaGraph_t graph = nullptr;
  cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph);
  return graph;
}

cudaGraphNode_t node(int index) {
  cudaGraphNode_t nodes[2];
  size_t count = 2;
  cudaGraphGetNodes(captured_graph(), nodes, &count);
  return nodes[index];
}

// A graph runs twice, and the second launch must follow the first.
void launch_captured() {
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  if (captured_graph() == nullptr) return;
  cudaStreamEndCapture(stream, &graph), cudaGraphInstantiate(&executable, graph, 0);
  cudaGraphLaunch(executable, stream), cudaGraphLaunch(executable, stream);
}

int main(int count, char** arguments) {
  using enum step;
  const std::string scene = count > 2 ? arguments[2] : "";
  const bool in_graph = arguments[1] == std::string("graph");
  const bool is_fixed = scene.empty();
  const auto runs = [&](const char* name) {
    launch_captured();
    if (cudaDeviceSynchronize() != cudaSuccess || (!is_fixed && scene != name)) return false;
    return !in_graph || cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess;
  };
  const step fix = is_fixed ? wait : none;
  int *in, *out;
  cudaMalloc(&in, 16384), cudaMalloc(&out, 1024);
  cudaMemset(in, 0, 16384);
  cudaStream_t other;
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  if (in_graph) cudaStreamCreate(&stream);

  if (runs("late")) reader<<<1, 32, 0, stream>>>(in, out, trigger, none, none), overlap(store, in, fix);
  // A load is safe before its own wave's trigger, and in a kernel that has none.
  if (runs("")) reader<<<1, 32, 0, stream>>>(in, out, none, trigger, none), overlap(store, in, none);
  if (runs("")) reader<<<2, 64, 0, stream>>>(in, out, none, none, none), overlap(store, in, none);
  if (runs("waves")) reader<<<1, 64, 0, stream>>>(in, out, none, is_fixed ? barrier : none, trigger), overlap(store, in, none);
  if (runs("crowd")) crowd<<<200, 1, 0, stream>>>(in, out, is_fixed ? 200 : 77), overlap(store, in, none);
  if (runs("copy")) copier<<<1, 1, 0, stream>>>(in, is_fixed), overlap(store, in, none);
  if (runs("aside")) {
    reader<<<1, 32, 0, stream>>>(in, out, trigger, none, none);
    middle<<<1, 1, 0, other>>>(none, none);
    overlap(store, in, fix);
  }

  // A kernel that waits before it triggers or ends keeps the next from those before it.
  const auto chain = [&](step first, step second) {
    reader<<<1, 32, 0, stream>>>(in, out, trigger, none, none);
    overlap(middle, trigger, wait);
    overlap(middle, first, second);
  };
  if (runs("chain")) is_fixed ? chain(wait, trigger) : chain(trigger, wait), overlap(load, out, none);
  if (runs("idle")) chain(fix, none), overlap(load, out, none);
  if (runs("far")) chain(trigger, wait), overlap(store, in, fix);

  // Whatever waits for the earlier kernel, and comes before the dependent one, keeps the two apart.
  const auto read_late = [&] { reader<<<1, 32, 0, stream>>>(in, out, trigger, none, none); };
  if (runs("joined")) {
    order(stream, other);
    read_late();
    if (is_fixed) order(stream, other);
    middle<<<1, 1, 0, other>>>(none, none);
    order(other, stream);
    overlap(store, in, none);
  }
  if (runs("")) read_late(), cudaLaunchHostFunc(stream, [](void*) {}, nullptr), overlap(store, in, none);
  if (runs("")) overlap(store, in, none), read_late();
  if (in_graph && runs("")) {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    overlap(store, in, none);
    cudaStreamEndCapture(stream, &graph), cudaGraphInstantiate(&executable, graph, 0);
    read_late(), cudaGraphLaunch(executable, stream), overlap(store, in, none);
  }
  // What forks from the earlier kernel does not wait for the dependent one.
  if (runs("branch")) {
    read_late();
    order(stream, other);
    overlap(store, in, wait);
    if (is_fixed) order(stream, other);
    peek<<<1, 1, 0, other>>>(in, out);
    order(other, stream);
  }

  // The overlap belongs to the edge: it outlasts the node's parameters, and an edge that is added has none.
  if (in_graph && runs("edited")) {
    read_late(), overlap(store, in, wait);
    step first = none;
    void* values[]{&in, &first};
    const cudaKernelNodeParams launch{.func = reinterpret_cast<void*>(store), .kernelParams = values};
    const cudaGraphNode_t from = node(0), to = node(1);
    cudaGraphKernelNodeSetParams(to, &launch);
    if (is_fixed) cudaGraphRemoveDependencies(captured_graph(), &from, &to, 1);
    if (is_fixed) cudaGraphAddDependencies(captured_graph(), &from, &to, 1);
  }
  const auto follow_first = [&] {
    cudaGraphNode_t first = node(0);
    cudaStreamUpdateCaptureDependencies(stream, &first, 1, cudaStreamSetCaptureDependencies);
  };
  if (in_graph && runs("set")) {
    order(stream, other);
    reader<<<1, 32, 0, other>>>(in, out, trigger, none, none);
    follow_first(), overlap(store, in, fix);
  }
  if (scene == "fork" && runs("fork")) {
    read_late(), overlap(middle, wait, none), follow_first();
    puts(cudaGetErrorName(overlap(middle, wait, none)));
    return 0;
  }
  launch_captured();
  cudaDeviceSynchronize();
  puts(cudaGetErrorName(cudaGetLastError()));
  cudaFree(in), cudaFree(out);
}
