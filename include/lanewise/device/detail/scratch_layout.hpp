#pragma once

#include <lanewise/lane/access.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

namespace lanewise::detail {

/// Cuts a call's scratch into arrays. A job runs twice and takes the same arrays each time: first from a layout that
/// only measures, and then from one that has memory.
class scratch_layout {
 public:
  scratch_layout() = default;
  /// `memory` has the size and the alignment that were measured.
  explicit scratch_layout(void* memory) : memory_(static_cast<std::byte*>(memory)), measures_(false) {}

  bool only_measures() const { return measures_; }
  std::size_t bytes() const { return bytes_; }
  std::size_t alignment() const { return alignment_; }
  std::span<std::byte> taken() const { return between(step_begin_, bytes_); }

  /// For a job that runs another as one of its steps. That one sees only what it takes itself.
  scratch_layout& next_step() {
    step_begin_ = zeroed_begin_ = zeroed_end_ = bytes_;
    return *this;
  }

  /// Each array begins and ends on a wide access.
  template <class T>
  T* take(std::size_t count, std::size_t alignment = alignof(T)) {
    if (count == 0) return nullptr;
    alignment_ = std::max(alignment_, alignment);
    const std::size_t begin = rounded_up(bytes_, alignment);
    bytes_ = rounded_up(begin + (count * sizeof(T)), widest_access);
    return reinterpret_cast<T*>(between(begin, bytes_).data());
  }

  /// For an array that the job clears before its kernels run. Take them in a row, since one launch clears them all.
  template <class T>
  T* take_zeroed(std::size_t count, std::size_t alignment = alignof(T)) {
    if (zeroed_begin_ == zeroed_end_) zeroed_begin_ = bytes_;
    T* const array = take<T>(count, alignment);
    zeroed_end_ = bytes_;
    return array;
  }

  std::span<std::byte> zeroed() const { return between(zeroed_begin_, zeroed_end_); }

 private:
  static std::size_t rounded_up(std::size_t bytes, std::size_t step) { return (bytes + step - 1) / step * step; }

  std::span<std::byte> between(std::size_t begin, std::size_t end) const {
    return measures_ ? std::span<std::byte>() : std::span(memory_ + begin, end - begin);
  }

  std::byte* memory_ = nullptr;
  bool measures_ = true;
  std::size_t bytes_ = 0;
  std::size_t alignment_ = widest_access;
  std::size_t step_begin_ = 0;
  std::size_t zeroed_begin_ = 0;
  std::size_t zeroed_end_ = 0;
};

}  // namespace lanewise::detail
