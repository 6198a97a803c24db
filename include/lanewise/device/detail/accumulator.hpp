#pragma once

// The type in which a device-level scan or reduction keeps its results.

#include <lanewise/backend.hpp>
#include <lanewise/core/future_value.hpp>
#include <lanewise/core/iterators/generated.hpp>
#include <lanewise/core/operators.hpp>
#include <lanewise/device/detail/exact_sum.hpp>
#include <lanewise/lane/prefix.hpp>

#include <algorithm>

namespace lanewise::detail {

/// The output's value type, if it has one that can hold a sum; otherwise Fallback.
template <class Out, class Fallback>
using output_or_t =
    std::conditional_t<std::is_void_v<value_t<Out>> || std::same_as<value_t<Out>, discarded>, Fallback, value_t<Out>>;

/// The common type, or where there is none, as for half and float, the last.
template <class In, class Out, class Last>
struct sum_type : std::type_identity<Last> {};

template <class In, class Out, class Last>
  requires requires { typename std::common_type_t<In, Out, Last>; }
struct sum_type<In, Out, Last> : std::common_type<In, Out, Last> {};

template <class In, class Out, class Initial>
struct default_accumulator : sum_type<In, Out, std::conditional_t<std::is_void_v<Initial>, Out, Initial>> {};

template <exact_addend In, floating Out>
struct default_accumulator<In, Out, void> : std::type_identity<exact_sum<Out, sizeof(In)>> {};

template <exact_addend In, floating Out, exact_addend Initial>
struct default_accumulator<In, Out, Initial>
    : std::type_identity<exact_sum<Out, std::max(sizeof(In), sizeof(Initial))>> {};

/// With no operator given, the sum is taken in the common type of input, output and initial value. Integers are summed
/// exactly, though, and rounded only as they go into a floating output.
template <class In, class Out, class Initial = void>
using default_sum =
    plus<typename default_accumulator<value_t<In>, output_or_t<Out, value_t<In>>, initial_t<Initial>>::type>;

template <class Op, class Earlier, class Later>
  requires call_converts_to<void, Op, Earlier, Later>
struct operator_result {
  static_assert(backend::host_knows_result<Op>,
                "the host cannot see this __device__ lambda's result type: give it a trailing return type, make it "
                "__host__ __device__, or name AccType");
  using type = std::remove_cvref_t<call_result_t<Op, Earlier, Later>>;
};

template <class Op, class In, class Initial = value_t<In>>
using accumulator_t = typename operator_result<Op, initial_t<Initial>, value_t<In>>::type;

/// In's items, and the initial value, can be combined as Accumulators and written to Out.
template <class Accumulator, class In, class Out, class Op, class Initial = value_t<In>>
concept accumulates =
    converts_to<value_t<In>, Accumulator> && converts_to<initial_t<Initial>, Accumulator> &&
    item_output<Out, Accumulator> && (!backend::host_knows_result<Op> || associative_operator<Op, Accumulator>);

/// With these, an associative operator gives the same bits however the tiles are grouped. Any other type may hold
/// floats.
template <class T>
concept never_rounds = std::is_integral_v<T> || std::is_enum_v<T> || std::is_pointer_v<T> || is_exact_sum<T>;

enum class tile_order : bool { fixed_if_it_may_round, fixed };

template <item To>
struct convert {
  template <class From>
  LANEWISE_DEVICE To operator()(const From& value) const {
    return static_cast<To>(value);
  }
};

/// Reads an initial value only when it is converted, so that one tile alone reads a future_value.
template <item Accumulator, class Initial>
struct lazy_initial {
  Initial initial;

  LANEWISE_DEVICE explicit operator Accumulator() const {
    const initial_t<Initial> value = initial;
    return static_cast<Accumulator>(value);
  }
};

/// What a scan or reduction starts from, given an initial value or no_prefix.
template <item Accumulator, class Initial>
LANEWISE_DEVICE auto start_from(const Initial& initial) {
  if constexpr (std::same_as<Initial, no_prefix>) {
    return initial;
  } else {
    return lazy_initial<Accumulator, Initial>{initial};
  }
}

/// Calls `run.template operator()<Accumulator>(op)`, or the same with a wider exact sum if `size` items need one.
template <class Accumulator, class Op, class Run>
hipError_t with_accumulator(std::size_t size, const Op& op, Run run) {
  if constexpr (may_overflow<Accumulator>) {
    using wider = typename Accumulator::wider;
    if (size > Accumulator::capacity) return run.template operator()<wider>(plus<wider>{});
  }
  return run.template operator()<Accumulator>(op);
}

}  // namespace lanewise::detail
