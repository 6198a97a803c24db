// AMD's matrix builtins and the assembly that rocPRIM uses. Each lane's places are those of AMD's manuals, and the
// sums are small whole numbers, which any order of addition gives exactly. It prints the lines that differ.
#include <hip/hip_fp8.h>

#define EXPECT(holds) \
  if (!(holds)) printf("line %d, lane %u\n", __LINE__, threadIdx.x)

template <class T, int Size>
using vector = T __attribute__((ext_vector_type(Size)));

__device__ int a_at(int row, int depth) { return (row * 3 + depth * 5) % 7 - 3; }
__device__ int b_at(int depth, int column) { return (depth * 2 + column * 7) % 5 - 2; }

__device__ int d_at(int row, int column, int k) {
  int sum = row - column;
  while (k-- > 0) sum += a_at(row, k) * b_at(k, column);
  return sum;
}

struct bfloat {
  __device__ bfloat(int value = 0) : bits(__float_as_uint(value) >> 16) {}
  unsigned short bits;
};

/// A lane's items of A or B are the `Items` from `first` in its row or column.
template <class Item, int Items>
struct factor {
  __device__ factor(bool is_a, int line, int first) {
    for (int item = 0; item < Items; ++item) items[item] = Item(is_a ? a_at(line, first + item) : b_at(first + item, line));
  }
  template <class Registers>
  __device__ operator Registers() const { return __builtin_bit_cast(Registers, items); }

  Item items[Items];
};

#define CHECK(call, Item, items, first, Sum, sums, size, k, row)                                  \
  {                                                                                               \
    const int lane = threadIdx.x, column = lane % size;                                           \
    const factor<Item, items> a(true, column, first);                                             \
    const factor<Item, items> b(false, column, first);                                            \
    vector<Sum, sums> c;                                                                          \
    for (int item = 0; item < sums; ++item) c[item] = (row) - column;                             \
    c = call;                                                                                     \
    for (int item = 0; item < sums; ++item) EXPECT(c[item] == d_at(row, column, k));              \
  }
#define MFMA_16(name, Item, items, Sum) \
  CHECK(__builtin_amdgcn_mfma_##name(a, b, c, 0, 0, 0), Item, items, lane / 16 * items, Sum, 4, 16, 4 * items, lane / 16 * 4 + item)
#define MFMA_32(name, Item, items, Sum) \
  CHECK(__builtin_amdgcn_mfma_##name(a, b, c, 0, 0, 0), Item, items, lane / 32 * items, Sum, 16, 32, 2 * items, item / 4 * 8 + lane / 32 * 4 + item % 4)

__global__ void matrices(bool broadcasts) {
#if defined(__HIP_DEVICE_COMPILE__) && defined(__gfx942__)
  MFMA_16(f32_16x16x4f32, float, 1, float)
  MFMA_32(f32_32x32x2f32, float, 1, float)
  MFMA_16(f32_16x16x16f16, _Float16, 4, float)
  MFMA_32(f32_32x32x8f16, _Float16, 4, float)
  MFMA_16(f32_16x16x16bf16_1k, bfloat, 4, float)
  MFMA_16(f32_16x16x8_xf32, float, 2, float)
  MFMA_16(i32_16x16x32_i8, signed char, 8, int)
  MFMA_32(f32_32x32x16_fp8_fp8, __hip_fp8_e4m3_fnuz, 8, float)
  MFMA_16(f32_16x16x32_bf8_bf8, __hip_fp8_e5m2_fnuz, 8, float)
  CHECK(__builtin_amdgcn_mfma_f64_16x16x4f64(a, b, c, 0, 0, 0), double, 1, lane / 16, double, 4, 16, 4, item * 4 + lane / 16)
  if (broadcasts) EXPECT(__builtin_amdgcn_mfma_f32_4x4x1f32(1, 1, {}, 0, 0, 0)[0] == 1);
  EXPECT(__builtin_amdgcn_sdot4(0x01ff0203, 0x02020202, 5, false) == 15);
#elif defined(__HIP_DEVICE_COMPILE__) && defined(__gfx1100__)
  CHECK(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c), _Float16, 16, 0, float, 8, 16, 16, item * 2 + lane / 16)
  CHECK(__builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, a, true, b, c, true), signed char, 16, 0, int, 8, 16, 16, item * 2 + lane / 16)
  using halves = vector<_Float16, 16>;
  CHECK(halves(__builtin_amdgcn_wmma_f16_16x16x16_f16_w32(a, b, c.s0011223344556677, true)).odd, _Float16, 16, 0, _Float16, 8, 16, 16, item * 2 + lane / 16)
  EXPECT(__builtin_amdgcn_sudot4(false, 0xff, true, 0xff, INT_MIN, true) == INT_MIN);
#elif defined(__HIP_DEVICE_COMPILE__) && defined(__gfx1201__)
  CHECK(__builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(a, b, c), bfloat, 8, lane / 16 * 8, float, 8, 16, 16, lane / 16 * 8 + item)
  CHECK(__builtin_amdgcn_wmma_f32_16x16x16_fp8_fp8_w32_gfx12(a, b, c), __hip_fp8_e4m3, 8, lane / 16 * 8, float, 8, 16, 16, lane / 16 * 8 + item)
#endif
}

__global__ void assembly(long* word) {
  short half;
  float real;
  asm volatile("flat_store_dwordx2 %0, %1 glc slc" : : "v"(word), "v"(0x3f80000000fe0000));
  asm volatile("s_waitcnt vmcnt(%0)\nbuffer_gl0_inv" : : "I"(0));
  asm volatile("flat_load_sbyte %0, %1 \n\ts_waitcnt vmcnt(0)" : "=v"(half) : "v"(reinterpret_cast<char*>(word) + 2));
  asm volatile("global_load_b32 %0, %1, off sc0" : "=v"(real) : "v"(reinterpret_cast<char*>(word) + 4));
  EXPECT(half == -2 && real == 1);
  EXPECT(__builtin_amdgcn_perm(0x07060504, 0x03028100, 0x0d0c0805) == 0xff00ff05);
}

int main(int count, char**) {
  long* word;
  (void)hipMalloc(&word, sizeof *word);
  assembly<<<1, 1>>>(word);
  matrices<<<1, warpSize>>>(count > 1);
  puts(hipGetErrorName(hipDeviceSynchronize()));
}
