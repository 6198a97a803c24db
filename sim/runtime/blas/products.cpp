// GEMM, GEMV and GER, as one product of matrices.

#include <cblas.h>

#include <algorithm>

#include "runtime/blas/handle.hpp"

namespace lanewise::sim::detail::blas {
namespace {

/// How an operand is stored.
struct extent {
  std::int64_t rows;
  std::int64_t columns;
  bool is_vector;

  [[nodiscard]] bool allows(const operand& given) const {
    return size_of(given.type) != 0 && (is_vector ? given.step != 0 : given.step >= std::max<std::int64_t>(rows, 1));
  }
  [[nodiscard]] numbers load(const stage& at, const operand& from) const {
    return is_vector ? at.load(from, 1, rows * columns) : at.load(from, rows, columns);
  }
  void store(const stage& at, const operand& to, const numbers& values) const {
    is_vector ? at.store(to, 1, rows * columns, values) : at.store(to, rows, columns, values);
  }
  [[nodiscard]] blasint dense_step() const { return static_cast<blasint>(std::max<std::int64_t>(rows, 1)); }
};

struct extents {
  explicit extents(const product& call)
      : a(stored(call.m, call.k, call.on_a, call.form == product_form::vectors)),
        b(stored(call.k, call.n, call.on_b, call.form != product_form::matrices)),
        c{call.m, call.n, call.form == product_form::matrix_and_vector} {}

  static extent stored(std::int64_t rows, std::int64_t columns, hipblasOperation_t operation, bool is_vector) {
    return operation == HIPBLAS_OP_N ? extent{rows, columns, is_vector} : extent{columns, rows, is_vector};
  }

  extent a, b, c;
};

CBLAS_TRANSPOSE for_cblas(hipblasOperation_t operation) {
  return operation == HIPBLAS_OP_N ? CblasNoTrans : operation == HIPBLAS_OP_T ? CblasTrans : CblasConjTrans;
}

bool is_zero(const numbers& scalar) {
  return std::ranges::all_of(scalar, [](double part) { return part == 0; });
}

bool is_valid(const product& call) {
  const extents shape(call);
  const auto is_operation = [](hipblasOperation_t each) { return each >= HIPBLAS_OP_N && each <= HIPBLAS_OP_C; };
  const auto is_alike = [&call](hipDataType type) { return is_complex(type) == is_complex(call.c.type); };
  return std::min({call.m, call.n, call.k, call.batch}) >= 0 && is_operation(call.on_a) && is_operation(call.on_b) &&
         shape.a.allows(call.a) && shape.b.allows(call.b) && shape.c.allows(call.c) && size_of(call.scalar_type) != 0 &&
         is_alike(call.a.type) && is_alike(call.b.type) && is_alike(call.scalar_type);
}

/// As BLAS promises, an operand that is multiplied by 0 is not read.
void multiply_member(const stage& at, const product& call, std::int64_t index, const numbers& alpha,
                     const numbers& beta) {
  const extents shape(call);
  const auto k = static_cast<blasint>(is_zero(alpha) ? 0 : call.k);
  const numbers a = k == 0 ? numbers(2) : shape.a.load(at, at.member_of(call.a, index));
  const numbers b = k == 0 ? numbers(2) : shape.b.load(at, at.member_of(call.b, index));
  const operand result = at.member_of(call.c, index);
  numbers c =
      is_zero(beta) ? numbers(static_cast<std::size_t>(call.m * call.n) * alpha.size()) : shape.c.load(at, result);
  const auto m = static_cast<blasint>(call.m);
  const auto n = static_cast<blasint>(call.n);
  if (is_complex(result.type)) {
    cblas_zgemm(CblasColMajor, for_cblas(call.on_a), for_cblas(call.on_b), m, n, k, alpha.data(), a.data(),
                shape.a.dense_step(), b.data(), shape.b.dense_step(), beta.data(), c.data(), m);
  } else {
    cblas_dgemm(CblasColMajor, for_cblas(call.on_a), for_cblas(call.on_b), m, n, k, alpha[0], a.data(),
                shape.a.dense_step(), b.data(), shape.b.dense_step(), beta[0], c.data(), m);
  }
  shape.c.store(at, result, c);
}

}  // namespace

hipblasStatus_t multiply(hipblasHandle_t handle, const product& call) {
  if (!is_valid(call)) return HIPBLAS_STATUS_INVALID_VALUE;
  // GEMV leaves its result alone if the matrix is empty, where GEMM scales it.
  const bool is_empty = call.m == 0 || call.n == 0 || (call.k == 0 && call.form != product_form::matrices);
  if (is_empty && handle != nullptr) return HIPBLAS_STATUS_SUCCESS;
  std::vector<scalars> arguments{{{call.alpha, call.scalar_type}}};
  if (call.form != product_form::vectors) arguments.push_back({{call.beta, call.scalar_type}});
  const auto compute = [call](const stage& at, std::vector<numbers> given) {
    given.resize(2, {1, 0});
    for (std::int64_t index = 0; index < call.batch; ++index) multiply_member(at, call, index, given[0], given[1]);
    return std::vector<numbers>{};
  };
  return enqueue(handle, arguments, {}, compute, __builtin_return_address(0));
}

}  // namespace lanewise::sim::detail::blas
