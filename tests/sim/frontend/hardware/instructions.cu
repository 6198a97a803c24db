// Every instruction of the PTX table, the matrix functions and CUDA's packed functions, on seeded inputs. It builds with
// nvcc and with lanewise-hipcc, and prints each result of each thread after its line. `compare` reads that.
#include <cuda_fp8.h>
#include <mma.h>

#include <cstdio>

#include "inputs.cuh"

constexpr u32 most_results = 1500;

struct results {
  u32 lines[most_results][threads];
  u64 values[most_results][threads];
};

#define NOTE_AT(line, value) (out->values[next][threadIdx.x] = (value), out->lines[next++][threadIdx.x] = line)
#define NOTE(value) NOTE_AT(__LINE__, value)

using type_h = u16;
using type_r = u32;
using type_l = u64;

// Some instructions of a GPU pass on a NaN's payload, and the simulator's never do.
__device__ u64 plain_nan(u64 bits) { return bits << 1 > 0xffe0000000000000 ? ~0ULL : bits; }
__device__ u32 plain_nan(u32 bits) { return bits << 1 > 0xff000000 ? ~0U : bits; }
__device__ u16 plain_nan(u16 bits) { return (bits & 0x7fff) > 0x7c00 ? 0xffff : bits; }

// The result is %0, in a register of the kind h, r or l, and starts as 0.
#define RUN(kind, filter, text, ...)                                         \
  {                                                                          \
    type_##kind result = 0;                                                  \
    asm volatile("{ .reg .pred p, q; " text "; }" : "+" #kind(result) : __VA_ARGS__ : "memory"); \
    NOTE(filter(result));                                                    \
  }
#define PTX(kind, text, ...) RUN(kind, , text, __VA_ARGS__)
#define HALF(text, ...) RUN(h, plain_nan, text, __VA_ARGS__)
#define FLOAT(text, ...) RUN(r, plain_nan, text, __VA_ARGS__)
#define DOUBLE(text, ...) RUN(l, plain_nan, text, __VA_ARGS__)
// A float that may be off by `tolerance` times its size, or times `least` if that is more.
#define APPROXIMATE(tolerance, least, text, ...) PTX(r, text, __VA_ARGS__)
#define AS_FLOAT(type, text) ".reg .b16 h; " text " h, %1; cvt.f32." type " %0, h"

#define ONE " %0, %1"
#define TWO " %0, %1, %2"
#define THREE " %0, %1, %2, %3"
#define H(name) "h"(static_cast<u16>(name[0])), "h"(static_cast<u16>(name[1])), "h"(static_cast<u16>(name[2]))
#define R(name) "r"(static_cast<u32>(name[0])), "r"(static_cast<u32>(name[1])), "r"(static_cast<u32>(name[2]))
#define L(name) "l"(name[0]), "l"(name[1]), "l"(name[2])
#define INPUTS(name, ...)                           \
  u64 name[3];                                      \
  for (u32 index = 0; index < 3; ++index) {         \
    const u32 stream = index * 7 + sizeof #name; \
    name[index] = __VA_ARGS__;                      \
  }

#define INTEGERS(name, operands) \
  PTX(h, name ".s16" operands, H(shorts)) PTX(r, name ".s32" operands, R(words)) PTX(r, name ".u32" operands, R(words)) \
  PTX(l, name ".s64" operands, L(longs)) PTX(l, name ".u64" operands, L(longs))
#define BITS(name, operands) PTX(r, name ".b32" operands, R(words)) PTX(l, name ".b64" operands, L(longs))
#define ROUNDINGS(run, name, rest, ...) \
  run(name ".rn" rest, __VA_ARGS__) run(name ".rz" rest, __VA_ARGS__) run(name ".rm" rest, __VA_ARGS__) run(name ".rp" rest, __VA_ARGS__)
#define TO_WHOLE(run, rest, ...) \
  run("cvt.rni" rest ONE, __VA_ARGS__) run("cvt.rzi" rest ONE, __VA_ARGS__) run("cvt.rmi" rest ONE, __VA_ARGS__) run("cvt.rpi" rest ONE, __VA_ARGS__)
#define SHORT(...) PTX(h, __VA_ARGS__)
#define WORD(...) PTX(r, __VA_ARGS__)
#define LONG(...) PTX(l, __VA_ARGS__)
#define REALS(name, operands) ROUNDINGS(WORD, name, ".f32" operands, R(floats)) ROUNDINGS(DOUBLE, name, ".f64" operands, L(doubles))
#define HALVES(name, operands) \
  SHORT(name ".f16" operands, H(halves)) WORD(name ".f16x2" operands, R(halves)) \
  SHORT(name ".bf16" operands, H(brains)) WORD(name ".bf16x2" operands, R(brains))
#define BOTH "; selp.b32 %0, 1, 0, p; @q or.b32 %0, %0, 2"
#define COMPARE(name, type, ...) WORD("setp." name "." type " p|q, %1, %2" BOTH, __VA_ARGS__)
#define VIDEO(name, rest) \
  WORD(name ".u32.u32.u32" rest, R(words)) WORD(name ".s32.s32.s32" rest, R(words)) WORD(name ".s32.u32.s32" rest, R(words))

__global__ void integers(results* out, u32 next) {
  INPUTS(shorts, random_integer(stream, 16))
  INPUTS(words, random_integer(stream, 32))
  INPUTS(longs, random_integer(stream + 1, 64))
  INPUTS(places, random_bits(stream + 2) % 70)
  const u32 word = words[0], other = words[1], first = places[0], length = places[1];
  INTEGERS("add", TWO) INTEGERS("sub", TWO)
  INTEGERS("min", TWO) INTEGERS("max", TWO)
  INTEGERS("mul.lo", TWO) INTEGERS("mul.hi", TWO)
  INTEGERS("mad.lo", THREE) INTEGERS("mad.hi", THREE)
  INTEGERS("sad", THREE)
  WORD("add.sat.s32" TWO, R(words)) WORD("sub.sat.s32" TWO, R(words)) WORD("mad.hi.sat.s32" THREE, R(words))
  WORD("add.s16x2" TWO, R(words)) WORD("min.u16x2" TWO, R(words)) WORD("max.s16x2.relu" TWO, R(words)) WORD("min.relu.s32" TWO, R(words))
  WORD("mul.wide.s16" TWO, H(shorts)) LONG("mul.wide.s32" TWO, R(words)) LONG("mad.wide.u32 %0, %1, %2, %4", R(words), L(longs))
  WORD("mul24.lo.s32" TWO, R(words)) WORD("mul24.hi.u32" TWO, R(words)) WORD("mad24.hi.s32" THREE, R(words))
  WORD("div.s32" TWO, "r"(word), "r"(other | 4)) WORD("div.u32" TWO, "r"(word), "r"(other | 4)) LONG("div.s64" TWO, "l"(longs[0]), "l"(longs[1] | 4))
  WORD("rem.s32" TWO, "r"(word), "r"(other | 4)) WORD("rem.u32" TWO, "r"(word), "r"(other | 4)) LONG("rem.u64" TWO, "l"(longs[0]), "l"(longs[1] | 4))
  WORD("abs.s32" ONE, R(words)) LONG("abs.s64" ONE, L(longs)) SHORT("neg.s16" ONE, H(shorts)) WORD("neg.s32" ONE, R(words))
  WORD("add.cc.u32 %0, %1, %2; addc.cc.u32 %0, %0, %3; addc.u32 %0, %0, 0", R(words)) LONG("add.cc.s64 %0, %1, %2; addc.s64 %0, %0, %3", L(longs))
  WORD("sub.cc.u32 %0, %1, %2; subc.cc.u32 %0, %0, %3; subc.u32 %0, %0, 0", R(words))
  WORD("mad.lo.cc.u32 %0, %1, %2, %3; madc.hi.cc.u32 %0, %1, %2, %0; madc.lo.s32 %0, %1, 3, %0", R(words))
  WORD("dp4a.s32.s32" THREE, R(words)) WORD("dp4a.u32.s32" THREE, R(words)) WORD("dp2a.lo.s32.u32" THREE, R(words)) WORD("dp2a.hi.u32.s32" THREE, R(words))
  WORD("cvt.s32.s8" ONE, R(words)) WORD("cvt.u16.s32" ONE, R(words)) WORD("cvt.s8.u32" ONE, R(words)) LONG("cvt.u64.s32" ONE, R(words))
  WORD("cvt.sat.u8.s32" ONE, R(words)) WORD("cvt.sat.s16.u32" ONE, R(words)) WORD("cvt.sat.s32.s64" ONE, L(longs)) LONG("cvt.sat.u64.s32" ONE, R(words))
  BITS("and", TWO) BITS("or", TWO) BITS("xor", TWO) BITS("not", ONE) BITS("cnot", ONE) BITS("brev", ONE)
  WORD("lop3.b32" THREE ", 0xca", R(words)) WORD("lop3.b32" THREE ", 0x1e", R(words))
  WORD("popc.b32" ONE, R(words)) WORD("popc.b64" ONE, L(longs)) WORD("clz.b32" ONE, R(words)) WORD("clz.b64" ONE, L(longs))
  WORD("bfind.u32" ONE, R(words)) WORD("bfind.s32" ONE, R(words)) WORD("bfind.shiftamt.s64" ONE, L(longs))
  WORD("shl.b32" TWO, "r"(word), "r"(first)) WORD("shr.s32" TWO, "r"(word), "r"(first)) LONG("shr.u64" TWO, "l"(longs[0]), "r"(first))
  WORD("shf.l.clamp.b32 %0, %1, %2, %4", R(words), R(places)) WORD("shf.r.clamp.b32 %0, %1, %2, %4", R(words), R(places))
  WORD("shf.l.wrap.b32" THREE, R(words)) WORD("shf.r.wrap.b32" THREE, R(words))
  WORD("bfe.u32" THREE, "r"(word), R(places)) WORD("bfe.s32" THREE, "r"(word), R(places)) LONG("bfe.s64" THREE, "l"(longs[0]), R(places))
  WORD("bfi.b32" THREE ", %4", "r"(word), "r"(other), R(places)) LONG("bfi.b64" THREE ", %4", "l"(longs[0]), "l"(longs[1]), R(places))
  WORD("bmsk.clamp.b32" TWO, R(places)) WORD("bmsk.wrap.b32" TWO, R(places))
  WORD("szext.clamp.s32" TWO, "r"(word), "r"(length)) WORD("szext.wrap.u32" TWO, "r"(word), "r"(length))
  WORD("fns.b32" THREE, "r"(word), "r"(first % 32), "r"(length % 17 - 8))
  WORD("prmt.b32" THREE, R(words)) WORD("prmt.b32.f4e" THREE, R(words)) WORD("prmt.b32.b4e" THREE, R(words)) WORD("prmt.b32.rc8" THREE, R(words))
  WORD("prmt.b32.ecl" THREE, R(words)) WORD("prmt.b32.ecr" THREE, R(words)) WORD("prmt.b32.rc16" THREE, R(words))
  COMPARE("eq", "b32", R(words)) COMPARE("ne", "s16", H(shorts)) COMPARE("lt", "s32", R(words)) COMPARE("ge", "s64", L(longs))
  COMPARE("le", "u32", R(words)) COMPARE("gt", "u64", L(longs)) COMPARE("lo", "u32", R(words)) COMPARE("hs", "u32", R(words))
  WORD("setp.lt.s32 q, %3, 0; setp.lt.and.u32 p|q, %1, %2, !q" BOTH, R(words)) WORD("setp.lt.s32 q, %3, 0; setp.gt.xor.s32 p|q, %1, %2, q" BOTH, R(words))
  WORD("set.lt.u32.s32" TWO, R(words)) WORD("set.ge.f32.u64" TWO, L(longs)) WORD("slct.b32.s32" THREE, R(words))
  LONG("mov.b64 %0, {%1, %2}", R(words)) WORD(".reg .b16 a, b; mov.b32 {a, b}, %1; mov.b32 %0, {b, a}", R(words))
  WORD("setp.lt.s32 p, %1, 0; @p bra done; mov.b32 %0, %2; done: add.u32 %0, %0, 1", R(words))
  VIDEO("vadd", TWO) WORD("vadd.s32.s32.s32.sat" TWO, R(words)) VIDEO("vsub", ".sat" TWO) VIDEO("vabsdiff", ".add" THREE)
  VIDEO("vmin", TWO) VIDEO("vmax", ".add" THREE)
  WORD("vshl.u32.u32.u32.clamp.add %0, %1, %4, %3", R(words), R(places)) WORD("vshr.s32.s32.u32.wrap %0, %1, %4", R(words), R(places))
  VIDEO("vadd4", ".sat" THREE) VIDEO("vsub4", THREE) VIDEO("vabsdiff4", ".add" THREE) VIDEO("vavrg4", THREE) VIDEO("vmin4", THREE) VIDEO("vmax4", THREE)
  VIDEO("vadd2", THREE) VIDEO("vsub2", ".sat" THREE) VIDEO("vabsdiff2", THREE) VIDEO("vavrg2", THREE) VIDEO("vmin2", THREE) VIDEO("vmax2", ".add" THREE)

#define PACKED(name) NOTE(name##2(word, other)), NOTE(name##4(word, other));
  NOTE(__vabs2(word)), NOTE(__vabsss4(word)), NOTE(__vneg4(word)), NOTE(__vnegss2(word));
  PACKED(__vadd) PACKED(__vaddss) PACKED(__vaddus) PACKED(__vsub) PACKED(__vsubss) PACKED(__vsubus)
  PACKED(__vhaddu) PACKED(__vavgs) PACKED(__vavgu) PACKED(__vabsdiffs) PACKED(__vabsdiffu) PACKED(__vsads) PACKED(__vsadu)
  PACKED(__vmaxs) PACKED(__vminu) PACKED(__vcmpeq) PACKED(__vsetne) PACKED(__vcmpges) PACKED(__vcmpltu) PACKED(__vsetgts) PACKED(__vsetleu)
  NOTE(__vimax3_s32(word, other, first)), NOTE(__vimin3_s16x2_relu(word, other, words[2])), NOTE(__viaddmax_u16x2(word, other, words[2])), NOTE(__viaddmin_s32_relu(word, other, words[2]));
  NOTE(__dp4a(word, other, first)), NOTE(__dp4a(int(word), int(other), 1)), NOTE(__dp2a_lo(int(word), int(other), 1)), NOTE(__dp2a_hi(word, other, first));
}

__global__ void floats(results* out, u32 next) {
  INPUTS(floats, any_float(stream, 8, 23))
  INPUTS(doubles, any_float(stream, 11, 52))
  INPUTS(halves, any_float(stream + 1, 5, 10) | any_float(stream + 30, 5, 10) << 16)
  INPUTS(brains, any_float(stream + 2, 8, 7) | any_float(stream + 31, 8, 7) << 16)
  INPUTS(moderate, moderate_float(stream, 8, 23, 2))
  INPUTS(words, random_integer(stream, 32))
  INPUTS(longs, random_integer(stream + 1, 64))
  REALS("add", TWO)
  REALS("sub", TWO)
  REALS("mul", TWO)
  REALS("fma", THREE)
  REALS("div", TWO)
  REALS("rcp", ONE)
  REALS("sqrt", ONE)
  WORD("add.ftz.f32" TWO, R(floats)) WORD("mul.ftz.f32" TWO, R(floats)) WORD("div.rn.ftz.f32" TWO, R(floats)) WORD("mad.rn.ftz.f32" THREE, R(floats))
  WORD("add.sat.f32" TWO, R(floats)) WORD("fma.rz.sat.f32" THREE, R(floats))
  WORD("min.f32" TWO, R(floats)) WORD("max.ftz.f32" TWO, R(floats)) WORD("max.NaN.f32" TWO, R(floats)) WORD("min.NaN.f32" TWO, R(floats))
  DOUBLE("min.f64" TWO, L(doubles)) DOUBLE("max.f64" TWO, L(doubles))
  WORD("abs.f32" ONE, R(floats)) WORD("neg.ftz.f32" ONE, R(floats)) DOUBLE("neg.f64" ONE, L(doubles))
  FLOAT("copysign.f32" TWO, R(floats)) DOUBLE("copysign.f64" TWO, L(doubles))
  HALVES("add", TWO) HALVES("sub", TWO)
  HALVES("mul", TWO) HALVES("fma.rn", THREE)
  HALVES("min", TWO) HALVES("max.NaN", TWO)
  HALVES("abs", ONE) HALVES("neg", ONE)
  HALVES("fma.rn.relu", THREE)
  WORD("add.ftz.f16x2" TWO, R(halves)) WORD("mul.sat.f16x2" TWO, R(halves))
  APPROXIMATE(3e-7, 1e-37, "rcp.approx.ftz.f32" ONE, R(floats))
  APPROXIMATE(3e-7, 1e-37, "sqrt.approx.f32" ONE, R(floats))
  APPROXIMATE(3e-7, 1e-37, "rsqrt.approx.f32" ONE, R(floats))
  APPROXIMATE(3e-7, 1e-37, "div.approx.f32" TWO, R(floats))
  APPROXIMATE(3e-7, 1e-37, "div.full.f32" TWO, R(floats))
  APPROXIMATE(3e-7, 1e-37, "ex2.approx.ftz.f32" ONE, R(floats))
  APPROXIMATE(3e-7, 1, "lg2.approx.f32" ONE, R(floats))
  APPROXIMATE(2e-6, 1, "sin.approx.f32" ONE, R(moderate))
  APPROXIMATE(2e-6, 1, "cos.approx.f32" ONE, R(moderate))
  APPROXIMATE(5e-4, 1e-37, "tanh.approx.f32" ONE, R(floats))
  APPROXIMATE(2e-3, 1e-4, AS_FLOAT("f16", "ex2.approx.f16"), H(halves))
  APPROXIMATE(1e-2, 1e-4, AS_FLOAT("bf16", "tanh.approx.bf16"), H(brains))
  COMPARE("eq", "f32", R(floats)) COMPARE("ne", "f64", L(doubles)) COMPARE("lt.ftz", "f32", R(floats)) COMPARE("ge", "f32", R(floats))
  COMPARE("equ", "f32", R(floats)) COMPARE("leu", "f64", L(doubles)) COMPARE("gtu", "f32", R(floats)) COMPARE("num", "f32", R(floats)) COMPARE("nan", "f32", R(floats))
  COMPARE("le", "f16x2", R(halves)) COMPARE("neu", "bf16x2", R(brains))
  WORD("set.gt.s32.f32" TWO, R(floats)) WORD("set.ltu.f16x2.f16x2" TWO, R(halves)) WORD("set.lt.u32.f16x2" TWO, R(halves)) WORD("set.ge.bf16x2.bf16x2" TWO, R(brains))
  WORD("slct.b32.f32 %0, %1, %2, %4", R(words), R(floats)) WORD("slct.ftz.b32.f32 %0, %1, %2, %4", R(words), R(floats))
  WORD("testp.finite.f32 p, %1; testp.infinite.f32 q, %1" BOTH, R(floats)) WORD("testp.number.f64 p, %1; testp.notanumber.f64 q, %1" BOTH, L(doubles))
  WORD("testp.normal.f32 p, %1; testp.subnormal.f32 q, %1" BOTH, R(floats))
  ROUNDINGS(WORD, "cvt", ".f32.s32" ONE, R(words)) ROUNDINGS(WORD, "cvt", ".f32.u64" ONE, L(longs)) ROUNDINGS(LONG, "cvt", ".f64.s64" ONE, L(longs))
  ROUNDINGS(SHORT, "cvt", ".f16.s32" ONE, R(words)) SHORT("cvt.rn.bf16.u32" ONE, R(words))
  TO_WHOLE(WORD, ".s32.f32", R(floats)) TO_WHOLE(WORD, ".u32.f32", R(floats)) WORD("cvt.rpi.ftz.s32.f32" ONE, R(floats))
  TO_WHOLE(LONG, ".s64.f32", R(floats)) TO_WHOLE(LONG, ".u64.f64", L(doubles))
  TO_WHOLE(WORD, ".s32.f64", L(doubles)) WORD("cvt.rzi.u32.f64" ONE, L(doubles))
  WORD("cvt.rni.s8.f32" ONE, R(floats)) SHORT("cvt.rzi.u16.f16" ONE, H(halves)) WORD("cvt.rmi.s32.bf16" ONE, H(brains))
  TO_WHOLE(WORD, ".f32.f32", R(floats)) TO_WHOLE(DOUBLE, ".f64.f64", L(doubles)) SHORT("cvt.rni.f16.f16" ONE, H(halves))
  ROUNDINGS(FLOAT, "cvt", ".f32.f64" ONE, L(doubles))
  DOUBLE("cvt.f64.f32" ONE, R(floats)) DOUBLE("cvt.ftz.f64.f32" ONE, R(floats)) WORD("cvt.sat.f32.f32" ONE, R(floats))
  ROUNDINGS(SHORT, "cvt", ".f16.f32" ONE, R(floats)) ROUNDINGS(SHORT, "cvt", ".bf16.f32" ONE, R(floats))
  HALF("cvt.rn.f16.f64" ONE, L(doubles))
  WORD("cvt.f32.f16" ONE, H(halves))
  FLOAT("cvt.f32.bf16" ONE, H(brains))
  WORD("cvt.rn.f16x2.f32" TWO, R(floats)) WORD("cvt.rz.relu.bf16x2.f32" TWO, R(floats)) WORD("cvt.rn.satfinite.f16x2.f32" TWO, R(floats))
  FLOAT("cvt.rna.tf32.f32" ONE, R(floats))
  WORD("cvt.rn.tf32.f32" ONE, R(floats)) WORD("cvt.rz.relu.tf32.f32" ONE, R(floats))
  SHORT("cvt.rn.satfinite.e4m3x2.f32" TWO, R(floats)) SHORT("cvt.rn.satfinite.relu.e5m2x2.f32" TWO, R(floats)) SHORT("cvt.rn.satfinite.e4m3x2.f16x2" ONE, R(halves))
  WORD("cvt.rn.f16x2.e4m3x2" ONE, H(words)) WORD("cvt.rn.f16x2.e5m2x2" ONE, H(words))

  const float real = fminf(fmaxf(__uint_as_float(floats[0]), -1e30F), 1e30F);
  NOTE(__nv_fp8_e4m3(real).__x), NOTE(__nv_fp8_e5m2(real).__x), NOTE(__nv_fp8x4_e4m3(make_float4(real, 1, -real, 3)).__x);
  NOTE(__nv_cvt_float_to_fp8(real, __NV_NOSAT, __NV_E5M2)), NOTE(__nv_cvt_float_to_fp8(fabsf(real), __NV_NOSAT, __NV_E4M3));
  NOTE(__float_as_uint(float(__nv_fp8_e4m3(real)))), NOTE(int(__nv_fp8_e5m2(real))), NOTE(__float_as_uint(nvcuda::wmma::__float_to_tf32(real)) >> 13);
}

__device__ u32 shared_address(const void* pointer) { return __cvta_generic_to_shared(pointer); }

#define SPECIAL(name) WORD("mov.u32 %0, %%" name, "r"(0))
#define SHUFFLE(mode) WORD("shfl.sync." mode ".b32 %0|p, %1, %2, %3, -1; @p not.b32 %0, %0", "r"(word), "r"(other), "r"(bounds))
#define VOTE(mode, bit) WORD("setp.ne.u32 p, %1, 0; vote.sync." mode ".pred q, p, -1; selp.b32 %0, 1, 0, q", "r"(u32(bit)))
#define REDUCE(rest) WORD("redux.sync." rest " %0, %1, -1", "r"(word))
// What is returned and what is left.
#define ATOMIC(kind, bits, text, ...) \
  PTX(kind, "st.b" bits " [%1], %2; atom." text "; ld.b" bits " %0, [%1]", "l"(own), __VA_ARGS__)

__global__ void lanes_and_memory(results* out, u32 next, uint4* global) {
  INPUTS(words, random_integer(stream, 32))
  INPUTS(longs, random_integer(stream + 1, 64))
  INPUTS(floats, moderate_float(stream, 8, 23, 9))
  INPUTS(doubles, moderate_float(stream, 11, 52, 9))
  INPUTS(halves, moderate_float(stream, 5, 10, 4) | moderate_float(stream + 30, 5, 10, 4) << 16)
  const u32 word = words[0], other = words[1], warp = threadIdx.x / 32;
  const u32 bounds = (32 - (32 >> warp % 6)) << 8 | (warp < 6 ? 31 : warp == 6 ? 0 : 13);
  const bool rare = warp % 3 == 0 || (warp % 3 == 1 && word % 8 == 0);
  SPECIAL("tid.x") SPECIAL("ntid.x") SPECIAL("ctaid.y") SPECIAL("nctaid.z") SPECIAL("laneid") SPECIAL("dynamic_smem_size")
  SPECIAL("lanemask_eq") SPECIAL("lanemask_lt") SPECIAL("lanemask_le") SPECIAL("lanemask_gt") SPECIAL("lanemask_ge")
  SPECIAL("clusterid.x") SPECIAL("nclusterid.x") SPECIAL("cluster_ctaid.x") SPECIAL("cluster_nctaid.x") SPECIAL("cluster_ctarank") SPECIAL("cluster_nctarank")
  SHUFFLE("up") SHUFFLE("down") SHUFFLE("bfly") SHUFFLE("idx")
  VOTE("any", rare) VOTE("all", rare) VOTE("uni", rare) WORD("setp.lt.s32 p, %1, 0; vote.sync.ballot.b32 %0, !p, -1", "r"(word))
  WORD("match.any.sync.b32 %0, %1, -1", "r"(word % 5)) WORD("match.all.sync.b64 %0|p, %1, -1; @!p add.u32 %0, %0, 7", "l"(u64(rare) << 40))
  REDUCE("add.s32") REDUCE("min.s32") REDUCE("max.u32") REDUCE("and.b32") REDUCE("or.b32") REDUCE("xor.b32")
  WORD("elect.sync %0|p, -1; @p add.u32 %0, %0, 64", "r"(0)) WORD("nanosleep.u32 9; bar.warp.sync -1; activemask.b32 %0", "r"(0))
  WORD("setp.lt.s32 p, %1, 0; bar.red.popc.u32 %0, 1, p", "r"(word)) WORD("setp.lt.s32 p, %1, 0; bar.red.popc.u32 %0, %2, 64, !p", "r"(word), "r"(2 + warp / 2))
  WORD("setp.ne.u32 q, %1, 0; barrier.red.and.pred p, %2, 32, q; barrier.red.or.pred q, %2, 32, q" BOTH, "r"(u32(rare)), "r"(8 + warp))

  __shared__ uint4 items[threads], copies[threads];
  __shared__ u64 barrier;
  uint4* const own = global + threadIdx.x;
  const u32 item = shared_address(items + threadIdx.x), far_item = shared_address(items + (threadIdx.x ^ 33));
  const u32 copy = shared_address(copies + threadIdx.x), far_copy = shared_address(copies + (threadIdx.x ^ 33));
  const u32 phases = shared_address(&barrier);
  WORD("st.global.cs.v4.b32 [%1], {%2, %3, %4, 9}; prefetch.global.L2 [%1]; ld.global.cg.s8 %0, [%1+5]", "l"(own), R(words))
  WORD("st.relaxed.gpu.v2.b64 [%1], {%2, %3}; fence.acq_rel.gpu; membar.cta; ld.acquire.sys.u16 %0, [%1+10]", "l"(own), L(longs))
  LONG(".reg .b64 a; ld.relaxed.gpu.v2.b64 {a, %0}, [%1]; xor.b64 %0, %0, a", "l"(own)) WORD("ldu.global.u32 %0, [%1]", "l"(global + threads))
  WORD("st.shared.v4.b32 [%1], {%3, %4, %5, 1}; bar.sync 0; ld.volatile.shared.s16 %0, [%2+2]; barrier.sync 3", "r"(item), "r"(far_item), R(words))
  WORD(".reg .b64 a; cvt.u64.u32 a, %1; cvta.shared.u64 a, a; isspacep.shared p, a; isspacep.global q, a" BOTH, "r"(item)) WORD("isspacep.global p, %1; isspacep.local q, %1" BOTH, "l"(own))
  ATOMIC(r, "32", "add.u32 %0, [%1], %3", R(words)) ATOMIC(r, "32", "min.s32 %0, [%1], %3", R(words)) ATOMIC(l, "64", "max.u64 %0, [%1], %3", L(longs))
  ATOMIC(r, "32", "and.b32 %0, [%1], %3", R(words)) ATOMIC(l, "64", "or.b64 %0, [%1], %3", L(longs)) ATOMIC(r, "32", "xor.b32 %0, [%1], %3", R(words))
  ATOMIC(r, "32", "inc.u32 %0, [%1], %3", R(words)) ATOMIC(r, "32", "dec.u32 %0, [%1], %3", R(words)) ATOMIC(l, "64", "exch.b64 %0, [%1], %3", L(longs))
  ATOMIC(r, "32", "cas.b32 %0, [%1], %3, 77", "r"(word % 3), "r"(other % 3)) WORD("red.release.gpu.add.u32 [%1], %2; atom.exch.b32 %0, [%1], 0", "l"(own), R(words))
  ATOMIC(r, "32", "add.f32 %0, [%1], %3", R(floats)) ATOMIC(l, "64", "add.f64 %0, [%1], %3", L(doubles))
  ATOMIC(h, "16", "add.noftz.f16 %0, [%1], %3", H(halves)) ATOMIC(r, "32", "add.noftz.f16x2 %0, [%1], %3", R(halves)) ATOMIC(r, "32", "add.noftz.bf16x2 %0, [%1], %3", R(halves))
  WORD("st.shared.b32 [%1], %3; setp.eq.u32 p, %5, 0; @p bar.arrive %4, 64; @!p bar.sync %4, 64; @!p ld.shared.b32 %0, [%2]; bar.sync 0", "r"(item), "r"(far_item), "r"(word), "r"(4 + warp / 2), "r"(warp % 2))

  *own = make_uint4(word, other, words[2], floats[0]);
  WORD("cp.async.ca.shared.global [%1], [%2], 16, %3; cp.async.commit_group; cp.async.wait_group 0; ld.shared.b32 %0, [%1+4]", "r"(copy), "l"(own), "r"(word % 17))
  WORD("setp.lt.s32 p, %3, 0; cp.async.cg.shared.global.L2::128B [%1], [%2], 16, p; cp.async.wait_all; ld.shared.b32 %0, [%1+8]", "r"(copy), "l"(own), "r"(word))
  WORD("setp.eq.u32 p, %2, 0; @p mbarrier.init.shared.b64 [%1], 256; fence.mbarrier_init.release.cluster; bar.sync 0; mbarrier.test_wait.parity.shared.b64 p, [%1], 0; mbarrier.try_wait.parity.shared.b64 q, [%1], 1; bar.sync 0" BOTH, "r"(phases), "r"(threadIdx.x))
  WORD(".reg .b64 state; cp.async.ca.shared.global [%2], [%4], 8; cp.async.mbarrier.arrive.shared.b64 [%1]; mbarrier.arrive.shared.b64 state, [%1]; again: mbarrier.test_wait.shared.b64 p, [%1], state; @!p bra again; ld.shared.b32 %0, [%3]", "r"(phases), "r"(copy), "r"(far_copy), "l"(own))
  WORD("fence.proxy.async; bar.sync 0; mbarrier.arrive.expect_tx.shared.b64 _, [%1], 16; cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%2], [%4], 16, [%1]; again: mbarrier.try_wait.parity.shared.b64 p, [%1], 1; @!p bra again; ld.shared.b32 %0, [%3+12]", "r"(phases), "r"(copy), "r"(far_copy), "l"(own))
  WORD("cp.async.bulk.prefetch.L2.global [%1], 16; cp.async.bulk.global.shared::cta.bulk_group [%1], [%2], 16; cp.async.bulk.commit_group; cp.async.bulk.wait_group 0; fence.proxy.async; ld.relaxed.gpu.b32 %0, [%1+4]", "l"(own), "r"(far_copy))
  WORD(".reg .b64 state; bar.sync 0; setp.eq.u32 p, %2, 0; @p mbarrier.arrive_drop.shared.b64 _, [%1], 5; @p mbarrier.expect_tx.shared.b64 [%1], 32; @p mbarrier.complete_tx.shared.b64 [%1], 32; @p mbarrier.arrive.noComplete.shared.b64 state, [%1], 9; @p mbarrier.pending_count.b64 %0, state; @p mbarrier.inval.shared.b64 [%1]", "r"(phases), "r"(threadIdx.x))
  WORD("setp.eq.u32 p, %2, 0; bar.sync 0; @p mbarrier.init.shared.b64 [%1], 256; bar.sync 0; cp.async.ca.shared.global [%3], [%5], 4; cp.async.mbarrier.arrive.noinc.shared.b64 [%1]; again: mbarrier.try_wait.parity.shared.b64 p, [%1], 0, 1000; @!p bra again; ld.shared.b32 %0, [%4]", "r"(phases), "r"(threadIdx.x), "r"(copy), "r"(far_copy), "l"(own))
  WORD("griddepcontrol.wait; griddepcontrol.launch_dependents; mov.b32 %0, WARP_SZ", "r"(0))

  const u32 row = shared_address(items + (threadIdx.x * 5 % 32) + warp * 32);
  LONG(".reg .b32 a, b, c, d; ldmatrix.sync.aligned.m8n8.x4.shared.b16 {a, b, c, d}, [%1]; mad.lo.u32 a, c, 3, a; mad.lo.u32 b, d, 5, b; mov.b64 %0, {a, b}", "r"(row))
  LONG(".reg .b32 a, b; ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {a, b}, [%1]; mov.b64 %0, {a, b}", "r"(row))
  WORD("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1]", "l"(items + threadIdx.x)) WORD("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1", "r"(word))
  LONG("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%1], {%3, %4, %5, %3}; bar.warp.sync -1; ld.shared.b64 %0, [%2]; bar.warp.sync -1", "r"(row), "r"(item), R(words))
  LONG("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%1], {%3, %4}; bar.warp.sync -1; ld.shared.b64 %0, [%2+8]", "r"(row), "r"(item), R(words))
  NOTE(1); --next; WORD("setp.lt.s32 p, %1, 0; @p exit; mov.b32 %0, 2", "r"(word))
}

#define REGISTERS(name, Type, ...) \
  Type name[12];                   \
  for (u32 index = 0; index < 12; ++index) name[index] = __VA_ARGS__;
#define A1 "{%4}"
#define A2 "{%4, %5}"
#define A4 "{%4, %5, %6, %7}"
#define B1 "{%8}"
#define B2 "{%8, %9}"
#define C2 "{%0, %1}"
#define C4 "{%0, %1, %2, %3}"
#define MMA(kind, filter, form, c_shape, a_shape, b_shape, a, b, c)                                             \
  {                                                                                                             \
    type_##kind d[]{c[8], c[9], c[10], c[11]};                                                                  \
    asm("mma.sync.aligned." form " " c_shape ", " a_shape ", " b_shape ", " c_shape ";"                         \
        : "+" #kind(d[0]), "+" #kind(d[1]), "+" #kind(d[2]), "+" #kind(d[3])                                    \
        : #kind(a[0]), #kind(a[1]), #kind(a[2]), #kind(a[3]), #kind(b[4]), #kind(b[5]));                        \
    for (const type_##kind each : d) NOTE(filter(each));                                                        \
  }

__global__ void matrix_instructions(results* out, u32 next) {
  REGISTERS(halves, u32, matrix_register(index, 5, 10))
  REGISTERS(brains, u32, matrix_register(index, 8, 7))
  REGISTERS(floats, u32, matrix_register(index + 12, 8, 23))
  REGISTERS(doubles, u64, matrix_register(index, 11, 52))
  REGISTERS(e4m3, u32, matrix_register(index, 4, 3))
  REGISTERS(e5m2, u32, matrix_register(index, 5, 2))
  REGISTERS(words, u32, random_integer(index, 32))
  MMA(r, plain_nan, "m16n8k8.row.col.f32.f16.f16.f32", C4, A2, B1, halves, halves, floats)
  MMA(r, plain_nan, "m16n8k16.row.col.f32.f16.f16.f32", C4, A4, B2, halves, halves, floats)
  MMA(r, , "m16n8k8.row.col.f16.f16.f16.f16", C2, A2, B1, halves, halves, halves)
  MMA(r, , "m16n8k16.row.col.f16.f16.f16.f16", C2, A4, B2, halves, halves, halves)
  MMA(r, plain_nan, "m16n8k8.row.col.f32.bf16.bf16.f32", C4, A2, B1, brains, brains, floats)
  MMA(r, plain_nan, "m16n8k16.row.col.f32.bf16.bf16.f32", C4, A4, B2, brains, brains, floats)
  MMA(r, plain_nan, "m16n8k4.row.col.f32.tf32.tf32.f32", C4, A2, B1, floats, floats, floats)
  MMA(r, plain_nan, "m16n8k8.row.col.f32.tf32.tf32.f32", C4, A4, B2, floats, floats, floats)
  MMA(r, plain_nan, "m16n8k32.row.col.f32.e4m3.e4m3.f32", C4, A4, B2, e4m3, e4m3, floats)
  MMA(r, plain_nan, "m16n8k32.row.col.f32.e5m2.e4m3.f32", C4, A4, B2, e5m2, e4m3, floats)
  MMA(r, plain_nan, "m16n8k32.row.col.f32.e5m2.e5m2.f32", C4, A4, B2, e5m2, e5m2, floats)
  MMA(l, plain_nan, "m16n8k4.row.col.f64.f64.f64.f64", C4, A2, B1, doubles, doubles, doubles)
  MMA(l, plain_nan, "m8n8k4.row.col.f64.f64.f64.f64", C2, A1, B1, doubles, doubles, doubles)
  MMA(l, plain_nan, "m16n8k8.row.col.f64.f64.f64.f64", C4, A4, B2, doubles, doubles, doubles)
  MMA(r, , "m8n8k16.row.col.s32.s8.s8.s32", C2, A1, B1, words, words, words)
  MMA(r, , "m16n8k16.row.col.s32.u8.s8.s32", C4, A2, B1, words, words, words)
  MMA(r, , "m16n8k32.row.col.satfinite.s32.s8.u8.s32", C4, A4, B2, words, words, words)
  MMA(r, , "m8n8k32.row.col.s32.s4.u4.s32", C2, A1, B1, words, words, words)
  MMA(r, , "m16n8k64.row.col.s32.u4.s4.s32", C4, A4, B2, words, words, words)
}

namespace wmma = nvcuda::wmma;

/// Each warp has 1024 bytes of A and of B, and 2048 of C. It notes D as it lies in memory, and as the lanes hold it.
template <int M, int N, int K, class Item, class Sum, class LayoutA, class LayoutB, class Stored = Item>
__device__ void multiply(results* out, u32& next, u32 line, u64* memory, u64 (*factors)(u32), u64 (*sums)(u32)) {
  u64* const own = memory + threadIdx.x / 32 * 512;
  const u32 lane = threadIdx.x % 32;
  for (u32 index = 0; index < 16; ++index) own[index * 32 + lane] = (index < 8 ? factors : sums)(index);
  __syncwarp();
  constexpr bool a_by_rows = std::is_same_v<LayoutA, wmma::row_major>, b_by_rows = std::is_same_v<LayoutB, wmma::row_major>;
  wmma::fragment<wmma::matrix_a, M, N, K, Item, LayoutA> a;
  wmma::fragment<wmma::matrix_b, M, N, K, Item, LayoutB> b;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> c;
  wmma::load_matrix_sync(a, reinterpret_cast<Stored*>(own), a_by_rows ? K : M);
  wmma::load_matrix_sync(b, reinterpret_cast<Stored*>(own + 128), b_by_rows ? N : K);
  wmma::load_matrix_sync(c, reinterpret_cast<Sum*>(own + 256), N, wmma::mem_row_major);
  wmma::mma_sync(c, a, b, c);
  wmma::store_matrix_sync(reinterpret_cast<Sum*>(own + 256), c, M, wmma::mem_col_major);
  __syncwarp();
  for (u32 index = 8; index < 12; ++index) NOTE_AT(line, own[index * 32 + lane]);
  NOTE_AT(line, a.num_elements * 10000 + b.num_elements * 100 + c.num_elements);
  u64 held = 0;
  memcpy(&held, &c.x[c.num_elements / 2], sizeof(Sum));
  if (M == N) NOTE_AT(line, held);
  __syncwarp();
}

template <u32 ExponentBits, u32 FractionBits>
__device__ u64 moderate_floats(u32 stream) {
  u64 bits = 0;
  for (u32 shift = 0; shift < 64; shift += 1 + ExponentBits + FractionBits)
    bits |= moderate_float(stream * 8 + shift / 8, ExponentBits, FractionBits, 3) << shift;
  return bits;
}

#define WMMA(factors, sums, ...) multiply<__VA_ARGS__>(out, next, __LINE__, memory, factors, sums);

__global__ void matrix_functions(results* out, u32 next, u64* memory) {
  using wmma::col_major, wmma::row_major;
  const auto halves = moderate_floats<5, 10>, brains = moderate_floats<8, 7>, floats = moderate_floats<8, 23>, doubles = moderate_floats<11, 52>;
  WMMA(halves, floats, 16, 16, 16, half, float, row_major, col_major)
  WMMA(halves, halves, 16, 16, 16, half, half, col_major, row_major)
  WMMA(halves, floats, 32, 8, 16, half, float, row_major, row_major)
  WMMA(brains, floats, 8, 32, 16, __nv_bfloat16, float, col_major, col_major)
  WMMA(floats, floats, 16, 16, 8, wmma::precision::tf32, float, row_major, col_major, float)
  WMMA(doubles, doubles, 8, 8, 4, double, double, row_major, col_major)
  WMMA(random_bits, random_bits, 16, 16, 16, signed char, int, row_major, col_major)
  WMMA(random_bits, random_bits, 32, 8, 16, unsigned char, int, row_major, col_major)
}

int main() {
  results* out;
  uint4* memory;
  cudaMalloc(&out, sizeof *out);
  cudaMalloc(&memory, 1 << 15);
  cudaMemset(out, 0, sizeof *out);
  cudaMemset(memory, 1, 1 << 15);
  integers<<<1, threads>>>(out, 0);
  floats<<<1, threads>>>(out, 500);
  lanes_and_memory<<<1, threads, 48>>>(out, 1000, memory);
  matrix_instructions<<<1, threads>>>(out, 1200);
  matrix_functions<<<1, threads>>>(out, 1400, reinterpret_cast<u64*>(memory));
  static results all;
  if (const cudaError_t error = cudaMemcpy(&all, out, sizeof all, cudaMemcpyDeviceToHost)) return puts(cudaGetErrorName(error));
  for (u32 result = 0; result < most_results; ++result) {
    if (all.lines[result][0] == 0) continue;
    printf("%u", all.lines[result][0]);
    for (const u64 value : all.values[result]) printf(" %llx", value);
    puts("");
  }
}
