#pragma once

#include <lanewise/sim/hip/matrix_operation.hpp>

#include "ir.hpp"

namespace lanewise::frontend {

using sim::detail::matrix_core;
using sim::detail::matrix_operation;
using sim::detail::matrix_role;

/// How many bits of a matrix each lane holds.
unsigned bits_in_lane(const matrix_operation& operation, matrix_role role, sim::detail::number_format format);

/// Calls the model of a matrix operation on a lane's items of A, B and C, and returns its items of D.
llvm::Value* multiply_matrices(builder& at, const matrix_operation& operation, llvm::ArrayRef<llvm::Value*> inputs,
                               llvm::Type* result);

/// Returns false, and changes nothing, unless it is one of AMD's matrix intrinsics in a form that is supported.
bool lower_amd_matrix_intrinsic(llvm::CallInst& intrinsic);

}  // namespace lanewise::frontend
