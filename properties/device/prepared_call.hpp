#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>
#include <vector>

#include "properties/device/column.hpp"

namespace lanewise::properties {

/// The arguments that all calls have. With no `scratch_bytes` the call takes its short form.
struct call_form {
  std::size_t size;
  hipStream_t stream;
  void* scratch = nullptr;
  std::size_t* scratch_bytes = nullptr;

  /// Calls `call(scratch, scratch_bytes)` or `call()`.
  template <class Call>
  hipError_t operator()(Call call) const {
    return scratch_bytes != nullptr ? call(scratch, *scratch_bytes) : call();
  }
};

/// One call with its columns in device memory. A subclass names the columns, fills the inputs, says what the oracle
/// expects of the outputs, and makes the call.
class prepared_call {
 public:
  explicit prepared_call(std::size_t size) : size_(size) {}
  prepared_call(const prepared_call&) = delete;
  prepared_call& operator=(const prepared_call&) = delete;
  virtual ~prepared_call() = default;

  virtual hipError_t call(const call_form& form) const = 0;

  std::size_t size() const { return size_; }
  const std::vector<column*>& columns() const { return columns_; }
  void add(column& used);

  /// Writes the inputs, the same or new ones, and poisons all else.
  void reset(bool new_inputs);

  /// Throws `failure` unless the outputs agree with the oracle and nothing else has changed.
  void check_results() const;

  /// Throws `failure` with this complaint if anything has changed since `reset`.
  void require_unchanged(const char* complaint) const;

  /// All that the call may write.
  std::vector<std::byte> all_bytes() const;

 private:
  /// Gives each input its items, and each output its expectation.
  virtual void generate(bool new_inputs) = 0;

  /// Throws `failure` if an operator or a predicate saw what it should not.
  virtual void check_operands() const {}

  std::vector<arena*> arenas() const;

  std::size_t size_;
  std::vector<column*> columns_;
};

}  // namespace lanewise::properties
