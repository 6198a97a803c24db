#pragma once

#include <lanewise/core/concepts.hpp>

#include <utility>

namespace lanewise {

/// Two device arrays of one size, between which a sort may move its items. It leaves them in `current()`.
template <detail::object T>
class double_buffer {
 public:
  double_buffer() = default;
  double_buffer(T* current, T* alternate) : current_(current), alternate_(alternate) {}

  T* current() const { return current_; }
  T* alternate() const { return alternate_; }
  void swap() { std::swap(current_, alternate_); }

 private:
  T* current_ = nullptr;
  T* alternate_ = nullptr;
};

}  // namespace lanewise
