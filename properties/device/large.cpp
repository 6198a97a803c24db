// Sizes around the limits of 32-bit arithmetic. Inputs are made on the device and outputs are checked there, by the
// definition of a scan: each result is the one before it, combined with one more item.

#include <lanewise/lanewise.hpp>

#include <algorithm>
#include <functional>

#include "properties/framework/property.hpp"
#include "properties/support/expect.hpp"
#include "properties/support/launch.hpp"
#include "properties/support/scratch.hpp"
#include "properties/support/sequence.hpp"

namespace lanewise::properties {
namespace {

/// Item `index` of an input of `size` items, which complains if there is no such item.
template <class T>
struct bounded_item {
  std::uint64_t seed;
  std::size_t size;
  unsigned* past_end;

  LANEWISE_HOST_DEVICE T operator()(std::uint64_t index) const {
    if (index >= size) *past_end = 1;
    return composition<T>::make(seed, index);
  }
};

constexpr unsigned checking_threads = 256;
constexpr std::size_t none_wrong = ~std::size_t{0};

/// Each thread reports the first of its results that does not follow from the one before.
template <class T, class Op>
struct check_steps {
  const T* results;
  bounded_item<T> input;
  Op op;
  std::size_t lag;  ///< 1 for an exclusive scan, whose step i adds item i - 1.
  std::size_t stride;
  std::size_t* first_wrong;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    const std::size_t thread = std::size_t{detail::backend::block_x()} * checking_threads + block.rank();
    std::size_t index = thread + 1;
    while (index < input.size && results[index] == op(results[index - 1], input(index - lag))) index += stride;
    first_wrong[thread] = index < input.size ? index : none_wrong;
  }
};

template <class T>
T read_one(const T* address) {
  T value{};
  expect_success(hipMemcpy(&value, address, sizeof value, hipMemcpyDeviceToHost), "reading a result");
  return value;
}

template <class T, class Op>
void expect_steps(trial& current, const T* results, bounded_item<T> input, Op op, std::size_t lag) {
  const unsigned blocks = current.simulated() ? 2 : 1024;
  const std::size_t threads = std::size_t{blocks} * checking_threads;
  const device_array<std::size_t> first_wrong(threads);
  launch<shape<checking_threads>>(current.wave_size(), blocks,
                                  check_steps<T, Op>{results, input, op, lag, threads, first_wrong.data()});
  const std::size_t index = std::ranges::min(first_wrong.read());
  if (index == none_wrong) return;
  fail_at("output", index, text_of(op(read_one(results + index - 1), input(index - lag))),
          text_of(read_one(results + index)));
}

/// The one size here that the simulator runs too, which keeps this file's own checks honest.
constexpr std::size_t rehearsal = 20'001;

void require_room(const trial& current, std::size_t size, std::size_t item_bytes) {
  if (current.simulated() && size > rehearsal) throw skipped("this size needs a GPU: run lanewise-verify-gpu");
  std::size_t free = 0;
  std::size_t total = 0;
  expect_success(hipMemGetInfo(&free, &total), "asking for free memory");
  const std::size_t needed = size * item_bytes + size * item_bytes / 16;
  if (needed > free) throw skipped("this size needs " + std::to_string(needed >> 20U) + " MiB of free device memory");
}

/// transform fills an array, reduce sums it, and exclusive_scan then runs in place.
void in_memory(trial& current, std::size_t size) {
  using T = std::uint32_t;
  require_room(current, size, sizeof(T));
  const device_flag past_end;
  const bounded_item<T> input{current.seed("data"), size, past_end.data()};
  const device_array<T> array(size);
  const device_array<T> total(1);
  constexpr T initial = 7;

  expect_success(lanewise::transform(make_counting_iterator(std::uint64_t{0}), array.data(), size, input),
                 "calling transform");
  expect_success(hipStreamSynchronize(nullptr), "running transform");
  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::reduce(scratch, bytes, array.data(), total.data(), initial, size, plus<T>{}, stream);
  });
  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::exclusive_scan(scratch, bytes, array.data(), array.data(), initial, size, plus<T>{}, stream);
  });

  require(!past_end.is_set(), "transform read past the end of its input");
  array.check_guards();
  expect_item("output", 0, initial, read_one(array.data()));
  expect_steps(current, array.data(), input, std::plus<T>(), 1);
  expect_item("total", 0, read_one(array.data() + size - 1) + input(size - 1), total.read().front());
}

/// Both calls read through an iterator that sees every index, with an operator that does not commute.
void through_iterator(trial& current, std::size_t size) {
  using T = std::uint8_t;
  require_room(current, size, sizeof(T));
  const device_flag past_end;
  const bounded_item<T> input{current.seed("data"), size, past_end.data()};
  const auto items = make_transform_iterator(make_counting_iterator(std::uint64_t{0}), input);
  const device_array<T> output(size);
  const device_array<T> total(1);

  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::inclusive_scan(scratch, bytes, items, output.data(), size, compose<T>{}, stream);
  });
  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::reduce(scratch, bytes, items, total.data(), size, compose<T>{}, stream);
  });

  require(!past_end.is_set(), "a call read past the end of its input");
  output.check_guards();
  expect_item("output", 0, input(0), read_one(output.data()));
  expect_steps(current, output.data(), input, compose<T>{}, 0);
  expect_item("total", 0, read_one(output.data() + size - 1), total.read().front());
}

constexpr std::size_t two_to_the(unsigned power) { return std::size_t{1} << power; }

property at_size(const char* name, void (*check)(trial&, std::size_t), std::size_t size) {
  return {name, [=](trial& current) { check(current, size); }, extent::once_per_target};
}

const suite registered{
    at_size("large/in_memory/rehearsal", in_memory, rehearsal),
    at_size("large/in_memory/2p30_plus_1", in_memory, two_to_the(30) + 1),
    at_size("large/in_memory/2p31_minus_1", in_memory, two_to_the(31) - 1),
    at_size("large/in_memory/2p32_plus_1", in_memory, two_to_the(32) + 1),
    at_size("large/through_iterator/rehearsal", through_iterator, rehearsal),
    at_size("large/through_iterator/2p30_plus_1", through_iterator, two_to_the(30) + 1),
    at_size("large/through_iterator/2p31_minus_1", through_iterator, two_to_the(31) - 1),
    at_size("large/through_iterator/2p32_plus_1", through_iterator, two_to_the(32) + 1),
};

}  // namespace
}  // namespace lanewise::properties
