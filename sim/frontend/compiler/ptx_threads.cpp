// PTX's barriers, votes and shuffles, which call the models in ptx_models.hpp.

#include "ptx_emitter.hpp"

namespace lanewise::frontend::ptx {
namespace {

using llvm::Value;

void barrier(emitter& one) {
  if (!one.take("sync")) throw unsupported{"named barriers"};
  if (one.take("warp")) {
    call(one.at, "__lanewise_ptx_sync_warp", {one.read(0, u32)});
    return;
  }
  // One that is not aligned may be reached by different instructions, which __syncthreads may not.
  one.take("cta");
  require(one.name() == "bar" || one.take("aligned"));
  if (one.operand_count() != 1 || one.read(0, u32) != one.at.getInt32(0)) throw unsupported{"named barriers"};
  call(one.at, "__lanewise_syncthreads", {});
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
  const operand& results = one.operand_at(0);
  const bool is_pair = results.is == operand::kind::pair;
  one.write(is_pair ? results.parts.front() : results, received);
  if (is_pair) one.write(results.parts.back(), exists);
}

void vote(emitter& one) {
  builder& at = one.at;
  const llvm::StringRef mode = one.take_any({"ballot", "any", "all"});
  require(one.take("sync") && one.take(mode == "ballot" ? "b32" : "pred") && !mode.empty());
  Value* const own = one.read(1, predicate);
  Value* const counted = at.CreateZExt(mode == "all" ? at.CreateNot(own) : own, at.getInt32Ty());
  Value* const lanes = call(at, "__lanewise_ptx_ballot", {one.read(2, u32), counted}, at.getInt32Ty());
  one.write(mode == "ballot" ? lanes : mode == "any" ? at.CreateIsNotNull(lanes) : at.CreateIsNull(lanes));
}

void active_mask(emitter& one) {
  require(one.take("b32"));
  one.write(call(one.at, "__lanewise_ptx_activemask", {}, one.at.getInt32Ty()));
}

void sleep(emitter& one) {
  one.read(0, one.take_integer_type());
  call(one.at, "__lanewise_ptx_sleep", {});
}

/// A kernel starts only once the one before it has ended.
void dependent_launch(emitter& one) { require(!one.take_any({"wait", "launch_dependents"}).empty()); }

}  // namespace

instruction_table thread_instructions() {
  return {{"activemask", active_mask},
          {"bar", barrier},
          {"barrier", barrier},
          {"griddepcontrol", dependent_launch},
          {"nanosleep", sleep},
          {"shfl", shuffle},
          {"trap", [](emitter& one) { call(one.at, "__lanewise_trap", {}); }},
          {"vote", vote}};
}

}  // namespace lanewise::frontend::ptx
