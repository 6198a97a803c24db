// Uses __device__ and __constant__ variables on two devices, in the scene that its argument names.

#include <cassert>
#include <cstdio>
#include <string_view>

__constant__ int mine;
__device__ int counts[4]{10, 20, 30, 40};
__device__ int* chosen = &counts[2];
__device__ int* past_counts = counts + 4;
__managed__ int common = 7;
extern __device__ int elsewhere;

__device__ int calls_so_far() {
  static int calls = 100;
  return ++calls;
}

__global__ void show(int index) {
  int* const both[]{&counts[0], &elsewhere};
  *chosen += mine;
  *both[index % 2] += mine;
  counts[index] += 0;  // overrun
  printf("%d %d %d %d %d\n", mine, counts[2], elsewhere, calls_so_far(), int(past_counts - counts));
}

__global__ void count_in_common() { ++common; }

__global__ void store(int* to) { *to = 5; }  // stranger constant race

__global__ void insist(unsigned limit) { assert(threadIdx.x + mine < limit); }  // assert

int* address_on(int device, const auto& symbol) {
  void* address = nullptr;
  cudaSetDevice(device);
  cudaGetSymbolAddress(&address, symbol);
  return static_cast<int*>(address);
}

void use_each_device() {
  for (const int device : {0, 1, 0, 1}) {
    const int value = device + 1;
    cudaSetDevice(device);
    cudaMemcpyToSymbol(mine, &value, sizeof value);
    show<<<1, 1>>>(1);
  }
  for (const int device : {0, 1}) {
    int third = 0;
    cudaSetDevice(device);
    count_in_common<<<1, 1>>>();
    cudaMemcpyFromSymbol(&third, counts, sizeof third, 2 * sizeof third);
    std::printf("%d %d\n", third, common);
  }
  std::printf("%d %d\n", address_on(0, counts) == address_on(1, counts), address_on(0, common) == address_on(1, common));

  // A captured kernel stays with its device.
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaSetDevice(1);
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  show<<<1, 1, 0, stream>>>(1);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
  cudaSetDevice(0);
  cudaGraphLaunch(executable, nullptr);
}

void reset_each_device() {
  for (const int reset : {1, 0}) {
    for (const int device : {0, 1}) {
      const int value = 3;
      cudaSetDevice(device);
      cudaMemcpyToSymbol(mine, &value, sizeof value);
      show<<<1, 1>>>(1);
    }
    cudaSetDevice(reset);
    count_in_common<<<1, 1>>>();
    cudaDeviceReset();
    for (const int device : {0, 1}) {
      cudaSetDevice(device);
      show<<<1, 1>>>(1);
    }
  }
  std::printf("%d\n", common);
}

int main(int, char** arguments) {
  const std::string_view scene = arguments[1];
  if (scene == "each") use_each_device();
  if (scene == "reset") reset_each_device();
  if (scene == "assert" || scene == "true") insist<<<2, 32>>>(scene == "true" ? 32 : 30);
  if (scene == "constant") store<<<1, 1>>>(address_on(1, mine));
  if (scene == "overrun") {
    cudaSetDevice(1);
    show<<<1, 1>>>(4);
  }
  if (scene == "stranger" || scene == "race" || scene == "peer") {
    int* const far = address_on(1, counts);
    if (scene != "stranger") store<<<1, 1>>>(far);
    if (scene == "peer") cudaDeviceSynchronize();
    cudaSetDevice(0);
    if (scene != "stranger") cudaDeviceEnablePeerAccess(1, 0);
    store<<<1, 1>>>(far);
  }
  std::puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
