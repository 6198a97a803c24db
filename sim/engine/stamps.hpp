#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/fingerprint.hpp"

namespace lanewise::sim::detail {

/// A lane's position as the device pass's code writes it: for each loop or call that the lane is in, an even stamp and
/// the round, and then the odd stamp of the place itself. Stamps grow in the source's order.
class stamps {
 public:
  void reset() { next_ = nullptr; }
  [[nodiscard]] bool in_use() const { return next_ != nullptr; }

  /// Where the function that is starting writes its words, of which it has `count`.
  std::uint32_t* claim(std::size_t count) {
    if (!words_) words_ = std::make_unique<std::array<std::uint32_t, 2 * capacity>>();
    if (next_ == nullptr) next_ = words_->data();
    std::uint32_t* const past = words_->data() + capacity;
    if (next_ + count <= past) return next_;
    // Deep in a recursion, lanes count as being at the call that first left no room.
    if (next_ < past) *next_ = 1;
    return past;
  }

  /// The running function is about to make a call, whose words start here.
  void begin_call(std::uint32_t* words) { next_ = words; }

  [[nodiscard]] std::weak_ordering order(const stamps& other) const {
    if (!other.in_use()) return std::weak_ordering::greater;
    for (std::size_t at = 0; at < capacity; ++at) {
      const std::uint32_t word = (*words_)[at];
      if (word != (*other.words_)[at]) return word <=> (*other.words_)[at];
      if (is_last(at)) break;
    }
    return std::weak_ordering::equivalent;
  }

  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t hash = 0;
    for (std::size_t at = 0; at < capacity && !is_last(at); ++at) hash = mix(hash, (*words_)[at]);
    return hash;
  }

  /// No one function has more words than this.
  static constexpr std::size_t capacity = 128;

 private:
  [[nodiscard]] bool is_last(std::size_t at) const { return at % 2 == 0 && (*words_)[at] % 2 == 1; }

  std::unique_ptr<std::array<std::uint32_t, 2 * capacity>> words_;  ///< The second half is written and never read.
  std::uint32_t* next_ = nullptr;
};

}  // namespace lanewise::sim::detail
