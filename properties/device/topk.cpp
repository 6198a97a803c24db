#include <lanewise/device/topk.hpp>

#include <algorithm>

#include "oracle/sort.hpp"
#include "properties/device/scripted_call.hpp"
#include "properties/support/keys.hpp"
#include "properties/support/noise.hpp"

namespace lanewise::properties {
namespace {

using std::size_t, std::uint32_t, std::uint64_t, std::uint8_t;

/// So that a sample is large enough to filter by, and a short input still has many shares.
using sampled_tiles = tile_config<8, 16, 1000, 1, 10>;

/// Puts the best keys where the sample will look, so that its threshold lets too few through.
void mislead_the_sample(std::vector<oracle::raw_key>& keys, const oracle::span& segment, size_t samples,
                        const oracle::sort_request& order) {
  if (segment.end < segment.begin + samples) return;
  const std::vector<oracle::raw_key> before = keys;
  const std::vector<size_t> best = oracle::sorted_indices(before, segment.begin, segment.end, order);
  for (size_t sample = 0; sample < samples; ++sample) {
    keys[best[sample]] = before[best.back()];
  }
  for (size_t sample = 0; sample < samples; ++sample) {
    keys[segment.begin + detail::sample_position(sample, samples, segment.end - segment.begin)] = before[best[sample]];
  }
}

template <class Key, bool Descending, bool Ordered, bool Segmented, class Config>
void selects(scripted_call& call) {
  constexpr key_type type = key_type_of<Key>;
  const oracle::sort_request order{type.format, 0, type.format.bits, Descending};
  const distribution shape = draw_distribution(call.current);
  const bool misleads = call.current.flag("misleads");
  const size_t k = call.current.flag("large_k")
                       ? call.current.count("k", call.size() / (Segmented ? 16 : 1) + 2, {call.cut.tile_items})
                       : 1 + call.current.number("k", 20);
  auto segments = Segmented ? draw_segments(call.current, call.size(), call.cut, segment_order::scattered)
                            : std::vector<oracle::span>{{0, call.size()}};
  segments.resize(std::min<size_t>(segments.size(), 40 + (2000 / (k + 1))));
  const auto offsets = Segmented ? std::make_shared<offset_columns<int>>(call, segments) : nullptr;
  const size_t places = Segmented ? k : std::min(k, call.size());
  auto& keys = call.add_column<Key>("keys input", role::input, call.size());
  auto& values = call.add_column<uint32_t>("values input", role::input, call.size());
  auto& best_keys = call.add_column<Key>("keys", role::output, segments.size() * places);
  auto& best_values = call.add_column<uint32_t>("values", role::output, segments.size() * places);

  call.fill = [=, &call, &keys, &values, &best_keys, &best_values](uint64_t seed) {
    std::vector<oracle::raw_key> raw = make_keys(type, shape, seed, keys.size);
    if (misleads && !segments.empty()) mislead_the_sample(raw, segments.front(), call.cut.tile_items, order);
    keys.hold_bytes(key_bytes(type, raw));
    const auto carried = made_by<uint32_t>([](uint64_t /*seed*/, size_t index) { return static_cast<uint32_t>(index); },
                                           seed, keys.size);
    values.hold(carried);
    std::vector<Key> found_keys(best_keys.size);
    std::vector<uint32_t> found_values(best_keys.size);
    std::vector<bool> written(best_keys.size);
    for (size_t segment = 0; segment < segments.size(); ++segment) {
      std::vector<size_t> best = oracle::sorted_indices(raw, segments[segment].begin, segments[segment].end, order);
      best.resize(std::min(best.size(), k));
      if (!Ordered) std::ranges::sort(best);
      for (size_t place = segment * places; const size_t index : best) {
        found_keys[place] = keys.item_of(keys.contents, index);
        found_values[place] = carried[index];
        written[place++] = true;
      }
    }
    best_keys.expect(found_keys, written);
    best_values.expect(found_values, written);
  };
  call.make = [=, &keys, &values, &best_keys, &best_values](const call_form& form) {
    return form([&](auto&... scratch) {
      if constexpr (Segmented) {
        return segmented_topk_pairs<Config, Descending, Ordered>(
            scratch..., keys.data(), best_keys.data(), values.data(), best_values.data(), form.size, k, segments.size(),
            offsets->begins.data(), offsets->ends.data(), {}, form.stream);
      } else {
        return topk_pairs<Config, Descending, Ordered>(scratch..., keys.data(), best_keys.data(), values.data(),
                                                       best_values.data(), form.size, k, {}, form.stream);
      }
    });
  };
}

template <class Key, bool Descending, bool Ordered, bool Segmented, class Config>
call_variant topk_variant(const char* name) {
  return scripted_variant<selects<Key, Descending, Ordered, Segmented, Config>, Config, tables::topk, sizeof(Key)>(
      name);
}

const family registered("topk", {.one_launch = false, .repeatable = true},
                        {
                            topk_variant<float, true, false, false, default_config>("largest_f32"),
                            topk_variant<std::int16_t, false, false, false, sampled_tiles>("smallest_i16_8x16"),
                            topk_variant<std::int16_t, true, true, true, sampled_tiles>("ordered_by_segment_i16_8x16"),
                            topk_variant<std::uint64_t, false, false, true, sampled_tiles>("by_segment_u64_8x16"),
                        });

}  // namespace
}  // namespace lanewise::properties
