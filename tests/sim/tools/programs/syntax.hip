// Every form of launch and of shared memory. Prints one number for each.
#include <hip/hip_runtime.h>

#include <cstdio>

struct pair {
  int first, second;
};

struct buffer {
  buffer() { (void)hipMalloc(&items, 64 * sizeof(int)); }
  buffer(const buffer&) = delete;
  operator int*() const { return items; }
  int* items;
};

__global__ void plain(int* out, const int* optional, pair both) { *out = (optional ? 0 : 1) + both.first * both.second; }
__global__ void defaulted(int* out, int value = 3) { *out = value; }
__global__ void overloaded(int* out, int) { *out = 4; }
__global__ void overloaded(int* out, float) { *out = 5; }
__global__ void changes_argument(int* out, int value) { out[threadIdx.x] = ++value; }

namespace kernels {
template <int Scale, class T = int>
__global__ void __launch_bounds__(64, 2) scaled(int* out, T value) {
  *out = Scale * value;
}

template <class T>
__global__ void deduced(T* out, const int* optional) {
  *out = optional ? 0 : 8;
}

extern __shared__ int everywhere[];
}  // namespace kernels

template <class T>
__global__ void aliased(int* out) {
  extern __shared__ __align__(16) T rows[][2];
  alignas(32) __shared__ int first, second[2];
  register volatile int sum = 0;  // C++14, which HIP programs still use.
#pragma unroll
  for (int i = 0; i < 4; ++i) sum += 1;
  first = sum;
  second[1] = 6;
  rows[1][0] = first + second[1];
  *out = [=] { return rows[1][0] == kernels::everywhere[2] ? rows[1][0] : 0; }();
}

struct job {
  void (*kernel)(int*, int) = defaulted;
  void start(int* out) { kernel<<<1, 1>>>(out, 11); }
};

int main() {
  const buffer out;
  const auto show = [&](int index = 0) {
    int value = -1;
    (void)hipMemcpy(&value, out.items + index, sizeof value, hipMemcpyDeviceToHost);
    std::printf("%d ", value);
  };
  plain<<<1, 1>>>(out, 0, {0, 0}), show();
  plain<<<dim3(1), dim3{1, 1}, 0, 0>>>(out, NULL, pair{1, 1}), show();
  defaulted<<<1, 1>>>(out.items), show();
  overloaded<<<1, 1>>>(out.items, 0), show();
  overloaded<<<1, 1>>>(out.items, 0.0f), show();
  constexpr int scale = 4;
  kernels::scaled<scale><<<1, 1>>>(out.items, 1.5), show();
  kernels::scaled<7, int><<<1, 1>>>(out, 1), show();
  ::kernels::deduced<<<1, 1>>>(out.items, NULL), show();
  int evaluations = 8;
  changes_argument<<<1, 64>>>(out, evaluations++), show(63);
  aliased<int><<<1, 1, 4 * sizeof(int)>>>(out), show();
  job().start(out), show();
  std::puts(R"(k<<<1, 1>>>())");
}
