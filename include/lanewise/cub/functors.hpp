#pragma once

#include <lanewise/core/operators.hpp>
#include <lanewise/cub/types.hpp>

namespace lanewise::detail {

/// As `arg_min` and `arg_max`, for CUB's pairs.
template <class Better>
struct choose_pair {
  template <class Key, class Value>
  LANEWISE_HOST_DEVICE constexpr cub::KeyValuePair<Key, Value> operator()(
      const cub::KeyValuePair<Key, Value>& a, const cub::KeyValuePair<Key, Value>& b) const {
    // All three are compared first, since a short circuit becomes branches on which a warp's lanes part.
    const unsigned better = Better{}(b.value, a.value) ? 1 : 0;
    const unsigned equal = a.value == b.value ? 1 : 0;
    const unsigned earlier = b.key < a.key ? 1 : 0;
    return detail::either((better | (equal & earlier)) != 0, a, b);
  }
};

}  // namespace lanewise::detail

namespace lanewise::cub {

using Sum = plus<>;
using Difference = minus<>;
using Min = minimum<>;
using Max = maximum<>;
using Equality = equal_to<>;
using Inequality = not_equal_to<>;
using ArgMin = detail::choose_pair<less<>>;
using ArgMax = detail::choose_pair<greater<>>;

struct Division {
  template <class A, class B>
  LANEWISE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a / b) {
    return a / b;
  }
};

template <detail::object To>
struct CastOp {
  template <detail::converts_to<To> From>
  LANEWISE_HOST_DEVICE constexpr To operator()(const From& value) const {
    return static_cast<To>(value);
  }
};

template <std::copy_constructible Equal>
struct InequalityWrapper {
  Equal op;

  LANEWISE_HOST_DEVICE explicit InequalityWrapper(Equal equal) : op(equal) {}

  template <class A, class B>
  LANEWISE_HOST_DEVICE bool operator()(const A& a, const B& b) {
    return !op(a, b);
  }
};

/// Swaps an operator's operands.
template <std::copy_constructible Op>
class SwizzleScanOp {
 public:
  LANEWISE_HOST_DEVICE explicit SwizzleScanOp(Op op) : op_(op) {}

  template <class T>
  LANEWISE_HOST_DEVICE T operator()(const T& a, const T& b) {
    return static_cast<T>(op_(b, a));
  }

 private:
  Op op_;
};

/// For pairs whose key counts segment heads: the value starts anew at each head.
template <std::copy_constructible Op>
struct ReduceBySegmentOp {
  Op op{};

  ReduceBySegmentOp() = default;
  LANEWISE_HOST_DEVICE explicit ReduceBySegmentOp(Op combine) : op(combine) {}

  template <class Key, class Value>
  LANEWISE_HOST_DEVICE KeyValuePair<Key, Value> operator()(const KeyValuePair<Key, Value>& a,
                                                           const KeyValuePair<Key, Value>& b) {
    return {static_cast<Key>(a.key + b.key), b.key != 0 ? b.value : static_cast<Value>(op(a.value, b.value))};
  }
};

/// The value starts anew where the key changes.
template <std::copy_constructible Op>
struct ReduceByKeyOp {
  Op op{};

  ReduceByKeyOp() = default;
  LANEWISE_HOST_DEVICE explicit ReduceByKeyOp(Op combine) : op(combine) {}

  template <class Key, class Value>
  LANEWISE_HOST_DEVICE KeyValuePair<Key, Value> operator()(const KeyValuePair<Key, Value>& a,
                                                           const KeyValuePair<Key, Value>& b) {
    return {b.key, a.key == b.key ? static_cast<Value>(op(a.value, b.value)) : b.value};
  }
};

}  // namespace lanewise::cub
