// Moves between lanes, other than DPP. Those named ds_ go through the hardware of LDS, but touch none of its memory.

#include "machine_code/instructions/families.hpp"

namespace lanewise::sim::machine_code {
namespace {

/// Each active lane gets `data` from the lane `source_of(lane)`, or zero if that is not among `readable`.
template <class Source>
void gather(wave& self, const operand& destination, const operand& data, u64 readable, Source source_of) {
  lane_words gathered = self.vectors[destination.index];
  for (u64 lanes = self.exec(); lanes != 0; lanes &= lanes - 1) {
    const unsigned lane = lowest_lane(lanes);
    const unsigned source = source_of(lane) % self.lanes;
    gathered[lane] = has_lane(readable, source) ? self.vectors[data.index][source] : 0;
  }
  self.vectors[destination.index] = gathered;
}

/// Within each 32 lanes, by masks of the lane's number, or with bit 15, by a pattern for each four.
unsigned swizzled(unsigned lane, unsigned pattern) {
  if ((pattern & 0x8000U) != 0) return (lane & ~3U) | (pattern >> lane % 4 * 2 & 3U);
  return (lane & 32U) | ((((lane & pattern) | pattern >> 5U) ^ pattern >> 10U) & 31U);
}

std::unique_ptr<instruction> decode_swizzle(statement& text) {
  const unsigned pattern = text.first_word & 0xffffU;
  if (pattern >= 0xc000) throw unsupported_form{};  // The modes for rotations and Fourier transforms.
  text.take("offset");
  return make_instruction(unit::lds, {text.at(1)}, [=, to = text.at(0), data = text.at(1)](wave& self) {
    self.waits.issue(counter::lds, self.current, range_of(to));
    gather(self, to, data, self.exec(), [&](unsigned lane) { return swizzled(lane, pattern); });
  });
}

std::unique_ptr<instruction> decode_permute(statement& text) {
  const auto offset = static_cast<u32>(text.take_number("offset").value_or(0));
  const bool pulls = text.mnemonic == "ds_bpermute_b32";
  return make_instruction(unit::lds, {text.at(1), text.at(2)},
                          [=, to = text.at(0), address = text.at(1), data = text.at(2)](wave& self) {
                            self.waits.issue(counter::lds, self.current, range_of(to));
                            const auto named_by = [&](unsigned lane) {
                              return (self.vectors[address.index][lane] + offset) / 4 % self.lanes;
                            };
                            if (pulls) {
                              gather(self, to, data, self.exec(), named_by);
                              return;
                            }
                            lane_words pushed{};
                            for (unsigned lane = 0; lane < self.lanes; ++lane)
                              if (has_lane(self.exec(), lane)) pushed[named_by(lane)] = self.vectors[data.index][lane];
                            for (unsigned lane = 0; lane < self.lanes; ++lane)
                              if (has_lane(self.exec(), lane)) self.vectors[to.index][lane] = pushed[lane];
                          });
}

/// Each lane picks from its own row of 16, or from the other of its pair, by four bits of two scalars.
std::unique_ptr<instruction> decode_row_permute(statement& text) {
  std::vector<unsigned> modes = text.take_list("op_sel");
  modes.resize(2);
  const unsigned other_row = text.mnemonic == "v_permlanex16_b32" ? 16 : 0;
  return make_instruction(unit::vector, text.operands,
                          [other_row, reads_inactive = modes[0] != 0, gives_zero = modes[1] != 0, to = text.at(0),
                           data = text.at(1), low = text.at(2), high = text.at(3)](wave& self) {
                            const u64 picks = (self.scalar_value(low) & 0xffffffffU) | self.scalar_value(high) << 32U;
                            const auto source_of = [&](unsigned lane) {
                              return ((lane & ~15U) ^ other_row) | static_cast<unsigned>(picks >> lane % 16 * 4 & 15U);
                            };
                            const lane_words old = self.vectors[to.index];
                            const u64 readable = reads_inactive ? self.all_lanes() : self.exec();
                            gather(self, to, data, readable, source_of);
                            for (unsigned lane = 0; lane < self.lanes && !gives_zero; ++lane)
                              if (!has_lane(readable, source_of(lane))) self.vectors[to.index][lane] = old[lane];
                          });
}

}  // namespace

std::unique_ptr<instruction> decode_cross_lane(statement& text, const architecture& /*gpu*/) {
  const std::string& name = text.mnemonic;
  if (name == "ds_swizzle_b32") return decode_swizzle(text);
  if (is_among(name, "ds_bpermute_b32 ds_permute_b32")) return decode_permute(text);
  if (is_among(name, "v_permlane16_b32 v_permlanex16_b32")) return decode_row_permute(text);
  // These three ignore EXEC.
  if (name == "v_readfirstlane_b32") {
    return make_instruction(unit::vector, text.operands, [to = text.at(0), from = text.at(1)](wave& self) {
      self.set_scalar(to, self.lane_value(from, lowest_lane(self.exec())));
    });
  }
  if (name == "v_readlane_b32") {
    return make_instruction(
        unit::vector, text.operands, [to = text.at(0), from = text.at(1), lane = text.at(2)](wave& self) {
          self.set_scalar(to, self.lane_value(from, static_cast<unsigned>(self.scalar_value(lane) % self.lanes)));
        });
  }
  if (name == "v_writelane_b32") {
    if (text.at(1).is == operand::kind::real) throw unsupported_form{};
    return make_instruction(
        unit::vector, text.operands, [to = text.at(0), from = text.at(1), lane = text.at(2)](wave& self) {
          self.vectors[to.index][self.scalar_value(lane) % self.lanes] = static_cast<u32>(self.scalar_value(from));
        });
  }
  return nullptr;
}

}  // namespace lanewise::sim::machine_code
