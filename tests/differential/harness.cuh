// The start of every generated source: what its kernels call, and the host code that runs them.

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <type_traits>
#include <vector>

using u16 = unsigned short;
using i32 = int;
using u32 = unsigned;
using i64 = long long;
using u64 = unsigned long long;
using f32 = float;
using f64 = double;

__host__ __device__ inline u64 scramble(u64 bits) {
  bits = (bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15 + 1;
  bits = (bits ^ (bits >> 29)) * 0xd6e8feb86659fd93;
  return bits ^ (bits >> 32);
}

template <class T>
__device__ T from_bits(u64 bits) {
  T value;
  memcpy(&value, &bits, sizeof(T));
  return value;
}

template <class T>
__device__ u64 to_bits(T value) {
  u64 bits = 0;
  memcpy(&bits, &value, sizeof(T));
  return bits;
}

/// Half are within 2 of zero or of the sign bit, or for floats of an infinity: so also subnormals and NaNs.
template <class T>
__device__ T edgy(u64 bits) {
  if (bits % 2 == 0) return from_bits<T>(scramble(bits));
  u64 edge = (bits >> 1 & 1) << (8 * sizeof(T) - 1);
  if (std::is_floating_point_v<T> && (bits & 4) != 0) edge |= sizeof(T) == 4 ? 0x7f800000 : 0x7ff0000000000000;
  return from_bits<T>(edge + (bits >> 3) % 5 - 2);
}

/// Sums of these are exact, and so the same in any order.
template <class T>
__device__ T exact(u64 bits) {
  return static_cast<T>(static_cast<int>(bits % 17) - 8) / 4;
}

/// Keeps a sum of floats from being subnormal, which NVIDIA flushes in global memory only.
template <class T>
__device__ T addend(u64 bits) {
  if (bits % 3 == 0) return static_cast<T>(static_cast<int>(bits >> 44) - 500000) / 7;
  const u64 value = to_bits(edgy<T>(bits));
  const bool tiny = sizeof(T) == 4 && (value & 0x70000000) == 0;
  return from_bits<T>(tiny ? value & 0x80000000 : value);
}

/// The payload of a computed NaN is the hardware's own choice.
template <class T>
__device__ T without_nan(T value) {
  return value == value ? value : 12345;
}

/// The first lane of `mask` at or after a random one.
__device__ inline unsigned member(unsigned mask, u64 bits) {
  unsigned lane = bits % 32;
  while ((mask >> lane & 1) == 0) lane = (lane + 1) % 32;
  return lane;
}

/// A shuffle's selector, unless it would read the lane `source` and that is not in `mask`.
__device__ inline int unless_absent(unsigned mask, unsigned source, int selector, int own_selector) {
  return source >= 32 || (mask >> source & 1) != 0 ? selector : own_selector;
}

/// One thread. All that it computes goes into its trace, and into the state from which its later operands come.
struct actor {
  unsigned thread, lane, block, id, threads;
  u64 state;
  u64* trace;

  __device__ actor(u64 seed, u64* all_traces) {
    const unsigned block_size = blockDim.x * blockDim.y * blockDim.z;
    thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    lane = thread % 32;
    block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    id = block * block_size + thread;
    threads = gridDim.x * gridDim.y * gridDim.z * block_size;
    state = scramble(seed + id);
    trace = all_traces + id;
  }

  __device__ u64 bits(unsigned salt) const { return scramble(state + salt); }

  __device__ void note_bits(unsigned step, u64 value) {
    trace[step * threads] = trace[step * threads] * 0x9e3779b97f4a7c15 + value;
    state = scramble(state ^ value);
  }

  template <class T>
  __device__ void note(unsigned step, T value) {
    note_bits(step, to_bits(value));
  }
};

struct program {
  const char* name;
  void (*kernel)(u64* traces, u64* cells, u64* own);
  dim3 grid, block;
  unsigned steps;
  unsigned own_words;      ///< For each thread.
  std::vector<u64> cells;  ///< What the whole grid contends for, as it starts.
};

inline void check(cudaError_t error, const char* what) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(error));
  std::exit(1);
}

inline void run(const program& each, bool print_values) {
  const std::size_t threads = each.grid.x * each.grid.y * each.grid.z * each.block.x * each.block.y * each.block.z;
  const std::size_t traced = each.steps * threads;
  std::vector<u64> words(traced);
  words.insert(words.end(), each.cells.begin(), each.cells.end());
  const std::size_t bytes = words.size() * sizeof(u64);

  u64* device = nullptr;
  check(cudaMalloc(&device, bytes + each.own_words * threads * sizeof(u64)), each.name);
  check(cudaMemcpy(device, words.data(), bytes, cudaMemcpyHostToDevice), each.name);
  each.kernel<<<each.grid, each.block>>>(device, device + traced, device + words.size());
  check(cudaGetLastError(), each.name);
  check(cudaMemcpy(words.data(), device, bytes, cudaMemcpyDeviceToHost), each.name);
  check(cudaFree(device), each.name);

  u64 digest = 0;
  for (const u64 word : words) digest = scramble(digest ^ word);
  std::printf("%s %016llx\n", each.name, digest);
  for (std::size_t i = 0; print_values && i < words.size(); ++i) {
    if (i < traced) std::printf("step %zu thread %zu: %llx\n", i / threads, i % threads, words[i]);
    if (i >= traced) std::printf("cell %zu: %llx\n", i - traced, words[i]);
  }
}

inline void run_all(std::initializer_list<program> programs, bool print_values) {
  cudaDeviceProp device{};
  check(cudaGetDeviceProperties(&device, 0), "no device");
  std::printf("# device: %s\n", device.name);
  for (const program& each : programs) run(each, print_values);
}
