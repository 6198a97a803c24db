#include <lanewise/lanewise.hpp>

#include "properties/device/large.hpp"
#include "properties/support/scratch.hpp"

namespace lanewise::properties {
namespace {

using T = std::uint8_t;

/// The last item of each `period` is dropped, so that where an item lands follows from its index.
constexpr std::size_t period = 1021;

constexpr std::size_t kept_of(std::size_t size) { return size - size / period; }

/// Keeps more than 2^32 items.
constexpr std::size_t largest = two_to_the(32) + two_to_the(23);
static_assert(kept_of(largest) > two_to_the(32));

struct is_kept {
  std::size_t size;
  unsigned* past_end;

  LANEWISE_HOST_DEVICE bool operator()(std::uint64_t index) const {
    if (index >= size) *past_end = 1;
    return index % period != period - 1;
  }
};

/// The kept items, and after them the dropped ones from last to first.
struct partitioned {
  bounded_item<T> input;

  LANEWISE_DEVICE T operator()(std::size_t index) const {
    return input(index < kept_of(input.size) ? index + index / (period - 1) : (input.size - index) * period - 1);
  }
};

/// A key that repeats only at the dropped items.
struct run_number {
  LANEWISE_HOST_DEVICE T operator()(std::uint64_t index) const { return static_cast<T>(kept_of(index + 1)); }
};

class large_split {
 public:
  large_split(trial& current, std::size_t size, std::size_t output_size)
      : input_{current.seed("data"), size, past_end_.data()}, output_(output_size) {}

  auto items() const { return make_transform_iterator(indices(), input_); }
  auto flags() const { return make_transform_iterator(indices(), is_kept{input_.size, past_end_.data()}); }
  static auto keys() { return make_transform_iterator(indices(), run_number{}); }
  T* output() const { return output_.data(); }
  std::size_t* count() const { return count_.data(); }

  void copy_items_to_output() const {
    expect_success(lanewise::transform(indices(), output(), input_.size, input_), "calling transform");
    expect_success(hipStreamSynchronize(nullptr), "running transform");
  }

  void check(const trial& current, std::size_t written) const {
    require(!past_end_.is_set(), "the call read past the end of its input");
    output_.check_guards();
    expect_item("count", 0, kept_of(input_.size), count_.read().front());
    expect_on_device(current, output(), written, partitioned{input_});
  }

 private:
  static counting_iterator<std::uint64_t> indices() { return counting_iterator<std::uint64_t>(0); }

  device_flag past_end_;
  bounded_item<T> input_;
  device_array<T> output_;
  device_array<std::size_t> count_{1};
};

void selects_in_place(trial& current, std::size_t size) {
  const large_split data(current, size, size);
  data.copy_items_to_output();
  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::select(scratch, bytes, data.output(), data.flags(), data.output(), data.count(), size, stream);
  });
  data.check(current, kept_of(size));
}

void partitions(trial& current, std::size_t size) {
  const large_split data(current, size, size);
  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::partition(scratch, bytes, data.items(), data.flags(), data.output(), data.count(), size, stream);
  });
  data.check(current, size);
}

void keeps_first_values(trial& current, std::size_t size) {
  const large_split data(current, size, kept_of(size));
  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::unique_by_key(scratch, bytes, large_split::keys(), data.items(), make_discard_iterator(),
                                   data.output(), data.count(), size, {}, stream);
  });
  data.check(current, kept_of(size));
}

const suite registered{
    at_size("large/select_in_place/rehearsal", selects_in_place, rehearsal, 1),
    at_size("large/select_in_place/2p30_plus_1", selects_in_place, two_to_the(30) + 1, 1),
    at_size("large/select_in_place/2p31_minus_1", selects_in_place, two_to_the(31) - 1, 1),
    at_size("large/select_in_place/2p32_plus_1", selects_in_place, two_to_the(32) + 1, 1),
    at_size("large/select_in_place/keeps_over_2p32", selects_in_place, largest, 1),
    at_size("large/partition/rehearsal", partitions, rehearsal, 1),
    at_size("large/partition/keeps_over_2p32", partitions, largest, 1),
    at_size("large/unique_by_key/rehearsal", keeps_first_values, rehearsal, 1),
    at_size("large/unique_by_key/keeps_over_2p32", keeps_first_values, largest, 1),
};

}  // namespace
}  // namespace lanewise::properties
