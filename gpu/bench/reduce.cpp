#include <lanewise/device/reduce.hpp>

#include "contest.hpp"
#include "inputs.hpp"
#include "peer.hpp"

namespace lanewise::bench {
namespace {

template <class T>
void sum(benchmark::State& state, std::size_t size) {
  const device_array<T> input = generated<T>(size);
  const device_array<T> output(1);
  const auto ours = [&](void* scratch, std::size_t& bytes) {
    return lanewise::reduce(scratch, bytes, input.data(), output.data(), size);
  };
  const auto theirs = [&](void* scratch, std::size_t& bytes) {
    return peer::sum(scratch, bytes, input.data(), output.data(), size);
  };
  run(state, {ours, theirs, {input.all()}, {output.all()}});
}

}  // namespace

std::string peer_name() { return peer::name(); }

void add_reductions() {
  add("reduce/u8", sum<std::uint8_t>);
  add("reduce/u32", sum<std::uint32_t>);
  add("reduce/u64", sum<std::uint64_t>);
  add("reduce/f32", sum<float>);
}

}  // namespace lanewise::bench
