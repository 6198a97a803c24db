#include "checks/memory/written_bytes.hpp"

#include <new>
#include <vector>

namespace lanewise::sim::detail {
namespace {

/// Calls `visit(offset, count)` for the part of a range that lies in each word of `word_bits` bits.
template <class Visit>
void for_each_word(std::size_t offset, std::size_t count, std::size_t word_bits, Visit visit) {
  for (const std::size_t end = offset + count; offset < end;) {
    const std::size_t part = std::min(end - offset, word_bits - offset % word_bits);
    visit(offset, part);
    offset += part;
  }
}

}  // namespace

bool written_bytes::all_in_words(std::size_t offset, std::size_t count) const {
  if (!words_) return count == 0;
  std::uint64_t missing = 0;
  for_each_word(offset, count, word_bits,
                [&](std::size_t at, std::size_t part) { missing |= ~words_[at / word_bits] & mask(at, part); });
  return missing == 0;
}

void written_bytes::mark_in_words(std::size_t offset, std::size_t count) {
  if (count == size_) {
    *this = written_bytes(size_);
    complete_ = true;
    return;
  }
  expand();
  for_each_word(offset, count, word_bits, [&](std::size_t at, std::size_t part) { mark_in_word(at, part); });
}

void written_bytes::expand() {
  if (words_) return;
  // Unlike a vector, calloc leaves the pages of a large block untouched.
  words_.reset(static_cast<std::uint64_t*>(std::calloc(size_ / word_bits + 1, sizeof(std::uint64_t))));
  if (!words_) throw std::bad_alloc();
  if (complete_) for_each_word(0, size_, word_bits, [&](std::size_t at, std::size_t part) { mark_in_word(at, part); });
  complete_ = false;
}

void written_bytes::copy(std::size_t offset, const written_bytes& source, std::size_t source_offset,
                         std::size_t count) {
  if (source.all(source_offset, count)) {
    mark(offset, count);
    return;
  }
  std::vector<bool> written(count);
  for (std::size_t byte = 0; byte < count; ++byte) written[byte] = source.all(source_offset + byte, 1);
  expand();
  for_each_word(offset, count, word_bits,
                [&](std::size_t at, std::size_t part) { words_[at / word_bits] &= ~mask(at, part); });
  for (std::size_t byte = 0; byte < count; ++byte)
    if (written[byte]) mark_in_word(offset + byte, 1);
}

void written_bytes::clear() {
  if (first_used_ <= last_used_) std::fill(&words_[first_used_], &words_[last_used_] + 1, 0);
  complete_ = false;
  first_used_ = SIZE_MAX;
  last_used_ = 0;
}

}  // namespace lanewise::sim::detail
