#include "engine/dpp.hpp"

namespace lanewise::sim::detail {
namespace {

using lanewise::detail::row_size;

constexpr unsigned bank_size = 4;
constexpr unsigned cdna_wave_size = 64;

// Controls below this one permute each four lanes. The row controls carry a count in their low four bits.
constexpr unsigned row_shift_left = 0x100;
constexpr unsigned row_shift_right = 0x110;
constexpr unsigned row_rotate_right = 0x120;
constexpr unsigned row_share = 0x150;  // CDNA calls it row_newbcast.
constexpr unsigned row_xor = 0x160;
constexpr unsigned count_bits = 0xf;

constexpr unsigned wave_shift_left = 0x130;
constexpr unsigned wave_rotate_left = 0x134;
constexpr unsigned wave_shift_right = 0x138;
constexpr unsigned wave_rotate_right = 0x13c;
constexpr unsigned row_mirror = 0x140;
constexpr unsigned row_half_mirror = 0x141;
constexpr unsigned row_broadcast_15 = 0x142;
constexpr unsigned row_broadcast_31 = 0x143;

std::optional<unsigned> source_if(bool in_range, unsigned lane) {
  return in_range ? std::optional{lane} : std::nullopt;
}

std::optional<unsigned> selected_lane(unsigned control, unsigned lane) {
  if (control < row_shift_left) return lane - lane % bank_size + (control >> (2 * (lane % bank_size))) % bank_size;

  const unsigned count = control & count_bits;
  const unsigned in_row = lane % row_size;
  const unsigned row_start = lane - in_row;
  switch (control - count) {
    case row_shift_left:
      return source_if(in_row + count < row_size, lane + count);
    case row_shift_right:
      return source_if(in_row >= count, lane - count);
    case row_rotate_right:
      return row_start + (in_row + row_size - count) % row_size;
    case row_share:
      return row_start + count;
    case row_xor:
      return lane ^ count;
    default:
      break;
  }
  switch (control) {
    case wave_shift_left:
      return source_if(lane + 1 < cdna_wave_size, lane + 1);
    case wave_rotate_left:
      return (lane + 1) % cdna_wave_size;
    case wave_shift_right:
      return source_if(lane > 0, lane - 1);
    case wave_rotate_right:
      return (lane + cdna_wave_size - 1) % cdna_wave_size;
    case row_mirror:
      return lane ^ (row_size - 1);
    case row_half_mirror:
      return lane ^ (row_size / 2 - 1);
    case row_broadcast_15:
      return source_if(lane >= row_size, row_start - 1);
    case row_broadcast_31:
      return source_if(lane >= 2 * row_size, 2 * row_size - 1);
    default:
      return std::nullopt;
  }
}

}  // namespace

bool has_dpp_control(target gpu, unsigned control) {
  if (gpu == target::sm_90) return false;
  if (control < row_shift_left) return true;

  const bool cdna = lanewise::detail::describe(gpu).wave_size == cdna_wave_size;
  switch (control & ~count_bits) {
    case row_shift_left:
    case row_shift_right:
    case row_rotate_right:
      return (control & count_bits) != 0;
    case row_share:
      return true;
    case row_xor:
      return !cdna;
    case wave_shift_left:
      return cdna && control % 4 == 0;
    case row_mirror:
      return control <= (cdna ? row_broadcast_31 : row_half_mirror);
    default:
      return false;
  }
}

std::optional<unsigned> dpp_source(lanewise::detail::dpp_move move, unsigned lane) {
  const bool written = (move.row_mask >> (lane / row_size) & move.bank_mask >> (lane % row_size / bank_size) & 1U) != 0;
  return written ? selected_lane(move.control, lane) : std::nullopt;
}

}  // namespace lanewise::sim::detail
