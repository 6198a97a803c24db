// Each scene has a fault whose report reading_test checks. A mark in a comment names a line for it.
#include <lanewise/device/reduce.hpp>

#include <hip/hip_runtime.h>

#include <cstdint>
#include <string>

struct point {
  float x, y;
};

struct options {
  char tag;
  double scale;
};

__global__ void corner(options, char, const point* __restrict__ points, float* out) {
  if (blockIdx.y == 2 && blockIdx.x == 1 && threadIdx.z == 1 && threadIdx.x == 3) {
    const int index = 4 * blockIdx.y;
    *out = points[index].y;  // corner
  }
}

__global__ void halves(std::uint32_t* low, std::uint32_t* high) {
  low[blockIdx.y] = 1;
  high[1] = blockIdx.y;  // halves
}

__global__ void produce(int* out) { out[threadIdx.y] = 1; }    // produce
__global__ void consume(int* in) { in[threadIdx.x + 1] = 2; }  // consume

__global__ void rotate(int* out) {
  __shared__ int items[128];
  items[threadIdx.x] = 0;
  __syncthreads();
  items[threadIdx.x] = 1 + threadIdx.x;               // store
  out[threadIdx.x] = items[(threadIdx.x + 1) % 128];  // load
}

__global__ void found(int* flag) { *flag = 1; }  // found

__global__ void count(int* counts) { ++counts[0]; }  // count

int main(int, char** argv) {
  const std::string scene = argv[1];
  point* points = nullptr;
  float* untyped = nullptr;
  int* ints = nullptr;
  (void)hipMalloc(&points, 8 * sizeof(point));              // points
  (void)hipMalloc(reinterpret_cast<void**>(&untyped), 32);  // untyped
  (void)hipMalloc(&ints, 128 * sizeof(int));                // ints
  (void)hipMemset(ints, 0, 128 * sizeof(int));
  auto* const words = reinterpret_cast<std::uint32_t*>(untyped);

  if (scene == "corner") corner<<<dim3(2, 3), dim3(4, 1, 2)>>>({}, 0, points, untyped);
  if (scene == "halves") halves<<<dim3(1, 2), 1>>>(words, words + 4);
  if (scene == "copy") (void)hipMemset(ints + 127, 0, 8);           // copy
  if (scene == "bytes") (void)hipMemset(untyped, 0, 33);            // bytes
  if (scene == "library") (void)lanewise::reduce(ints, ints, 129);  // library
  if (scene == "streams") {
    hipStream_t other = nullptr;
    (void)hipStreamCreateWithFlags(&other, hipStreamNonBlocking);
    (void)hipDeviceSynchronize();
    produce<<<1, dim3(1, 2)>>>(ints);
    consume<<<1, 1, 0, other>>>(ints);
  }
  if (scene == "warning" || scene == "rotate") found<<<2, 1>>>(ints);
  if (scene == "rotate") rotate<<<1, 128>>>(ints);
  if (scene == "count") count<<<1, 128>>>(ints);
  (void)hipDeviceSynchronize();
}
