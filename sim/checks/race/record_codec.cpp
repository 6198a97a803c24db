#include "checks/race/record_codec.hpp"

#include <bit>
#include <cstring>

namespace lanewise::sim::detail::race {
namespace {

// A record's first byte has its thread's column, and says which fields follow.
constexpr unsigned column_bits = row_width - 1;
constexpr unsigned has_threads = 0x10;
constexpr unsigned has_block = 0x20;
constexpr unsigned has_when_and_site = 0x40;
constexpr unsigned has_rest = 0x80;
static_assert(column_bits < has_threads);

template <class Field>
void put(const Field& field, std::vector<std::uint8_t>& out) {
  for (const std::uint8_t byte : std::bit_cast<std::array<std::uint8_t, sizeof field>>(field)) out.push_back(byte);
}

template <class Field>
void get(Field& field, std::span<const std::uint8_t>& in) {
  std::memcpy(&field, in.data(), sizeof field);
  in = in.subspan(sizeof field);
}

}  // namespace

void record_codec::write(std::span<const access_record> records, std::vector<std::uint8_t>& out) {
  for (std::size_t place = 0; place < records.size(); ++place) {
    const auto now = std::bit_cast<fields>(records[place]);
    fields& before = previous_[place % previous_.size()];
    const bool is_one_thread = (now.threads & (now.threads - 1U)) == 0 && now.threads != 0;
    const unsigned tag = (is_one_thread ? static_cast<unsigned>(std::countr_zero(now.threads)) : has_threads) |
                         (now.block != before.block ? has_block : 0) |
                         (now.when_and_site != before.when_and_site ? has_when_and_site : 0) |
                         (now.rest != before.rest ? has_rest : 0);
    out.push_back(static_cast<std::uint8_t>(tag));
    if ((tag & has_threads) != 0) put(now.threads, out);
    if ((tag & has_block) != 0) put(now.block, out);
    if ((tag & has_when_and_site) != 0) put(now.when_and_site, out);
    if ((tag & has_rest) != 0) put(now.rest, out);
    before = now;
  }
}

void record_codec::read(std::span<access_record> records, std::span<const std::uint8_t>& in) {
  for (std::size_t place = 0; place < records.size(); ++place) {
    fields& now = previous_[place % previous_.size()];
    std::uint8_t tag = 0;
    get(tag, in);
    now.threads = column_of(tag & column_bits);
    if ((tag & has_threads) != 0) get(now.threads, in);
    if ((tag & has_block) != 0) get(now.block, in);
    if ((tag & has_when_and_site) != 0) get(now.when_and_site, in);
    if ((tag & has_rest) != 0) get(now.rest, in);
    records[place] = std::bit_cast<access_record>(now);
  }
}

void record_codec::write_list(std::span<const access_record> records, std::vector<std::uint8_t>& out) {
  std::size_t count = records.size();
  for (; count >= UINT8_MAX; count -= UINT8_MAX) out.push_back(UINT8_MAX);
  out.push_back(static_cast<std::uint8_t>(count));
  write(records, out);
}

std::vector<access_record> record_codec::read_list(std::span<const std::uint8_t>& in) {
  std::size_t count = 0;
  for (std::uint8_t part = UINT8_MAX; part == UINT8_MAX; count += part) get(part, in);
  std::vector<access_record> records(count);
  read(records, in);
  return records;
}

}  // namespace lanewise::sim::detail::race
