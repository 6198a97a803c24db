#include <lanewise/device/partition.hpp>

#include "peer.hpp"
#include "rates.hpp"

namespace lanewise::bench {
namespace {

template <class T>
void partition(benchmark::State& state, std::size_t size, unsigned shares) {
  const device_array<T> input = generated<T>(size);
  const device_array<T> output(size);
  const device_array<std::size_t> count(1);
  const auto ours = [&](void* scratch, std::size_t& bytes) {
    return lanewise::partition(scratch, bytes, input.data(), output.data(), count.data(), size, in_share<T>{shares});
  };
  const auto theirs = [&](void* scratch, std::size_t& bytes) {
    return peer::partition(scratch, bytes, input.data(), output.data(), count.data(), size, in_share<T>{shares});
  };
  run(state, {ours, theirs, {input.all()}, {output.all(), count.all()}});
}

template <class T>
void partition_three_way(benchmark::State& state, std::size_t size, unsigned shares) {
  const device_array<T> input = generated<T>(size);
  const device_array<T> first(size);
  const device_array<T> second(size);
  const device_array<T> rest(size);
  const device_array<std::size_t> counts(2);
  // At half, each output gets a third.
  const in_share<T> first_if{shares * 2 / 3};
  const in_share<T> second_if{shares * 4 / 3};
  const auto ours = [&](void* scratch, std::size_t& bytes) {
    return lanewise::partition_three_way(scratch, bytes, input.data(), first.data(), second.data(), rest.data(),
                                         counts.data(), size, first_if, second_if);
  };
  const auto theirs = [&](void* scratch, std::size_t& bytes) {
    return peer::partition_three_way(scratch, bytes, input.data(), first.data(), second.data(), rest.data(),
                                     counts.data(), size, first_if, second_if);
  };
  run_once(theirs);
  run(state, {ours,
              theirs,
              {input.all()},
              {first.front(counts.at(0)), second.front(counts.at(1)), rest.front(size - counts.at(0) - counts.at(1)),
               counts.all()}});
}

}  // namespace

void add_partitions() {
  add_rates("partition/u8", partition<std::uint8_t>);
  add_rates("partition/u32", partition<std::uint32_t>);
  add_rates("partition/u64", partition<std::uint64_t>);
  add_rates("partition_three_way/u8", partition_three_way<std::uint8_t>);
  add_rates("partition_three_way/u32", partition_three_way<std::uint32_t>);
  add_rates("partition_three_way/u64", partition_three_way<std::uint64_t>);
}

}  // namespace lanewise::bench
