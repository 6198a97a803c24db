// Each instruction in the table, against the value that PTX's manual gives it. It prints the lines that differ.
#include <string>

#define EXPECT(value, wanted) \
  if ((value) != (wanted)) printf("line %d, lane %u: %llx\n", __LINE__, threadIdx.x, (unsigned long long)(value))

// The operands are %1, %2 and %3, in 32 bits.
#define WORDS(text, a, b, c, wanted)                                                    \
  {                                                                                     \
    unsigned result;                                                                    \
    asm(text : "=r"(result) : "r"(unsigned(a)), "r"(unsigned(b)), "r"(unsigned(c)));    \
    EXPECT(result, unsigned(wanted));                                                   \
  }

__global__ void integers() {
  WORDS("add.s32 %0, %1, %2;", -3, 5, 0, 2)
  WORDS("sub.u32 %0, %1, 0x10;", 3, 0, 0, -13)
  WORDS("mul.lo.s32 %0, %1, %2;", -3, 5, 0, -15)
  WORDS("mul.hi.s32 %0, %1, %2;", -3, 5, 0, -1)
  WORDS("mad.hi.u32 %0, %1, %2, %3;", -3, 5, 10, 14)
  WORDS("{ .reg .s64 w; mad.wide.s32 w, %1, %2, 1; mov.b64 {_, %0}, w; }", 1 << 30, -16, 0, -4)
  WORDS("div.s32 %0, %1, %2;", -7, 2, 0, -3)
  WORDS("div.s32 %0, %1, %2;", 0x80000000, -1, 0, 0x80000000)
  WORDS("rem.u32 %0, %1, %2;", -7, 10, 0, 9)
  WORDS("min.s32 %0, %1, %2; max.u32 %0, %0, %3;", -7, 2, 9, -7)
  WORDS("abs.s32 %0, %1; neg.s32 %0, %0; not.b32 %0, %0;", -7, 0, 0, 6)
  WORDS("and.b32 %0, %1, %2; or.b32 %0, %0, 1; xor.b32 %0, %0, %3;", 12, 10, 3, 10)
  WORDS("lop3.b32 %0, %1, %2, %3, 0xCA;", 0xff00, 0x1234, 0x5678, 0x1278)
  WORDS("shl.b32 %0, %1, %2;", 3, 31, 0, 0x80000000)
  WORDS("shl.b32 %0, %1, %2;", 3, 32, 0, 0)
  WORDS("shr.s32 %0, %1, %2;", -8, 40, 0, -1)
  WORDS("shr.u32 %0, %1, %2;", -8, 28, 0, 15)
  WORDS("shf.l.wrap.b32 %0, %1, %2, %3;", 0x12345678, 0x9abcdef0, 36, 0xabcdef01)
  WORDS("shf.r.clamp.b32 %0, %1, %2, %3;", 0x12345678, 0x9abcdef0, 36, 0x9abcdef0)
  WORDS("prmt.b32 %0, %1, %2, %3;", 0x12345678, 0x9abcdef0, 0x0c73, 0x78ff9a12)
  WORDS("bfe.u32 %0, %1, %2, %3;", 0x12345f78, 8, 4, 15)
  WORDS("bfe.s32 %0, %1, %2, %3;", 0x12345e78, 8, 4, -2)
  WORDS("bfe.s32 %0, %1, %2, %3;", 0x82345e78, 28, 8, -8)
  WORDS("bfe.s32 %0, %1, %2, %3;", -1, 3, 0, 0)
  WORDS("bfi.b32 %0, %1, %2, %3, 8;", 0xabc, 0x11111111, 4, 0x11111bc1)
  WORDS("bmsk.clamp.b32 %0, %1, %2;", 4, 40, 0, 0xfffffff0)
  WORDS("bfind.u32 %0, %1;", 0x90, 0, 0, 7)
  WORDS("bfind.shiftamt.s32 %0, %1;", ~0x90, 0, 0, 24)
  WORDS("bfind.u32 %0, %1;", 0, 0, 0, -1)
  WORDS("brev.b32 %0, %1; clz.b32 %0, %0; popc.b32 %0, %0;", 0x80, 0, 0, 3)
  WORDS("cvt.s32.s8 %0, %1;", 0x180, 0, 0, -128)
  WORDS("{ .reg .pred p, q; setp.lt.s32 p|q, %1, %2; selp.b32 %0, 7, 8, q; @p add.u32 %0, %0, 1; @!p mov.b32 %0, 0; }", -1, 1, 0, 9)
  WORDS("{ .reg .pred p; setp.ne.b32 p, %3, 0; setp.lo.and.u32 p, %1, %2, !p; selp.b32 %0, 1, 0, p; }", 1, -1, 0, 1)
  WORDS("{ .reg .b32 r<2>; mov.b32 r1, 5; { .reg .b32 r1; mov.b32 r1, 6; } mov.b32 %0, r1; }", 0, 0, 0, 5)
  WORDS("{ .reg .pred p; mov.u32 %0, 1;\nagain%=: mul.lo.u32 %0, %0, 3; // twice more\n setp.lt.u32 p, %0, %1; @p bra again%=; }", 20, 0, 0, 27)
}

__global__ void floats() {
  float value = 1.5F;
  asm("add.f32 %0, %0, 0f40000000; mul.rn.f32 %0, %0, %1; sub.f32 %0, %0, 1.0;" : "+f"(value) : "f"(3.0F));
  EXPECT(value, 9.5F);
  asm("div.rn.f32 %0, %0, -2.0; abs.f32 %0, %0; neg.f32 %0, %0; max.f32 %0, %0, 0f7FC00000;" : "+f"(value));
  EXPECT(value, -4.75F);
  double fused;
  asm("fma.rn.f64 %0, %1, %1, -1.0;" : "=d"(fused) : "d"(1 + 0x1p-30));
  EXPECT(fused, 0x1p-29 + 0x1p-60);
  WORDS("cvt.rni.s32.f32 %0, 2.5;", 0, 0, 0, 2)
  WORDS("cvt.rmi.s32.f32 %0, -2.25;", 0, 0, 0, -3)
  WORDS("cvt.rzi.u32.f32 %0, -7.0;", 0, 0, 0, 0)
  WORDS("cvt.rn.f32.s32 %0, %1;", -2, 0, 0, 0xc0000000)
  WORDS("{ .reg .f16 h; cvt.rn.f16.f32 h, 1.5; mov.b32 %0, {h, h}; }", 0, 0, 0, 0x3e003e00)
  WORDS("{ .reg .pred p; setp.ltu.f32 p, 0f7FC00000, 1.0; selp.b32 %0, 1, 0, p; }", 0, 0, 0, 1)
}

__global__ void lanes() {
  const unsigned lane = threadIdx.x % 32;
  WORDS("mov.u32 %0, %%laneid;", 0, 0, 0, lane)
  WORDS("mov.u32 %0, %%warpid;", 0, 0, 0, threadIdx.x / 32)
  WORDS("mov.u32 %0, %%ntid.x;", 0, 0, 0, 64)
  WORDS("mov.u32 %0, %%lanemask_lt;", 0, 0, 0, (1U << lane) - 1)
  WORDS("mov.u32 %0, %%lanemask_gt;", 0, 0, 0, ~1U << lane)
  WORDS("{ .reg .pred p; shfl.sync.up.b32 %0|p, %1, 2, %2, -1; @!p mov.u32 %0, 99; }", lane, 24 << 8, 0, lane % 8 < 2 ? 99 : lane - 2)
  WORDS("shfl.sync.down.b32 %0, %1, 3, 31, -1;", lane, 0, 0, lane > 28 ? lane : lane + 3)
  WORDS("shfl.sync.bfly.b32 %0, %1, 5, 31, -1;", lane, 0, 0, lane ^ 5)
  WORDS("shfl.sync.idx.b32 %0, %1, 21, 0x101f, -1;", lane, 0, 0, (lane & 16) + 5)
  WORDS("{ .reg .pred p; setp.lt.u32 p, %1, 3; vote.sync.ballot.b32 %0, !p, -1; }", lane, 0, 0, ~7U)
  WORDS("{ .reg .pred p, q; setp.lt.u32 p, %1, 3; vote.sync.any.pred q, p, -1; vote.sync.all.pred p, p, -1;"
        "selp.b32 %0, 2, 0, q; @p add.u32 %0, %0, 1; }", lane, 0, 0, 2)
  if (lane < 4) WORDS("activemask.b32 %0; bar.warp.sync %0; nanosleep.u32 8;", 0, 0, 0, 15)
}

__global__ void memory(int4* global, bool has_barrier) {
  __shared__ unsigned items[64];
  const auto own = static_cast<unsigned>(__cvta_generic_to_shared(&items[threadIdx.x]));
  asm volatile("st.shared.u32 [%0], %1;" : : "r"(own), "r"(threadIdx.x));
  if (has_barrier) asm volatile("bar.sync 0;");
  unsigned last;
  asm volatile("{ .reg .u64 a; cvta.to.shared.u64 a, %1; ld.shared.u32 %0, [a + %2]; }" : "=r"(last) : "l"(items), "n"(252));
  if (threadIdx.x != 0 || !has_barrier) return;
  EXPECT(last, 63U);

  asm volatile("st.global.cs.v4.s32 [%0], {1, -2, 3, 4}; prefetch.global.L2 [%0];" : : "l"(global));
  int sign, old, swapped;
  asm volatile("ld.global.nc.L2::128B.s8 %0, [%1+4];" : "=r"(sign) : "l"(global));
  EXPECT(sign, -2);
  asm volatile("atom.acq_rel.gpu.global.min.s32 %0, [%1], -5; red.add.u32 [%1+4], 10; membar.gl;" : "=r"(old) : "l"(global));
  asm volatile("atom.cas.b32 %0, [%1+-4], 3, 30; atom.inc.u32 _, [%1], 4;" : "=r"(swapped) : "l"(&global->w));
  EXPECT(old * 10 + swapped, 13);
  EXPECT(global->x * 1000 + global->y * 100 + global->z + global->w, -4170);
}

// The second block's load is ordered only by the right scope.
__global__ void publish(int* data, int* flag, bool is_wide) {
  if (blockIdx.x == 0) {
    *data = 1;
    if (is_wide) asm volatile("fence.acq_rel.gpu;");
    asm volatile("fence.acq_rel.cta; st.relaxed.gpu.b32 [%0], 1;" : : "l"(flag) : "memory");
    return;
  }
  asm volatile("{ .reg .pred p; .reg .b32 seen;\nwait: ld.acquire.gpu.b32 seen, [%0]; setp.eq.b32 p, seen, 0; @p bra wait; }"
               : : "l"(flag) : "memory");
  EXPECT(*data, 1);
}

__global__ void lacking(int which) {
  unsigned word = 0;
  if (which == 1) asm volatile("cvt.pack.sat.u16.s32 %0, %0, 1;" : "+r"(word));
  if (which == 2) asm volatile("add.u32 %0, %0 1;" : "+r"(word));
  if (which == 3) asm volatile("barrier.cluster.wait;");
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %0, 4; @p pmevent 1; }" : : "r"(which));
}

int main(int count, char** arguments) {
  const std::string scene = count > 1 ? arguments[1] : "";
  int4* global;
  cudaMalloc(&global, 2 * sizeof(int4));
  cudaMemset(global, 0, 2 * sizeof(int4));
  if (scene.empty()) {
    integers<<<1, 1>>>();
    floats<<<1, 1>>>();
    lanes<<<1, 64>>>();
  }
  memory<<<1, 64>>>(global, scene != "barrier");
  publish<<<2, 1>>>(&global[1].x, &global[1].y, scene != "scope");
  lacking<<<1, 1>>>(atoi(scene.c_str()));
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
