// shadow_memory SCENE SIDE LAUNCHES prints the bytes of device memory touched, and those that the simulator has taken.
// Nothing waits between the launches, so the race check must remember them all.
#include <hip/hip_runtime.h>
#include <malloc.h>

#include <string>
#include <utility>

template <class Item>
__global__ void update(Item* items) {
  items[blockIdx.x * blockDim.x + threadIdx.x] += 1;
}

__global__ void blur(const int* in, int* out, int side) {
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  int sum = 0;
  for (int row = max(y - 1, 0); row <= min(y + 1, side - 1); ++row) {
    sum += in[row * side + max(x - 1, 0)];
    sum += in[row * side + x];
    sum += in[row * side + min(x + 1, side - 1)];
  }
  out[y * side + x] = sum / 9;
}

std::size_t allocated() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

int main(int, char** arguments) {
  const std::string scene = arguments[1];
  const int side = std::stoi(arguments[2]), launches = std::stoi(arguments[3]), count = side * side;
  const std::size_t bytes = count * sizeof(int);
  const bool is_in_place = scene == "words" || scene == "bytes";
  int *first, *second, *spare;
  hipStream_t stream, other;
  if (hipMalloc(&first, bytes) || hipMalloc(&second, bytes) || hipMalloc(&spare, 4) || hipMemset(first, 0, bytes) ||
      hipStreamCreate(&stream) || hipStreamCreate(&other) || hipDeviceSynchronize())
    return 3;
  // Beside another stream's work, no load takes a fast path.
  if (scene == "streams" && hipMemsetAsync(spare, 0, 4, other)) return 3;
  const std::size_t before = allocated();
  for (int launch = 0; launch < launches; ++launch) {
    if (scene == "words") update<<<count / 256, 256>>>(first);
    if (scene == "bytes") update<<<count / 64, 256>>>(reinterpret_cast<char*>(first));
    if (is_in_place) continue;
    blur<<<dim3(side / 16, side / 16), dim3(16, 16), 0, stream>>>(first, second, side);
    std::swap(first, second);
  }
  std::printf("%zu %zu\n", is_in_place ? bytes : 2 * bytes, allocated() - before);
  return hipDeviceSynchronize();
}
