#include <lanewise/device/select.hpp>

#include "peer.hpp"
#include "rates.hpp"

namespace lanewise::bench {
namespace {

template <class T>
void select(benchmark::State& state, std::size_t size, unsigned shares) {
  const device_array<T> input = generated<T>(size);
  const device_array<T> output(size);
  const device_array<std::size_t> count(1);
  const auto ours = [&](void* scratch, std::size_t& bytes) {
    return lanewise::select(scratch, bytes, input.data(), output.data(), count.data(), size, in_share<T>{shares});
  };
  const auto theirs = [&](void* scratch, std::size_t& bytes) {
    return peer::select(scratch, bytes, input.data(), output.data(), count.data(), size, in_share<T>{shares});
  };
  run_once(theirs);
  run(state, {ours, theirs, {input.all()}, {output.front(count.at(0)), count.all()}});
}

template <class T>
void unique(benchmark::State& state, std::size_t size, unsigned shares) {
  const device_array<T> keys = generated<T>(size, run_key<T>{shares});
  const device_array<T> output(size);
  const device_array<std::size_t> count(1);
  const auto ours = [&](void* scratch, std::size_t& bytes) {
    return lanewise::unique(scratch, bytes, keys.data(), output.data(), count.data(), size);
  };
  const auto theirs = [&](void* scratch, std::size_t& bytes) {
    return peer::unique(scratch, bytes, keys.data(), output.data(), count.data(), size);
  };
  run_once(theirs);
  run(state, {ours, theirs, {keys.all()}, {output.front(count.at(0)), count.all()}});
}

template <class T>
void unique_by_key(benchmark::State& state, std::size_t size, unsigned shares) {
  const device_array<T> keys = generated<T>(size, run_key<T>{shares});
  const device_array<T> values = generated<T>(size);
  const device_array<T> kept_keys(size);
  const device_array<T> kept_values(size);
  const device_array<std::size_t> count(1);
  const auto ours = [&](void* scratch, std::size_t& bytes) {
    return lanewise::unique_by_key(scratch, bytes, keys.data(), values.data(), kept_keys.data(), kept_values.data(),
                                   count.data(), size);
  };
  const auto theirs = [&](void* scratch, std::size_t& bytes) {
    return peer::unique_by_key(scratch, bytes, keys.data(), values.data(), kept_keys.data(), kept_values.data(),
                               count.data(), size);
  };
  run_once(theirs);
  run(state, {ours,
              theirs,
              {keys.all(), values.all()},
              {kept_keys.front(count.at(0)), kept_values.front(count.at(0)), count.all()}});
}

}  // namespace

void add_selections() {
  add_rates("select/u8", select<std::uint8_t>);
  add_rates("select/u32", select<std::uint32_t>);
  add_rates("select/u64", select<std::uint64_t>);
  add_rates("unique/u8", unique<std::uint8_t>);
  add_rates("unique/u32", unique<std::uint32_t>);
  add_rates("unique/u64", unique<std::uint64_t>);
  add_rates("unique_by_key/u32", unique_by_key<std::uint32_t>);
}

}  // namespace lanewise::bench
