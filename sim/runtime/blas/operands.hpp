#pragma once

// A call's operands cross to the host and back as copies in its stream, so they get all the checks of a copy.

#include <lanewise/sim/blas/core.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "events/events.hpp"

namespace lanewise::sim::detail::blas {

/// By columns, with no gaps. A complex number takes two.
using numbers = std::vector<double>;

/// An operand was bad, and the checks have said why.
struct bad_operand {};

bool is_complex(hipDataType type);
/// 0 for a type that is not supported.
std::size_t size_of(hipDataType type);

/// Where a call is running.
struct stage {
  queue_id stream;
  call_site site;

  // These throw `bad_operand`. A vector is one row, whose step may be negative.
  [[nodiscard]] numbers load(const operand& from, std::int64_t rows, std::int64_t columns) const;
  void store(const operand& to, std::int64_t rows, std::int64_t columns, const numbers& values) const;
  [[nodiscard]] operand member_of(const operand& batch, std::int64_t index) const;
};

// The same for `count` scalars in the host's memory.
numbers load_from_host(const operand& from, std::size_t count, call_site site);
void store_to_host(const operand& to, const numbers& values, call_site site);

}  // namespace lanewise::sim::detail::blas
