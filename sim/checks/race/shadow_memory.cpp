#include "checks/race/shadow_memory.hpp"

#include <utility>

#include "checks/race/record_codec.hpp"

namespace lanewise::sim::detail::race {
namespace {

/// About what a word takes once it has overflowed.
constexpr std::size_t overflow_bytes = 2 * sizeof(overflow_records) + 2 * record_list::slack * sizeof(access_record);

/// Pages are compressed whenever they have grown by this, or by as much as the memory that they stand for.
constexpr std::size_t least_growth = std::size_t{16} << 20U;

}  // namespace

void shadow_page::forget(word_index word) {
  if (overflow_of(word)) overflows_.erase(word % words);
  truncate(word, 0);
}

overflow_records& shadow_page::overflow_at(std::size_t at) { return overflows_[at]; }

void shadow_page::take_records() {
  depth_ = 1;
  for (const std::uint8_t count : counts_) depth_ = std::max<std::uint32_t>(depth_, count == overflowed ? 0 : count);
  records_ = pool_->take(layers_ = depth_);
  if (layers_ > 1) pool_->compressible_bytes += layers_ * record_pool::layer_bytes;
}

void shadow_page::compress() {
  if (records_ == nullptr || (layers_ == 1 && overflows_.empty()) || uses_ < uses_per_compression) return;
  uses_ -= uses_per_compression;
  record_codec codec;
  compressed_.reserve(2 * words * depth_);
  for (std::size_t at = 0; at < words; ++at) {
    if (const overflow_records* const many = overflow_of(at)) {
      codec.write_list(many->writes.records, compressed_);
      codec.write_list(many->reads.records, compressed_);
    } else {
      codec.write(records(at), compressed_);
    }
  }
  compressed_.shrink_to_fit();
  overflows_ = decltype(overflows_)();
  pool_->give_back(std::exchange(records_, nullptr), layers_);
}

void shadow_page::decompress() {
  take_records();
  const std::vector<std::uint8_t> bytes = std::exchange(compressed_, {});
  std::span<const std::uint8_t> rest = bytes;
  record_codec codec;
  for (std::size_t at = 0; at < words; ++at) {
    overflow_records* const many = overflow_of(at);
    if (many == nullptr) {
      codec.read(records(at), rest);
      continue;
    }
    pool_->compressible_bytes += overflow_bytes;
    for (record_list* const list : {&many->writes, &many->reads}) {
      list->records = codec.read_list(rest);
      list->device_wide = std::ranges::all_of(list->records, &access_record::device_wide);
      list->thin_at = std::max(list->thin_at, list->records.size());
    }
  }
}

void shadow_page::expand_runs() {
  take_records();
  latest_ = {no_run, no_run};
  for (const run& each : std::span(runs_).first(std::exchange(run_count_, 0))) {
    access_record made{};
    made.block = each.block;
    made.when = each.when;
    made.site = each.site;
    made.bytes = all_bytes;
    made.writes = each.writes;
    for (std::size_t index = 0; index < std::size_t{each.threads} * each.words_each; ++index) {
      const auto thread = static_cast<unsigned>(each.first_thread + index / each.words_each);
      made.threads = column_of(thread);
      made.row = thread / row_width & 0x3fU;
      // A word's store comes after its load.
      const std::size_t at = each.first_word + index;
      records_[at * depth_ + (each.writes ? counts_[at] - 1U : 0U)] = made;
    }
  }
}

void shadow_page::deepen() {
  const bool has_room = depth_ < layers_;
  const std::uint32_t depth = has_room ? std::min(2 * depth_, layers_) : depth_ + 1;
  access_record* const deeper = has_room ? records_ : pool_->take(depth);
  for (std::size_t at = words; at-- > 0;) {
    if (counts_[at] == overflowed) continue;
    for (std::size_t index = counts_[at]; index-- > 0;) deeper[at * depth + index] = records_[at * depth_ + index];
  }
  depth_ = depth;
  if (has_room) return;
  pool_->compressible_bytes += (layers_ == 1 ? 2 : 1) * record_pool::layer_bytes;
  pool_->give_back(std::exchange(records_, deeper), std::exchange(layers_, depth));
}

void shadow_page::reset(const block_order& order) {
  block_ = order.serial();
  horizon_ = order.horizon(true);
  depth_ = 1;
  counts_ = {};
  compressed_.clear();
  if (!overflows_.empty()) overflows_.clear();
}

void shadow_page::make_overflow(std::size_t at, const access_record& added) {
  overflow_records& many = overflows_[at];
  for (const access_record& record : records(at)) many.list_for(record).push_back(record);
  many.list_for(added).push_back(added);
  counts_[at] = overflowed;
  pool_->compressible_bytes += overflow_bytes;
}

void shadow_memory::compress_if_grown() {
  if (pool_.compressible_bytes < std::max(least_growth, pages_.size() * shadow_page::words * word_bytes)) return;
  pool_.compressible_bytes = 0;
  for (const auto& [number, page] : pages_) page->compress();
}

shadow_page& shadow_memory::find_or_make(std::uintptr_t number) {
  compress_if_grown();
  std::unique_ptr<shadow_page>& page = pages_[number];
  if (!page) page = std::make_unique<shadow_page>(pool_);
  return *page;
}

void shadow_memory::clear() {
  if (pages_.empty()) return;
  pages_ = {};
  pool_.clear();
  recent_ = {};
}

}  // namespace lanewise::sim::detail::race
