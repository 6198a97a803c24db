#include "machine_code/instructions/vector_step.hpp"

#include <algorithm>
#include <cstring>

#include "machine_code/instructions/arithmetic.hpp"

namespace lanewise::sim::machine_code {
namespace {

struct wide_words {
  lane_words low;
  lane_words high;
};

/// Visits 32 lanes at a time, since the compiler makes vector code only of a loop whose length it knows.
template <class Visit>
void for_each_lane(const wave& self, Visit visit) {
  for (std::size_t lane = 0; lane < 32; ++lane) visit(lane);
  if (self.lanes == 32) return;
  for (std::size_t lane = 32; lane < 64; ++lane) visit(lane);
}

bool is_modified(const vector_source& source) {
  return source.field.width != 32 || source.place.negated || source.place.absolute || source.is_half_for_float;
}

void modify(const wave& self, const vector_source& source, wide_words& value) {
  if (source.field.width != 32) {
    const unsigned above = 32 - source.field.shift - source.field.width;
    const unsigned below = 32 - source.field.width;
    const u32 kept = source.place.sign_extended ? ~0U : ~0U >> below;
    for_each_lane(self, [&](std::size_t lane) {
      value.low[lane] = static_cast<u32>(static_cast<i32>(value.low[lane] << above) >> below) & kept;
    });
  }
  if (source.is_half_for_float)
    for_each_lane(self, [&](std::size_t lane) { value.low[lane] = std::bit_cast<u32>(from_half(value.low[lane])); });
  if (!source.place.absolute && !source.place.negated) return;
  const u32 sign = 1U << (source.type.bits - 1U) % 32;
  const u32 kept = source.place.absolute ? ~sign : ~0U;
  const u32 flipped = source.place.negated ? sign : 0;
  lane_words& top = source.type.bits == 64 ? value.high : value.low;
  for_each_lane(self, [&](std::size_t lane) { top[lane] = (top[lane] & kept) ^ flipped; });
}

unsigned indexed(const wave& self, unsigned first, bool is_relative) {
  return is_relative ? (first + (self.scalars[scalar::m0] & 0xffU)) % first_accumulator : first;
}

lane_values fetch(const wave& self, const vector_source& source, bool is_relative, wide_words& buffer) {
  const bool is_wide = source.type.bits == 64;
  if (source.place.is == operand::kind::vector) {
    const lane_words* const first = &self.vectors[indexed(self, source.place.index, is_relative)];
    if (!is_modified(source)) return {first->data(), is_wide ? first[1].data() : nullptr};
    buffer.low = first[0];
    if (is_wide) buffer.high = first[1];
  } else {
    const u64 value = self.scalar_value(source.place);
    for_each_lane(self, [&](std::size_t lane) { buffer.low[lane] = static_cast<u32>(value); });
    if (is_wide) for_each_lane(self, [&](std::size_t lane) { buffer.high[lane] = static_cast<u32>(value >> 32U); });
  }
  if (is_modified(source)) modify(self, source, buffer);
  return {buffer.low.data(), buffer.high.data()};
}

/// Returns the lanes that take part.
u64 move_lanes(const wave& self, const lane_movement& movement, const vector_source& source, wide_words& moved) {
  const u64 readable = movement.reads_inactive ? self.all_lanes() : self.exec();
  u64 written = movement.written_lanes;
  for (unsigned lane = 0; lane < self.lanes; ++lane) {
    const unsigned from = movement.sources[lane];
    const bool has_source = from < self.lanes && has_lane(readable, from);
    const u64 value = has_source ? self.lane_value(source.place, from) : 0;
    moved.low[lane] = static_cast<u32>(value);
    moved.high[lane] = static_cast<u32>(value >> 32U);
    if (!has_source && !movement.gives_zero) written &= ~(u64{1} << lane);
  }
  if (is_modified(source)) modify(self, source, moved);
  return written;
}

/// The modifiers of a float result. Clamping is to the range from 0 to 1, and makes a NaN zero.
template <class T>
void scale_and_clamp(const vector_step& step, operation_data data) {
  data.sources[0] = {data.low, data.high};
  for (unsigned lane = 0; lane < data.lanes; ++lane) {
    const f64 value = static_cast<f64>(tables::read<T, 0>(data, lane)) * step.factor;
    tables::write(data, lane, static_cast<T>(!step.clamps ? value : value > 0 ? std::min(value, 1.0) : 0));
  }
}

void write_lanes(const wave& self, u64 lanes, const lane_words& from, lane_words& to) {
  if (lanes == self.all_lanes()) {
    std::memcpy(to.data(), from.data(), self.lanes * sizeof(u32));
    return;
  }
  for (; lanes != 0; lanes &= lanes - 1) to[lowest_lane(lanes)] = from[lowest_lane(lanes)];
}

}  // namespace

void vector_step::compute(const wave& self, step_result& result) const {
  std::array<wide_words, 3> buffers;
  operation_data data{.low = result.low.data(),
                      .high = result.high.data(),
                      .flags_in = self.lane_mask(flags_source),
                      .lanes = self.lanes,
                      .immediate = immediate,
                      .clamps = clamps};
  result.written_lanes = self.exec();
  for (unsigned index = 0; index < function->source_count; ++index) {
    if (index == 0 && movement) {
      result.written_lanes &= move_lanes(self, *movement, sources[0], buffers[0]);
      data.sources[0] = {buffers[0].low.data(), buffers[0].high.data()};
    } else {
      const bool is_relative = index == 0 && (indexing.source || self.indexing.source);
      data.sources[index] = fetch(self, sources[index], is_relative, buffers[index]);
    }
  }
  function->compute(data);
  result.flags = data.flags_out & result.written_lanes;
  if (!function->result.is_float || (!clamps && factor == 1)) return;
  if (function->result.bits == 16) scale_and_clamp<f16>(*this, data);
  if (function->result.bits == 32) scale_and_clamp<f32>(*this, data);
  if (function->result.bits == 64) scale_and_clamp<f64>(*this, data);
}

void vector_step::commit(wave& self, const step_result& result) const {
  if (function->writes_flag) self.set_lane_mask(flags_destination, result.flags);
  if (sets_exec) self.set_lane_mask(scalar::exec, result.flags);
  if (function->result.bits == 0) return;

  lane_words* const first =
      &self.vectors[indexed(self, destination, indexing.destination || self.indexing.destination)];
  if (field.width == 32) {
    write_lanes(self, result.written_lanes, result.low, first[0]);
    if (function->result.bits == 64) write_lanes(self, result.written_lanes, result.high, first[1]);
    return;
  }
  const unsigned unused = 32 - field.width;
  const u32 in_field = ~0U >> unused << field.shift;
  const u32 from_result = rest == other_bits::sign_extended ? ~0U << field.shift : in_field;
  const u32 from_old = rest == other_bits::kept ? ~in_field : 0;
  lane_words merged;
  for_each_lane(self, [&](std::size_t lane) {
    const auto extended = static_cast<u32>(static_cast<i32>(result.low[lane] << unused) >> unused);
    merged[lane] = (extended << field.shift & from_result) | (first[0][lane] & from_old);
  });
  write_lanes(self, result.written_lanes, merged, first[0]);
}

}  // namespace lanewise::sim::machine_code
