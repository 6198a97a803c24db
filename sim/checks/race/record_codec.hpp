#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "order/access_record.hpp"

namespace lanewise::sim::detail::race {

/// Writes the records of one word after another as bytes, or reads them back, with no loss. Each record is told by how
/// it differs from the one in its place in the word before, which mostly takes one byte.
class record_codec {
 public:
  void write(std::span<const access_record> records, std::vector<std::uint8_t>& out);

  /// Fills `records`, and drops what it has read from the front of `in`.
  void read(std::span<access_record> records, std::span<const std::uint8_t>& in);

  /// The same for a list whose length the reader does not know.
  void write_list(std::span<const access_record> records, std::vector<std::uint8_t>& out);
  std::vector<access_record> read_list(std::span<const std::uint8_t>& in);

 private:
  struct fields {
    block_serial block;
    std::array<std::uint32_t, 2> when_and_site;
    row_mask threads;
    std::uint16_t rest;
  };

  std::array<fields, 16> previous_{};
};

}  // namespace lanewise::sim::detail::race
