// Reductions and scans of segments that offsets give, and batches of copies.

#include <lanewise/device/batch_copy.hpp>
#include <lanewise/device/segmented_reduce.hpp>
#include <lanewise/device/segmented_scan.hpp>
#include <lanewise/properties/suite.hpp>

#include <functional>
#include <optional>

#include "properties/device/scripted_call.hpp"
#include "properties/support/algebras.hpp"
#include "properties/support/scratch.hpp"
#include "properties/support/sequence.hpp"

namespace lanewise::properties {
namespace {

using std::size_t, std::uint32_t, std::uint64_t, std::uint8_t;

enum class work : uint8_t { reduce, inclusive_scan, exclusive_scan };

/// More than any config here gives a block each.
constexpr size_t many_segments = detail::few_segments(detail::by_segment::reduce, 5) + 1;

/// In half the cases, empty segments among the others make them so many that the call walks through them.
std::vector<oracle::span> maybe_padded(trial& current, std::vector<oracle::span> segments) {
  if (current.number("padded", 1) == 0) return segments;
  const uint64_t seed = current.seed("padding");
  while (segments.size() < many_segments) {
    const size_t place = noise(seed, segments.size()) % (segments.size() + 1);
    const size_t offset = place > 0 ? segments[place - 1].end : segments.empty() ? 0 : segments.front().begin;
    segments.insert(segments.begin() + static_cast<std::ptrdiff_t>(place), {offset, offset});
  }
  return segments;
}

template <work Work, class Algebra, class Offset, class Config>
void walks(scripted_call& call) {
  using T = item_of<Algebra>;
  using reference = typename Algebra::reference;
  constexpr bool reduces = Work == work::reduce;
  // An array that the call cannot measure must hold an item, or it could not be told from one that begins where it
  // does.
  const size_t size = std::max<size_t>(call.size(), 1);
  const auto wildest = reduces ? segment_order::overlapping : segment_order::scattered;
  const auto segments = maybe_padded(call.current, draw_segments(call.current, call.size(), call.cut, wildest));
  const offset_columns<Offset> offsets(call, segments);
  auto& input = call.add_column<T>("input", role::input, size);
  auto& output = call.add_column<T>("output", role::output, reduces ? segments.size() : size);
  input.in_segments = true;
  output.in_segments = !reduces;
  if (!reduces) call.maybe_in_place(output, input);
  const T initial = Algebra::make(0, 0);

  call.fill = [=, &input, &output](uint64_t seed) {
    input.hold(made_by<T>(Algebra::make, seed, size));
    const auto items = made_by<reference>(Algebra::make, seed, size);
    const auto start = Work != work::inclusive_scan ? std::optional(reference(initial)) : std::nullopt;
    if constexpr (reduces) {
      output.expect(oracle::reduce_segments(items, segments, start, Algebra::combine));
    } else {
      output.expect(oracle::scan_segments(items, segments, start, Algebra::combine),
                    oracle::covered_by(segments, size));
    }
  };
  call.make = [=, &call, &input, &output](const call_form& form) {
    const auto op = Algebra::op(call.misused());
    const size_t count = call.count_for(form, offsets.begins.size);
    const Offset* const begins = offsets.begins.data();
    const Offset* const ends = offsets.ends.data();
    return form([&](auto&... scratch) {
      if constexpr (reduces) {
        return segmented_reduce<Config>(scratch..., input.data(), output.data(), count, begins, ends, op, initial,
                                        form.stream);
      } else if constexpr (Work == work::inclusive_scan) {
        return segmented_inclusive_scan<Config>(scratch..., input.data(), output.data(), count, begins, ends, op,
                                                form.stream);
      } else {
        return segmented_exclusive_scan<Config>(scratch..., input.data(), output.data(), count, begins, ends, initial,
                                                op, form.stream);
      }
    });
  };
}

template <work Work, class Algebra, class Offset, class Config>
call_variant walk_variant(const char* name) {
  return scripted_variant<walks<Work, Algebra, Offset, Config>, Config, tables::segment_reduce,
                          sizeof(item_of<Algebra>)>(name);
}

const family registered_reductions(
    "segmented_reduce", {.one_launch = false, .repeatable = true},
    {
        walk_variant<work::reduce, composition<uint32_t>, int, tiny_tiles>("u32_composition_8x2"),
        walk_variant<work::reduce, float_sum<float>, int, few_blocks>("f32_sum"),
    });

/// Three segments of several tiles, and as many empty ones as given. Few are cut into chunks, whose last block to
/// finish has several waves. In a walk, one such block takes each by a plain reduction, straight after the last.
template <unsigned Blocks, size_t Empty>
void reduces_long_segments(trial& current) {
  const size_t length = 280 + current.count("more_items", 300, {70});
  const std::vector<uint32_t> items = current.items<uint32_t>("data", 3 * length, 1000);
  std::vector<oracle::span> segments;
  std::vector<size_t> bounds{0};
  while (segments.size() < 3 + Empty) {
    segments.push_back({bounds.back(), std::min(bounds.back() + length, items.size())});
    bounds.push_back(segments.back().end);
  }
  const device_array<uint32_t> input(items);
  const device_array<size_t> offsets(bounds);
  const device_array<uint32_t> totals(segments.size());
  run_call(current, [&](void* scratch, size_t& bytes, hipStream_t stream) {
    return segmented_reduce<tile_config<70, 1, SIZE_MAX, 1, Blocks>>(scratch, bytes, input.data(), totals.data(),
                                                                     segments.size(), offsets.data(),
                                                                     offsets.data() + 1, plus<uint32_t>{}, 0U, stream);
  });
  expect_items("totals", oracle::reduce_segments(items, segments, std::optional(0U), std::plus{}), totals.read());
}

const suite registered_long{
    {"device/segmented_reduce/long_segments_in_a_row", reduces_long_segments<1, many_segments>},
    {"device/segmented_reduce/long_segments_in_chunks", reduces_long_segments<12, 0>},
};

const family registered_scans(
    "segmented_scan", {.one_launch = false},
    {
        walk_variant<work::inclusive_scan, checked<8>, int, ragged_tiles>("checked_8_70x4"),
        walk_variant<work::exclusive_scan, composition<uint32_t>, int, tiny_tiles>("exclusive_8x2"),
    });

/// Each segment of the input goes to the same segment of the output, which is aligned differently.
template <bool AsBytes, class T, class Config>
void copies(scripted_call& call) {
  const size_t size = call.size() * (AsBytes ? 16 : 1);
  const auto segments = draw_segments(call.current, size, {call.cut.threads, size / 4, size}, segment_order::scattered);
  auto& input = call.add_column<T>("input", role::input, size);
  auto& output = call.add_column<T>("output", role::output, size);
  auto& sources = call.add_column<const T*>("sources", role::input, segments.size());
  auto& destinations = call.add_column<T*>("destinations", role::input, segments.size());
  auto& sizes = call.add_column<int>("sizes", role::input, segments.size());

  call.fill = [&, segments, size](uint64_t seed) {
    const std::vector<T> items = made_by<T>(wrapping_sum<T>::make, seed, size);
    std::vector<const T*> from;
    std::vector<T*> to;
    std::vector<int> lengths;
    for (const oracle::span& each : segments) {
      from.push_back(input.data() + each.begin);
      to.push_back(output.data() + each.begin);
      lengths.push_back(static_cast<int>(each.end) - static_cast<int>(each.begin));
    }
    input.hold(items);
    sources.hold(from);
    destinations.hold(to);
    sizes.hold(lengths);
    output.expect(items, oracle::covered_by(segments, size));
  };
  call.make = [&](const call_form& form) {
    const size_t count = call.count_for(form, sizes.size);
    return form([&](auto&... scratch) {
      if constexpr (AsBytes) {
        return batch_memcpy<Config>(scratch..., sources.data(), destinations.data(), sizes.data(), count, form.stream);
      } else {
        return batch_copy<Config>(scratch..., sources.data(), destinations.data(), sizes.data(), count, form.stream);
      }
    });
  };
}

const family registered_copies(
    "batch_copy", {.one_launch = false, .sees_its_arrays = false},
    {
        scripted_variant<copies<true, uint8_t, ragged_tiles>, ragged_tiles, tables::batch_copy, 16>("bytes_70x4"),
        scripted_variant<copies<false, uint64_t, tiny_tiles>, tiny_tiles, tables::batch_copy, 8>("u64_8x2"),
    });

}  // namespace
}  // namespace lanewise::properties
