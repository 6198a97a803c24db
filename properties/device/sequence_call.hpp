#pragma once

#include <lanewise/core/future_value.hpp>
#include <lanewise/device/config.hpp>
#include <lanewise/properties/expect.hpp>

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "properties/device/family.hpp"
#include "properties/device/tiling.hpp"
#include "properties/support/sequence.hpp"

// Calls that read one array of an algebra's items and write another. A Call type gives:
//   expected<Algebra>(data, size)                the oracle's output, for the `size` items that follow item 0
//   allows_in_place                              whether the output may be the input
//   tiling_for<Config, Algebra>(target)          the library's own, so that sizes can aim at its boundaries
//   call<Config>(arguments, stream, scratch...)  the long form, or with no scratch the short one
namespace lanewise::properties {

template <class Algebra>
struct sequence_arguments {
  using T = item_of<Algebra>;

  const T* input;
  T* output;
  T initial;
  const T* future_initial;
  std::size_t size;
  op_of<Algebra> op;
};

template <class Algebra>
class sequence_call final : public prepared_call {
 public:
  using T = item_of<Algebra>;
  using arguments = sequence_arguments<Algebra>;

  /// What depends on the call and its config, kept apart so that this class is compiled once for each algebra.
  struct behaviour {
    hipError_t (*long_form)(const arguments&, hipStream_t, void*, std::size_t&);
    hipError_t (*short_form)(const arguments&, hipStream_t);
    std::vector<typename Algebra::reference> (*expected)(const sequence<Algebra>&, std::size_t size);
    bool allows_in_place;
  };

  sequence_call(trial& current, std::size_t size, const behaviour& does)
      : does_(does),
        size_(size),
        data_(current),
        initial_(data_.items(0, 1)),
        input_(data_.items(1, size), draw_offset<T>(current, "input_offset")) {
    if (does.allows_in_place && current.flag("in_place")) return;
    separate_output_.emplace(does.allows_in_place ? size : 1, draw_offset<T>(current, "output_offset"));
  }

  hipError_t call(void* scratch, std::size_t& scratch_bytes, hipStream_t stream) const override {
    return does_.long_form(current_arguments(), stream, scratch, scratch_bytes);
  }

  hipError_t call_short_form(hipStream_t stream) const override {
    return does_.short_form(current_arguments(), stream);
  }

  void reset(bool new_inputs) override {
    if (new_inputs) data_.renew();
    input_.write(data_.items(1, size_));
    if (separate_output_) separate_output_->fill_with_poison();
  }

  void check_results() const override {
    data_.check_operands();
    expect_output("output", does_.expected(data_, size_), output());
    if (separate_output_) expect_items("input", data_.items(1, size_), input_.read());
  }

  std::vector<std::byte> output_bytes() const override { return output().read_bytes(); }

 private:
  const device_array<T>& output() const { return separate_output_ ? *separate_output_ : input_; }

  arguments current_arguments() const {
    return {input_.data(), output().data(), data_.at(0), initial_.data(), size_, data_.op()};
  }

  behaviour does_;
  std::size_t size_;
  sequence<Algebra> data_;
  device_array<T> initial_;
  device_array<T> input_;
  std::optional<device_array<T>> separate_output_;
};

template <class Call, class Algebra, class Config = default_config>
call_variant variant_of(std::string name) {
  using arguments = sequence_arguments<Algebra>;
  const auto prepare = [](trial& current, std::size_t size) -> std::unique_ptr<prepared_call> {
    const typename sequence_call<Algebra>::behaviour does{
        [](const arguments& given, hipStream_t stream, void* scratch, std::size_t& bytes) {
          return Call::template call<Config>(given, stream, scratch, bytes);
        },
        [](const arguments& given, hipStream_t stream) { return Call::template call<Config>(given, stream); },
        Call::template expected<Algebra>, Call::allows_in_place};
    return std::make_unique<sequence_call<Algebra>>(current, size, does);
  };
  return {std::move(name), Call::template tiling_for<Config, Algebra>, prepare};
}

enum class initial_value : std::uint8_t { none, given, future };

template <initial_value Initial, class Arguments>
auto initial_of(const Arguments& given) {
  if constexpr (Initial == initial_value::future) {
    return future_value(given.future_initial);
  } else {
    return given.initial;
  }
}

}  // namespace lanewise::properties
