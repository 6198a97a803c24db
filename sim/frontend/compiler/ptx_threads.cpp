// PTX's barriers, votes and shuffles, which call the models in ptx_models.hpp.

#include "ptx_emitter.hpp"

namespace lanewise::frontend::ptx {
namespace {

using llvm::Value;

/// Operands from `first` on are the barrier's number and perhaps a count of threads. Returns how many voted true.
Value* meet(emitter& one, std::size_t first, bool has_count, bool waits, Value* vote) {
  builder& at = one.at;
  Value* const threads = has_count ? one.read(first + 1, u32) : at.getInt32(0);
  return call(at, "__lanewise_ptx_named_barrier",
              {one.read(first, u32), threads, at.getInt32(waits ? 1 : 0), at.CreateZExt(vote, at.getInt32Ty())},
              at.getInt32Ty());
}

void reduce_at_barrier(emitter& one) {
  builder& at = one.at;
  const llvm::StringRef mode = one.take_any({"popc", "and", "or"});
  require(!mode.empty() && one.take(mode == "popc" ? "u32" : "pred") && one.operand_count() <= 4);
  Value* const own = one.read(one.operand_count() - 1, predicate);
  Value* const ayes = meet(one, 1, one.operand_count() == 4, true, mode == "and" ? at.CreateNot(own) : own);
  one.write(mode == "popc" ? ayes : mode == "or" ? at.CreateIsNotNull(ayes) : at.CreateIsNull(ayes));
}

void barrier(emitter& one) {
  builder& at = one.at;
  if (one.take("cluster")) throw unsupported{"clusters of blocks"};
  if (one.take("warp")) {
    require(one.take("sync"));
    call(at, "__lanewise_ptx_sync_warp", {one.read(0, u32)});
    return;
  }
  one.take("cta");
  // One that is not aligned may be reached by different instructions, which __syncthreads may not.
  const bool is_aligned = one.take("aligned") || one.name() == "bar";
  if (one.take("red")) {
    reduce_at_barrier(one);
  } else if (one.take("arrive")) {
    meet(one, 0, true, false, at.getFalse());
  } else if (require(one.take("sync")); is_aligned && one.operand_count() == 1 && one.read(0, u32) == at.getInt32(0)) {
    call(at, "__lanewise_syncthreads", {});
  } else {
    meet(one, 0, one.operand_count() == 2, true, at.getFalse());
  }
}

/// Operand 3 holds the last lane of a segment, and from bit 8 the bits that number the segments.
void shuffle(emitter& one) {
  builder& at = one.at;
  const llvm::StringRef mode = one.take_any({"up", "down", "bfly", "idx"});
  require(one.take("sync") && one.take("b32") && !mode.empty());
  Value* const lane = one.read({.is = operand::kind::name, .name = "%laneid"}, u32);
  Value* const selector = at.CreateAnd(one.read(2, u32), 31);
  Value* const bounds = one.read(3, u32);
  Value* const segment_bits = at.CreateAnd(at.CreateLShr(bounds, 8), 31);
  Value* const lane_bits = at.CreateXor(segment_bits, 31);
  Value* const first = at.CreateAnd(lane, segment_bits);
  Value* const limit = at.CreateOr(first, at.CreateAnd(bounds, lane_bits));
  Value* const source = mode == "up"     ? at.CreateSub(lane, selector)
                        : mode == "down" ? at.CreateAdd(lane, selector)
                        : mode == "bfly" ? at.CreateXor(lane, selector)
                                         : at.CreateOr(first, at.CreateAnd(selector, lane_bits));
  Value* const exists = mode == "up" ? at.CreateICmpSGE(source, limit) : at.CreateICmpSLE(source, limit);
  Value* const received =
      call(at, "__lanewise_ptx_shuffle", {one.read(4, u32), one.read(1, u32), at.CreateSelect(exists, source, lane)},
           at.getInt32Ty());
  one.write_pair(received, exists);
}

Value* ballot(builder& at, Value* members, Value* vote) {
  return call(at, "__lanewise_ptx_ballot", {members, at.CreateZExt(vote, at.getInt32Ty())}, at.getInt32Ty());
}

void vote(emitter& one) {
  builder& at = one.at;
  const llvm::StringRef mode = one.take_any({"ballot", "any", "all", "uni"});
  require(one.take("sync") && one.take(mode == "ballot" ? "b32" : "pred") && !mode.empty());
  Value* const own = one.read(1, predicate);
  Value* const members = one.read(2, u32);
  Value* const lanes = ballot(at, members, mode == "all" ? at.CreateNot(own) : own);
  if (mode == "uni") {
    one.write(at.CreateOr(at.CreateIsNull(lanes), at.CreateIsNull(ballot(at, members, at.CreateNot(own)))));
  } else {
    one.write(mode == "ballot" ? lanes : mode == "any" ? at.CreateIsNotNull(lanes) : at.CreateIsNull(lanes));
  }
}

void elect(emitter& one) {
  builder& at = one.at;
  require(one.take("sync"));
  Value* const leader =
      at.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, ballot(at, one.read(1, u32), at.getTrue()), at.getFalse());
  one.write_pair(leader, at.CreateICmpEQ(leader, one.read({.is = operand::kind::name, .name = "%laneid"}, u32)));
}

void match(emitter& one) {
  builder& at = one.at;
  const llvm::StringRef mode = one.take_any({"any", "all"});
  require(one.take("sync") && !mode.empty());
  Value* const value = at.CreateZExt(one.read(1, one.take_integer_type()), at.getInt64Ty());
  Value* const lanes =
      call(at, "__lanewise_ptx_match", {one.read(2, u32), value, at.getInt32(mode == "all" ? 1 : 0)}, at.getInt32Ty());
  one.write_pair(lanes, at.CreateIsNotNull(lanes));
}

void reduce(emitter& one) {
  builder& at = one.at;
  const llvm::StringRef mode = one.take_any({"add", "min", "max", "and", "or", "xor"});
  const data_type type = one.take_integer_type();
  require(one.take("sync") && !mode.empty() && type.bits == 32);
  // To flip the sign bit puts signed numbers in the order of unsigned ones.
  const unsigned flip = type.is_signed() && mode.starts_with("m") ? 1U << 31U : 0;
  Value* const value = at.CreateXor(one.read(1, u32), flip);
  one.write(at.CreateXor(call(at, ("__lanewise_ptx_reduce_" + mode).str(), {one.read(2, u32), value}, at.getInt32Ty()),
                         flip));
}

void active_mask(emitter& one) {
  require(one.take("b32"));
  one.write(call(one.at, "__lanewise_ptx_activemask", {}, one.at.getInt32Ty()));
}

void sleep(emitter& one) {
  one.read(0, one.take_integer_type());
  call(one.at, "__lanewise_ptx_sleep", {});
}

}  // namespace

instruction_table thread_instructions() {
  return {{"activemask", active_mask},
          {"bar", barrier},
          {"barrier", barrier},
          {"elect", elect},
          {"exit", [](emitter& one) { call(one.at, exit_mark, {}); }},
          {"match", match},
          {"nanosleep", sleep},
          {"redux", reduce},
          {"shfl", shuffle},
          {"trap", [](emitter& one) { call(one.at, "__lanewise_trap", {}); }},
          {"vote", vote}};
}

}  // namespace lanewise::frontend::ptx
