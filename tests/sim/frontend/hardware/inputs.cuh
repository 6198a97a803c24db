// Seeded inputs, made with integer arithmetic alone so that a GPU and the simulator get the same.
#pragma once

using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;

constexpr u32 threads = 256;

/// SplitMix64's finaliser, of the thread and a stream.
__device__ inline u64 random_bits(u32 stream) {
  u64 bits = (stream * 1000 + threadIdx.x + 1) * 0x9e3779b97f4a7c15ULL;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
  return bits ^ bits >> 31;
}

/// One in four is near 0 or near the sign bit, and one in four has fewer bits.
__device__ inline u64 random_integer(u32 stream, u32 width) {
  const u64 bits = random_bits(stream);
  const u64 choice = random_bits(stream + 500);
  const u64 near = (choice >> 2 & 1) << (width - 1);
  return choice % 4 == 0 ? near + bits % 5 - 2 : choice % 4 == 1 ? bits >> (64 - width + choice / 4 % width) : bits;
}

/// Its exponent is within `spread` of that of 1.
__device__ inline u64 moderate_float(u32 stream, u32 exponent_bits, u32 fraction_bits, u32 spread) {
  const u64 bits = random_bits(stream);
  const u64 exponent = (1 << (exponent_bits - 1)) - 1 - spread + random_bits(stream + 500) % (2 * spread + 1);
  return (bits >> 63 << exponent_bits | exponent) << fraction_bits | (bits & ((1ULL << fraction_bits) - 1));
}

/// Zeros, subnormals, infinities, NaNs, the largest numbers and ties are all common.
__device__ inline u64 any_float(u32 stream, u32 exponent_bits, u32 fraction_bits) {
  const u64 choice = random_bits(stream + 250);
  const u64 top = (1 << exponent_bits) - 1;
  const u64 cleared = choice / 16 % 3 == 0   ? choice / 64 % (fraction_bits + 1)
                      : choice / 16 % 6 == 1 ? fraction_bits
                                             : 0;
  const u64 bits = moderate_float(stream, exponent_bits, fraction_bits, choice % 2 == 0 ? 3 : top < 64 ? 12 : 66);
  const u64 rare[]{0, 0, 1, top, top - 1, choice / 4096 % top};
  const u64 changed = choice % 16 < 6 ? (bits & ~(top << fraction_bits)) | rare[choice % 16] << fraction_bits : bits;
  return changed >> cleared << cleared;
}

/// A register of a matrix. The last warp's holds any bits, and the one before has small numbers.
__device__ inline u64 matrix_register(u32 stream, u32 exponent_bits, u32 fraction_bits) {
  const u32 width = 1 + exponent_bits + fraction_bits;
  const u64 top_of_exponent = 1ULL << (width - 2);
  u64 bits = 0;
  for (u32 shift = 0; shift < 32; shift += width) {
    const u64 item = moderate_float(stream * 4 + shift / 8, exponent_bits, fraction_bits, 1 + threadIdx.x / 32 % 6);
    bits |= (threadIdx.x / 32 == 6 ? item & ~(top_of_exponent | top_of_exponent >> 1) : item) << shift;
  }
  return threadIdx.x / 32 == 7 ? random_bits(stream) : bits;
}
