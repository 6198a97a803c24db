// Scans and reductions of runs of equal keys, and scans by head flags.

#include <lanewise/device/reduce_by_key.hpp>
#include <lanewise/device/scan_by_key.hpp>
#include <lanewise/device/segmented_scan.hpp>

#include <optional>

#include "oracle/select.hpp"
#include "properties/device/large.hpp"
#include "properties/device/scripted_call.hpp"
#include "properties/support/algebras.hpp"
#include "properties/support/labels.hpp"
#include "properties/support/scratch.hpp"
#include "properties/support/sequence.hpp"

namespace lanewise::properties {
namespace {

using std::size_t, std::uint32_t, std::uint64_t, std::uint8_t;

enum class scan : uint8_t { inclusive, exclusive };
enum class marked : uint8_t { by_keys, by_keys_deterministic, by_flags };

template <class Key>
std::vector<oracle::span> hold_runs(column_of<Key>& keys, uint64_t seed, const pattern& heads) {
  const std::vector<Key> items = labelled_runs<Key>(seed, keys.size, heads);
  keys.hold(items);
  return oracle::runs_from_heads(oracle::run_heads(items, labels_match));
}

std::vector<oracle::span> hold_flags(column_of<uint8_t>& flags, uint64_t seed, const pattern& heads) {
  std::vector<bool> picked(flags.size);
  std::vector<uint8_t> bytes(flags.size);
  for (size_t index = 0; index < flags.size; ++index) {
    picked[index] = heads.picks(seed, index);
    if (picked[index]) bytes[index] = static_cast<uint8_t>(1U << (index % 8));
  }
  flags.hold(bytes);
  return oracle::runs_from_heads(picked);
}

template <scan Kind, marked Marked, class Key, class Algebra, class Config>
void scans(scripted_call& call) {
  using T = item_of<Algebra>;
  using reference = typename Algebra::reference;
  const pattern heads(call.current, "rate", call.size(), call.cut.tile_items);
  auto& keys = call.add_column<Key>("keys", role::input, call.size());
  auto& values = call.add_column<T>("values", role::input, call.size());
  auto& output = call.add_column<T>("output", role::output, call.size());
  call.maybe_in_place(output, values);
  if (std::same_as<Key, T>) call.maybe_in_place(output, keys);
  const T initial = Algebra::make(0, 0);

  call.fill = [=, &keys, &values, &output](uint64_t seed) {
    std::vector<oracle::span> runs;
    if constexpr (Marked == marked::by_flags) {
      runs = hold_flags(keys, seed, heads);
    } else {
      runs = hold_runs(keys, seed, heads);
    }
    values.hold(made_by<T>(Algebra::make, seed, values.size));
    const auto start = Kind == scan::exclusive ? std::optional(reference(initial)) : std::nullopt;
    output.expect(
        oracle::scan_segments(made_by<reference>(Algebra::make, seed, values.size), runs, start, Algebra::combine));
  };
  call.make = [=, &call, &keys, &values, &output](const call_form& form) {
    const auto op = Algebra::op(call.misused());
    const same_label equal{call.misused()};
    const Key* const marks = keys.data();
    const T* const input = values.data();
    return form([&](auto&... scratch) {
      if constexpr (Marked == marked::by_flags && Kind == scan::inclusive) {
        return segmented_inclusive_scan<Config>(scratch..., input, output.data(), marks, form.size, op, form.stream);
      } else if constexpr (Marked == marked::by_flags) {
        return segmented_exclusive_scan<Config>(scratch..., input, output.data(), marks, initial, form.size, op,
                                                form.stream);
      } else if constexpr (Marked == marked::by_keys && Kind == scan::inclusive) {
        return inclusive_scan_by_key<Config>(scratch..., marks, input, output.data(), form.size, op, equal,
                                             form.stream);
      } else if constexpr (Marked == marked::by_keys) {
        return exclusive_scan_by_key<Config>(scratch..., marks, input, output.data(), initial, form.size, op, equal,
                                             form.stream);
      } else {
        return deterministic_exclusive_scan_by_key<Config>(scratch..., marks, input, output.data(), initial, form.size,
                                                           op, equal, form.stream);
      }
    });
  };
}

template <scan Kind, marked Marked, class Key, class Algebra, class Config>
call_variant scan_variant(const char* name) {
  return scripted_variant<scans<Kind, Marked, Key, Algebra, Config>, Config, tables::scan_by_key,
                          sizeof(Key) + sizeof(item_of<Algebra>)>(name);
}

const family registered_scans_by_key(
    "scan_by_key", {.repeatable = true},
    {
        scan_variant<scan::inclusive, marked::by_keys, uint32_t, float_sum<float>, default_config>("f32_sum"),
        scan_variant<scan::inclusive, marked::by_keys, numbered<12>, checked<20>, tiny_tiles>("checked_20_8x2"),
        scan_variant<scan::exclusive, marked::by_keys, uint32_t, composition<uint32_t>, ragged_tiles>("exclusive_70x4"),
        scan_variant<scan::exclusive, marked::by_keys_deterministic, uint32_t, composition<uint32_t>, tiny_tiles>(
            "deterministic_exclusive_8x2"),
        scan_variant<scan::inclusive, marked::by_flags, uint8_t, checked<8>, ragged_tiles>("flags_checked_8_70x4"),
    });

template <class Key, class Algebra, class Config, class Count>
void reduces(scripted_call& call) {
  using T = item_of<Algebra>;
  using reference = typename Algebra::reference;
  const pattern heads(call.current, "rate", call.size(), call.cut.tile_items);
  auto& keys = call.add_column<Key>("keys", role::input, call.size());
  auto& values = call.add_column<T>("values", role::input, call.size());
  auto& firsts = call.add_column<Key>("keys output", role::compacted_output, call.size());
  auto& totals = call.add_column<T>("totals", role::compacted_output, call.size());
  auto& count = call.add_column<Count>("count", role::output, 1);
  call.maybe_in_place(firsts, keys);
  call.maybe_in_place(totals, values);

  call.fill = [&, heads](uint64_t seed) {
    const std::vector<oracle::span> runs = hold_runs(keys, seed, heads);
    values.hold(made_by<T>(Algebra::make, seed, values.size));
    std::vector<Key> first_keys;
    for (const oracle::span& run : runs) first_keys.push_back(keys.item_of(keys.contents, run.begin));
    firsts.expect(first_keys);
    totals.expect(
        oracle::reduce_segments(made_by<reference>(Algebra::make, seed, values.size), runs, {}, Algebra::combine));
    count.expect(std::vector{static_cast<Count>(runs.size())});
  };
  call.make = [&](const call_form& form) {
    return form([&](auto&... scratch) {
      return reduce_by_key<Config>(scratch..., keys.data(), values.data(), form.size, firsts.data(), totals.data(),
                                   count.data(), Algebra::op(call.misused()), same_label{call.misused()}, form.stream);
    });
  };
}

template <class Key, class Algebra, class Config, class Count = size_t>
call_variant reduce_variant(const char* name) {
  return scripted_variant<reduces<Key, Algebra, Config, Count>, Config, tables::reduce_by_key,
                          sizeof(Key) + sizeof(item_of<Algebra>)>(name, std::numeric_limits<Count>::max());
}

const family registered_reductions_by_key(
    "reduce_by_key", {.repeatable = true},
    {
        reduce_variant<uint32_t, float_sum<float>, default_config>("f32_sum"),
        reduce_variant<numbered<12>, checked<8>, ragged_tiles>("checked_8_70x4_many_launches"),
        reduce_variant<uint8_t, composition<uint32_t>, tiny_tiles, uint8_t>("8x2_counted_in_u8"),
    });

/// The last launch has fewer tiles than those before it, and must add what they counted only once.
void runs_over_several_launches(trial& /*current*/) {
  constexpr size_t size = (2 * 840) + 281;
  std::vector<numbered<12>> keys;
  for (size_t index = 0; index < size; ++index)
    keys.push_back(labelled<numbered<12>>(0, index, static_cast<unsigned>(1 + index / 7 % 3)));
  const device_array<numbered<12>> input(keys);
  const device_array<item_of<checked<8>>> values(made_by<item_of<checked<8>>>(checked<8>::make, 0, size));
  const device_array<size_t> count(1);
  const device_flag misused;
  expect_success(reduce_by_key<ragged_tiles>(input.data(), values.data(), size, input.data(), values.data(),
                                             count.data(), checked<8>::op(misused.data()), same_label{misused.data()}),
                 "making the call");
  expect_item("count", 0, (size + 6) / 7, count.read().front());
}

void floats_under_one_key_repeat(trial& current, size_t size) {
  const device_array<uint32_t> keys(std::vector<uint32_t>(size, 1));
  const device_array<float> values(made_by<float>(float_sum<float>::make, 1, size));
  const device_array<float> output(size);
  const device_flag misused;
  const auto bits = [&] {
    run_call(current, [&](void* scratch, size_t& bytes, hipStream_t stream) {
      return inclusive_scan_by_key(scratch, bytes, static_cast<const uint32_t*>(keys.data()),
                                   static_cast<const float*>(values.data()), output.data(), size, plus<float>{},
                                   same_label{misused.data()}, stream);
    });
    return output.read_bytes();
  };
  require(bits() == bits(), "two runs on the same input gave different bits");
}

const suite registered_others{
    {"device/reduce_by_key/last_launch_is_shorter", runs_over_several_launches, sampling::once_per_target},
    at_size("large/scan_by_key/rehearsal", floats_under_one_key_repeat, rehearsal, 12),
    at_size("large/scan_by_key/250000_floats_under_one_key", floats_under_one_key_repeat, 250'000, 12),
};

}  // namespace
}  // namespace lanewise::properties
