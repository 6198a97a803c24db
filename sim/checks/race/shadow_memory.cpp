#include "checks/race/shadow_memory.hpp"

#include <utility>

namespace lanewise::sim::detail::race {

void shadow_page::forget(word_index word) {
  if (overflow_of(word)) overflows_.erase(word % words);
  truncate(word, 0);
}

overflow_records& shadow_page::overflow_at(std::size_t at) { return overflows_[at]; }

void shadow_page::deepen() {
  std::vector<access_record> deeper(words * (depth_ + 1));
  for (std::size_t at = 0; at < words; ++at) std::ranges::copy(records(at), &deeper[at * (depth_ + 1)]);
  records_ = std::move(deeper);
  ++depth_;
}

void shadow_page::make_overflow(std::size_t at, const access_record& added) {
  overflow_records& many = overflows_[at];
  for (const access_record& record : records(at)) many.list_for(record).push_back(record);
  many.list_for(added).push_back(added);
  counts_[at] = overflowed;
}

shadow_page& shadow_memory::find_or_make(std::uintptr_t number) {
  std::unique_ptr<shadow_page>& page = pages_[number];
  if (!page) page = std::make_unique<shadow_page>();
  return *page;
}

void shadow_memory::clear() {
  pages_ = {};
  recent_ = {};
}

}  // namespace lanewise::sim::detail::race
