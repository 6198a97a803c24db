#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>

namespace oracle {

/// A sum of floats, with what it takes to bound the error of adding them in any order.
template <std::floating_point Float>
class float_sum {
 public:
  explicit float_sum(Float term) : value_(term), magnitude_(std::abs(term)), whole_(term == std::trunc(term)) {}

  friend float_sum operator+(float_sum left, const float_sum& right) {
    left.value_ += right.value_;
    left.magnitude_ += right.magnitude_;
    left.terms_ += right.terms_;
    left.whole_ = left.whole_ && right.whole_;
    return left;
  }

  long double value() const { return value_; }

  /// (terms - 1) * u * sum of |term|, where u covers the rounding of both sums. Whole numbers add exactly while every
  /// partial sum fits the significand.
  long double error_bound() const {
    constexpr long double unit = std::numeric_limits<Float>::epsilon() / 2;
    constexpr long double own_unit = std::numeric_limits<long double>::epsilon() / 2;
    if (whole_ && magnitude_ * unit <= 1) return 0;
    return static_cast<long double>(terms_ - 1) * (unit + own_unit) * magnitude_;
  }

  bool admits(Float computed) const { return std::abs(computed - value_) <= error_bound(); }

 private:
  long double value_;
  long double magnitude_;
  std::size_t terms_ = 1;
  bool whole_;
};

}  // namespace oracle
