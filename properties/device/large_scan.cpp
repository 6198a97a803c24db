#include <lanewise/lanewise.hpp>

#include <functional>

#include "properties/device/large.hpp"
#include "properties/support/scratch.hpp"

namespace lanewise::properties {
namespace {

/// The definition of a scan: each result is the one before it, combined with one more item.
template <class T, class Op>
struct next_result {
  const T* results;
  T first;
  bounded_item<T> input;
  Op op;
  std::size_t lag;  ///< 1 for an exclusive scan, whose result i takes in item i - 1.

  LANEWISE_DEVICE T operator()(std::size_t index) const {
    return index == 0 ? first : op(results[index - 1], input(index - lag));
  }
};

template <class T>
T read_one(const T* address) {
  T value{};
  expect_success(hipMemcpy(&value, address, sizeof value, hipMemcpyDeviceToHost), "reading a result");
  return value;
}

/// transform fills an array, reduce sums it, and exclusive_scan then runs in place.
void in_memory(trial& current, std::size_t size) {
  using T = std::uint32_t;
  const device_flag past_end;
  const bounded_item<T> input{current.seed("data"), size, past_end.data()};
  const device_array<T> array(size);
  const device_array<T> total(1);
  const T initial = 7;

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
  expect_on_device(current, array.data(), size, next_result<T, std::plus<>>{array.data(), initial, input, {}, 1});
  expect_item("total", 0, read_one(array.data() + size - 1) + input(size - 1), total.read().front());
}

/// Both calls read through an iterator that sees every index, with an operator that does not commute.
void through_iterator(trial& current, std::size_t size) {
  using T = std::uint8_t;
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
  expect_on_device(current, output.data(), size, next_result<T, compose<T>>{output.data(), input(0), input, {}, 0});
  expect_item("total", 0, read_one(output.data() + size - 1), total.read().front());
}

const suite registered{
    at_size("large/scan_in_place/rehearsal", in_memory, rehearsal, 4),
    at_size("large/scan_in_place/2p30_plus_1", in_memory, two_to_the(30) + 1, 4),
    at_size("large/scan_in_place/2p31_minus_1", in_memory, two_to_the(31) - 1, 4),
    at_size("large/scan_in_place/2p32_plus_1", in_memory, two_to_the(32) + 1, 4),
    at_size("large/scan_of_iterator/rehearsal", through_iterator, rehearsal, 1),
    at_size("large/scan_of_iterator/2p30_plus_1", through_iterator, two_to_the(30) + 1, 1),
    at_size("large/scan_of_iterator/2p31_minus_1", through_iterator, two_to_the(31) - 1, 1),
    at_size("large/scan_of_iterator/2p32_plus_1", through_iterator, two_to_the(32) + 1, 1),
};

}  // namespace
}  // namespace lanewise::properties
