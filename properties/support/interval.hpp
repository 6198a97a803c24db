#pragma once

#include <lanewise/core/attributes.hpp>

#include <concepts>
#include <cstddef>

namespace lanewise::properties {

/// An item that knows which inputs it was made of. It has no default constructor. All but its first two words follow
/// from those, so a torn or partly copied item shows.
template <std::unsigned_integral Word, std::size_t Bytes>
  requires(Bytes % sizeof(Word) == 0 && Bytes >= 2 * sizeof(Word))
class interval {
 public:
  LANEWISE_HOST_DEVICE interval(Word first, Word last) {
    words_[0] = first;
    words_[1] = last;
    for (unsigned index = 2; index != word_count; ++index) words_[index] = filler(index);
  }

  LANEWISE_HOST_DEVICE Word first() const { return words_[0]; }
  LANEWISE_HOST_DEVICE Word last() const { return words_[1]; }

  LANEWISE_HOST_DEVICE bool intact() const {
    bool all_match = true;
    for (unsigned index = 2; index != word_count; ++index) all_match &= words_[index] == filler(index);
    return all_match;
  }

 private:
  static constexpr unsigned word_count = Bytes / sizeof(Word);

  LANEWISE_HOST_DEVICE Word filler(unsigned index) const {
    return static_cast<Word>(first() * 3U + last() * 10U + index);
  }

  Word words_[word_count];
};

/// Joins neighbouring intervals. Anything else (padding, a duplicate, unwritten memory, swapped operands) sets
/// `*misused`, even if the result is then thrown away.
template <class Word, std::size_t Bytes>
struct join_intervals {
  using item = interval<Word, Bytes>;

  unsigned* misused;

  LANEWISE_HOST_DEVICE item operator()(const item& left, const item& right) const {
    if (!left.intact() || !right.intact() || static_cast<Word>(left.last() + 1U) != right.first()) *misused = 1;
    return item(left.first(), right.last());
  }
};

}  // namespace lanewise::properties
