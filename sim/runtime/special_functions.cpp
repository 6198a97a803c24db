// A kernel cannot catch an exception, so arguments outside a function's domain get HIP's answers here.

#include <lanewise/sim/hip/math.hpp>

#include <boost/math/special_functions/cos_pi.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/sin_pi.hpp>

#include <cmath>
#include <limits>
#include <numbers>

namespace lanewise::sim::detail {
namespace {

namespace policies = boost::math::policies;
constexpr policies::policy<policies::overflow_error<policies::ignore_error>, policies::promote_double<false>> quietly;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

}  // namespace

double sin_pi(double value) {
  return std::isfinite(value) ? boost::math::sin_pi(std::fmod(value, 2), quietly) : not_a_number;
}
double cos_pi(double value) {
  return std::isfinite(value) ? boost::math::cos_pi(std::fmod(value, 2), quietly) : not_a_number;
}
double inverse_erf(double value) { return std::abs(value) <= 1 ? boost::math::erf_inv(value, quietly) : not_a_number; }
double inverse_erfc(double value) {
  return value >= 0 && value <= 2 ? boost::math::erfc_inv(value, quietly) : not_a_number;
}

double scaled_erfc(double value) {
  const long double x = value;
  // Past this, the factors leave the range of a long double, and the asymptotic series is exact enough.
  if (x < 100) return static_cast<double>(std::exp(x * x) * std::erfc(x));
  const long double t = 1 / (2 * x * x);
  return static_cast<double>((1 - t * (1 - 3 * t * (1 - 5 * t))) * std::numbers::inv_sqrtpi_v<long double> / x);
}

double bessel_i(int order, double value) {
  constexpr double overflows_from = 714;
  const double size = std::abs(value) >= overflows_from ? HUGE_VAL : std::cyl_bessel_i(order, std::abs(value));
  return order == 0 ? size : std::copysign(size, value);
}

}  // namespace lanewise::sim::detail
