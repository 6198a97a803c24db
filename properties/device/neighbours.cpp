// Calls that compare each item with the one beside it: run lengths and differences.

#include <lanewise/device/adjacent_difference.hpp>
#include <lanewise/device/run_length_encode.hpp>

#include "oracle/select.hpp"
#include "properties/device/scripted_call.hpp"
#include "properties/support/algebras.hpp"
#include "properties/support/pattern.hpp"

namespace lanewise::properties {
namespace {

using std::size_t, std::uint32_t, std::uint64_t, std::uint8_t;

template <bool NonTrivial, class Key, class Config, class Count>
void encodes(scripted_call& call) {
  using First = std::conditional_t<NonTrivial, uint32_t, Key>;
  const pattern heads(call.current, "rate", call.size(), call.cut.tile_items);
  auto& input = call.add_column<Key>("input", role::input, call.size());
  auto& firsts = call.add_column<First>("output", role::compacted_output, call.size());
  auto& lengths = call.add_column<Count>("lengths", role::compacted_output, call.size());
  auto& count = call.add_column<Count>("count", role::output, 1);
  call.maybe_in_place(firsts, input);

  call.fill = [&, heads](uint64_t seed) {
    std::vector<Key> keys;
    for (size_t index = 0; index < input.size; ++index) {
      keys.push_back(index == 0 || heads.picks(seed, index) ? static_cast<Key>(noise(seed, index)) : keys.back());
    }
    input.hold(keys);
    std::vector<First> found;
    std::vector<Count> sizes;
    for (const oracle::span& run : oracle::runs_from_heads(oracle::run_heads(keys, std::equal_to{}))) {
      if (NonTrivial && run.end - run.begin == 1) continue;
      found.push_back(NonTrivial ? static_cast<First>(run.begin) : static_cast<First>(keys[run.begin]));
      sizes.push_back(static_cast<Count>(run.end - run.begin));
    }
    firsts.expect(found);
    lengths.expect(sizes);
    count.expect(std::vector{static_cast<Count>(sizes.size())});
  };
  call.make = [&](const call_form& form) {
    return form([&](auto&... scratch) {
      if constexpr (NonTrivial) {
        return run_length_encode_non_trivial_runs<Config>(scratch..., input.data(), form.size, firsts.data(),
                                                          lengths.data(), count.data(), form.stream);
      } else {
        return run_length_encode<Config>(scratch..., input.data(), form.size, firsts.data(), lengths.data(),
                                         count.data(), form.stream);
      }
    });
  };
}

template <bool NonTrivial, class Key, class Config, class Count = uint32_t>
call_variant runs_variant(const char* name) {
  return scripted_variant<encodes<NonTrivial, Key, Config, Count>, Config, tables::run_lengths, sizeof(Key)>(
      name, sizeof(Count) == 1 ? UINT8_MAX : SIZE_MAX);
}

const family registered_runs("run_length_encode", {},
                             {
                                 runs_variant<false, uint32_t, default_config>("u32"),
                                 runs_variant<false, uint8_t, tiny_tiles, uint8_t>("u8_8x2_counted_in_u8"),
                                 runs_variant<true, uint64_t, ragged_tiles>("non_trivial_u64_70x4"),
                             });

template <bool Right, class Algebra, class Config>
void subtracts(scripted_call& call) {
  using T = typename Algebra::item;
  auto& input = call.add_column<T>("input", role::input, call.size());
  auto& output = call.add_column<T>("output", role::output, call.size());
  call.maybe_in_place(output, input);

  call.fill = [&](uint64_t seed) {
    const std::vector<T> items = made_by<T>(Algebra::make, seed, input.size);
    input.hold(items);
    std::vector<T> results = items;
    for (size_t i = 1; i < items.size(); ++i) {
      results[Right ? i - 1 : i] =
          Right ? Algebra::combine(items[i - 1], items[i]) : Algebra::combine(items[i], items[i - 1]);
    }
    output.expect(results);
  };
  call.make = [&](const call_form& form) {
    const auto op = Algebra::op(call.misused());
    return form([&](auto&... scratch) {
      if constexpr (Right) {
        return adjacent_difference_right<Config>(scratch..., input.data(), output.data(), form.size, op, form.stream);
      } else {
        return adjacent_difference<Config>(scratch..., input.data(), output.data(), form.size, op, form.stream);
      }
    });
  };
}

const family registered_differences("adjacent_difference", {},
                                    {
                                        scripted_variant<subtracts<false, composition<uint32_t>, default_config>,
                                                         default_config, tables::adjacent_difference, 4>("u32"),
                                        scripted_variant<subtracts<true, checked<8>, ragged_tiles>, ragged_tiles,
                                                         tables::adjacent_difference, 8>("right_checked_8_70x4"),
                                    });

}  // namespace
}  // namespace lanewise::properties
