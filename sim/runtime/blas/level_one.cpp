// BLAS's calls on vectors.

#include <cblas.h>

#include <algorithm>

#include "runtime/blas/handle.hpp"

namespace lanewise::sim::detail::blas {
namespace {

bool has_result(routine kind) { return kind <= routine::dotc; }
bool has_two_vectors(routine kind) { return kind >= routine::dot && kind != routine::scal; }

numbers reduce(const vector_call& call, blasint n, const numbers& x, const numbers& y) {
  const bool complex = is_complex(call.x.type);
  const auto counted_from_one = [n](std::size_t index) { return numbers{n == 0 ? 0 : static_cast<double>(index + 1)}; };
  if (call.kind == routine::amax)
    return counted_from_one(complex ? cblas_izamax(n, x.data(), 1) : cblas_idamax(n, x.data(), 1));
  if (call.kind == routine::amin)
    return counted_from_one(complex ? cblas_izamin(n, x.data(), 1) : cblas_idamin(n, x.data(), 1));
  // These two see a complex vector as a real one of twice the length.
  if (call.kind == routine::asum) return {cblas_dasum(static_cast<blasint>(x.size()), x.data(), 1)};
  if (call.kind == routine::nrm2) return {cblas_dnrm2(static_cast<blasint>(x.size()), x.data(), 1)};
  if (!complex) return {cblas_ddot(n, x.data(), 1, y.data(), 1)};
  numbers sum(2);
  (call.kind == routine::dotc ? cblas_zdotc_sub : cblas_zdotu_sub)(n, x.data(), 1, y.data(), 1, sum.data());
  return sum;
}

void update(routine kind, blasint n, const std::vector<numbers>& given, numbers& x, numbers& y) {
  const auto parts = static_cast<blasint>(x.size());
  const bool has_complex_scalar = !given.empty() && given[0].size() == 2;
  if (kind == routine::axpy) {
    has_complex_scalar ? cblas_zaxpy(n, given[0].data(), x.data(), 1, y.data(), 1)
                       : cblas_daxpy(parts, given[0][0], x.data(), 1, y.data(), 1);
  } else if (kind == routine::scal) {
    has_complex_scalar ? cblas_zscal(n, given[0].data(), x.data(), 1) : cblas_dscal(parts, given[0][0], x.data(), 1);
  } else if (kind == routine::rot) {
    cblas_drot(parts, x.data(), 1, y.data(), 1, given[0][0], given[1][0]);
  } else if (kind == routine::rotm) {
    cblas_drotm(n, x.data(), 1, y.data(), 1, given[0].data());
  } else {
    x.swap(y);
  }
}

std::vector<numbers> compute(const vector_call& call, const stage& at, const std::vector<numbers>& given) {
  const routine kind = call.kind;
  // A call on one vector takes it for empty unless it runs forwards.
  const std::int64_t n = call.x.step > 0 || has_two_vectors(kind) ? std::max<std::int64_t>(call.n, 0) : 0;
  numbers x = at.load(call.x, 1, n);
  numbers y = has_two_vectors(kind) && kind != routine::copy ? at.load(call.y, 1, n) : numbers{};
  if (has_result(kind)) return {reduce(call, static_cast<blasint>(n), x, y)};
  update(kind, static_cast<blasint>(n), given, x, y);
  if (kind != routine::axpy && kind != routine::copy) at.store(call.x, 1, n, x);
  if (kind != routine::scal) at.store(call.y, 1, n, y);
  return {};
}

bool has_valid_types(const vector_call& call) {
  const bool complex = is_complex(call.x.type);
  const bool is_dot = call.kind == routine::dot || call.kind == routine::dotc;
  return size_of(call.x.type) != 0 && size_of(call.y.type) != 0 && size_of(call.first.type) != 0 &&
         (!has_two_vectors(call.kind) || is_complex(call.y.type) == complex) &&
         (is_complex(call.first.type) ? complex && (is_dot || !has_result(call.kind)) : !(complex && is_dot));
}

}  // namespace

hipblasStatus_t apply(hipblasHandle_t handle, const vector_call& call) {
  if (!has_valid_types(call)) return HIPBLAS_STATUS_NOT_SUPPORTED;
  std::vector<scalars> arguments;
  std::vector<scalars> results;
  if (call.kind != routine::copy && call.kind != routine::swap)
    (has_result(call.kind) ? results : arguments).push_back({call.first, call.kind == routine::rotm ? 5U : 1U});
  if (call.kind == routine::rot) arguments.push_back({call.second});
  const auto work = [call](const stage& at, const std::vector<numbers>& given) { return compute(call, at, given); };
  return enqueue(handle, arguments, results, work, __builtin_return_address(0));
}

hipblasStatus_t make_rotation(hipblasHandle_t handle, hipDataType type, void* a, void* b, void* c, const void* d,
                              void* parameters) {
  const std::vector<scalars> four{{{a, type}}, {{b, type}}, {{c, type}}, {{d, type}}};
  if (parameters == nullptr) {
    const auto plain = [](const stage& /*at*/, std::vector<numbers> values) {
      values.resize(4, {0});
      cblas_drotg(values[0].data(), values[1].data(), values[2].data(), values[3].data());
      return values;
    };
    return enqueue(handle, {four[0], four[1]}, four, plain, __builtin_return_address(0));
  }
  const auto modified = [](const stage& /*at*/, std::vector<numbers> values) {
    const double y = values[3][0];
    values[3].assign(5, 0);
    cblas_drotmg(values[0].data(), values[1].data(), values[2].data(), y, values[3].data());
    return values;
  };
  return enqueue(handle, four, {four[0], four[1], four[2], {{parameters, type}, 5}}, modified,
                 __builtin_return_address(0));
}

}  // namespace lanewise::sim::detail::blas
