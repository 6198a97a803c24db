#pragma once

#include <lanewise/core/future_value.hpp>
#include <lanewise/device/config.hpp>
#include <lanewise/properties/expect.hpp>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "properties/device/family.hpp"
#include "properties/device/tiling.hpp"
#include "properties/support/sequence.hpp"

// Calls that read one array of an algebra's items and write another. A Call type gives:
//   expected<Algebra>(data, size)                the oracle's output, for the `size` items that follow item 0
//   allows_in_place                              whether the output may be the input
//   initial                                      how it takes an initial value
//   job<Algebra>                                 the library's job, for its tiling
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

enum class initial_value : std::uint8_t { none, given, future };

template <class Algebra>
class sequence_call final : public prepared_call {
 public:
  using T = item_of<Algebra>;

  /// What depends on the call and its config, kept apart so that this class is compiled once for each algebra.
  struct behaviour {
    hipError_t (*call)(const sequence_arguments<Algebra>&, const call_form&);
    std::vector<typename Algebra::reference> (*expected)(const sequence<Algebra>&, std::size_t size);
    bool allows_in_place;
    initial_value initial;
  };

  sequence_call(trial& current, std::size_t size, const behaviour& does)
      : prepared_call(size),
        does_(does),
        data_(current),
        input_("input", role::input, size, draw_offset<T>(current, "input_offset")),
        in_place_(does.allows_in_place && current.flag("in_place")),
        output_("output", role::output, does.allows_in_place ? size : 1,
                in_place_ ? 0 : draw_offset<T>(current, "output_offset")) {
    if (in_place_) output_.lie_on(input_);
    add(input_);
    add(output_);
    if (does.initial == initial_value::future) add(initial_);
    reset(false);
  }

  hipError_t call(const call_form& form) const override {
    return does_.call({input_.data(), output_.data(), data_.at(0), initial_.data(), form.size, data_.op()}, form);
  }

 private:
  void generate(bool new_inputs) override {
    if (new_inputs) data_.renew();
    initial_.hold(data_.items(0, 1));
    input_.hold(data_.items(1, size()));
    output_.expect(does_.expected(data_, size()));
  }

  void check_operands() const override { data_.check_operands(); }

  behaviour does_;
  sequence<Algebra> data_;
  column_of<T> initial_{"initial value", role::input, 1};
  column_of<T> input_;
  bool in_place_;
  column_of<T> output_;
};

template <class Call, class Algebra, class Config = default_config>
call_variant variant_of(std::string name) {
  const auto prepare = [](trial& current, std::size_t size) -> std::unique_ptr<prepared_call> {
    const typename sequence_call<Algebra>::behaviour does{
        [](const sequence_arguments<Algebra>& given, const call_form& form) {
          return form([&](auto&... scratch) { return Call::template call<Config>(given, form.stream, scratch...); });
        },
        Call::template expected<Algebra>, Call::allows_in_place, Call::initial};
    return std::make_unique<sequence_call<Algebra>>(current, size, does);
  };
  return {std::move(name), tiling_of<typename Call::template job<Algebra>, Config>, prepare};
}

template <initial_value Initial, class Arguments>
auto initial_of(const Arguments& given) {
  if constexpr (Initial == initial_value::future) {
    return future_value(given.future_initial);
  } else {
    return given.initial;
  }
}

}  // namespace lanewise::properties
