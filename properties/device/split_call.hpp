#pragma once

#include <lanewise/device/partition.hpp>
#include <lanewise/device/select.hpp>
#include <lanewise/properties/expect.hpp>

#include <algorithm>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "oracle/select.hpp"
#include "properties/device/family.hpp"
#include "properties/device/tiling.hpp"
#include "properties/support/arrays.hpp"
#include "properties/support/labels.hpp"

// Select, unique and partition. The first part is the items with label 1, or with a flag set, or that begin a run.
namespace lanewise::properties {

enum class split : std::uint8_t { select, unique, unique_by_key, partition, two_way, three_way };
enum class chosen_by : bool { predicate, flags };

template <class Key, class Value, class Count>
struct split_arguments {
  const Key* keys;
  const std::uint8_t* flags;
  const Value* values;
  Key* first;
  Key* second;
  Key* rest;
  Value* first_values;
  Count* counts;
  std::size_t size;
  unsigned* misused;
};

/// An input, and an output that may be the same array.
template <class T>
struct column_pair {
  column_pair(trial& current, const char* output_name, role output_use, std::size_t size, bool in_place)
      : input("input", role::input, size, draw_offset<T>(current, "input_offset")),
        output(output_name, output_use, size, draw_offset<T>(current, "output_offset")) {
    if (in_place) output.lie_on(input);
  }

  column_of<T> input;
  column_of<T> output;
};

template <class Key, class Value, class Count>
class split_call final : public prepared_call {
 public:
  struct behaviour {
    hipError_t (*call)(const split_arguments<Key, Value, Count>&, const call_form&);
    split kind;
    chosen_by by;
    std::size_t tile_items;
  };

  split_call(trial& current, std::size_t size, const behaviour& does)
      : prepared_call(size),
        does_(does),
        seed_(current.seed("data")),
        first_picks_(current, "rate", size, does.tile_items),
        second_picks_(current, "second_rate", size, does.tile_items),
        keys_(current, "output", does.kind == split::partition ? role::output : role::compacted_output, size,
              does.kind < split::partition && current.flag("in_place")),
        values_(current, "values", role::compacted_output, has_values() ? size : 0,
                has_values() && current.flag("values_in_place")),
        flags_("flags", role::input, size, draw_offset<std::uint8_t>(current, "flags_offset")),
        second_("second", role::compacted_output, does.kind == split::three_way ? size : 0),
        rest_("rest", role::compacted_output, does.kind >= split::two_way ? size : 0),
        counts_("count", role::output, does.kind == split::three_way ? 2U : 1U) {
    add(keys_.input);
    add(keys_.output);
    if (has_values()) {
      add(values_.input);
      add(values_.output);
    }
    if (does.by == chosen_by::flags) add(flags_);
    if (does.kind == split::three_way) add(second_);
    if (does.kind >= split::two_way) add(rest_);
    add(counts_);
    reset(false);
  }

  hipError_t call(const call_form& form) const override {
    return does_.call({keys_.input.data(), flags_.data(), values_.input.data(), keys_.output.data(), second_.data(),
                       rest_.data(), values_.output.data(), counts_.data(), form.size, misused_.data()},
                      form);
  }

 private:
  bool has_values() const { return does_.kind == split::unique_by_key; }
  bool finds_runs() const { return does_.kind == split::unique || has_values(); }

  void generate(bool new_inputs) override {
    if (new_inputs) ++seed_;
    std::vector<Key> keys;
    std::vector<Value> values;
    std::vector<std::uint8_t> flags(size());
    for (std::size_t index = 0; index < size(); ++index) {
      const unsigned label = first_picks_.picks(seed_, index) ? 1 : second_picks_.picks(~seed_, index) ? 2 : 3;
      keys.push_back(labelled<Key>(seed_ + 1, index, label));
      if (has_values()) values.push_back(labelled<Value>(seed_ + 2, index, label));
      if (label == 1) flags[index] = static_cast<std::uint8_t>(1U << (index % 8));
    }
    if (finds_runs()) keys = labelled_runs<Key>(seed_, size(), first_picks_);
    keys_.input.hold(keys);
    values_.input.hold(values);
    flags_.hold(flags);
    ask_oracle(keys, values);
  }

  void ask_oracle(const std::vector<Key>& keys, const std::vector<Value>& values) {
    const auto with_label = [](unsigned label) { return [=](const Key& key) { return label_of(key) == label; }; };
    const std::vector<bool> kept =
        finds_runs() ? oracle::run_heads(keys, labels_match) : oracle::flags_of(keys, with_label(1));
    const std::vector<Key> first = oracle::select(keys, kept);
    std::vector<Key> others = oracle::select(keys, kept, false);
    std::vector counts{static_cast<Count>(first.size())};

    keys_.output.expect(does_.kind == split::partition ? oracle::partition(keys, kept) : first);
    if (has_values()) values_.output.expect(oracle::select(values, kept));
    if (does_.kind == split::three_way) {
      const std::vector<bool> seconds = oracle::flags_of(others, with_label(2));
      second_.expect(oracle::select(others, seconds));
      counts.push_back(static_cast<Count>(second_.written));
      others = oracle::select(others, seconds, false);
    }
    rest_.expect(others);
    counts_.expect(counts);
  }

  void check_operands() const override {
    require(!misused_.is_set(), "a predicate was given something that it should not see");
  }

  behaviour does_;
  std::uint64_t seed_;
  pattern first_picks_;
  pattern second_picks_;
  column_pair<Key> keys_;
  column_pair<Value> values_;
  column_of<std::uint8_t> flags_;
  column_of<Key> second_;
  column_of<Key> rest_;
  column_of<Count> counts_;
  device_flag misused_;
};

/// The long form, or with no scratch the short one.
template <split Kind, chosen_by By, class Config, class Arguments, class... Scratch>
hipError_t call_split(const Arguments& given, hipStream_t stream, Scratch&... scratch) {
  const auto& [keys, flags, values, first, second, rest, first_values, counts, size, misused] = given;
  [[maybe_unused]] const has_label first_if{1, misused};
  if constexpr (Kind == split::select && By == chosen_by::flags) {
    return lanewise::select<Config>(scratch..., keys, flags, first, counts, size, stream);
  } else if constexpr (Kind == split::select) {
    return lanewise::select<Config>(scratch..., keys, first, counts, size, first_if, stream);
  } else if constexpr (Kind == split::unique) {
    return lanewise::unique<Config>(scratch..., keys, first, counts, size, same_label{misused}, stream);
  } else if constexpr (Kind == split::unique_by_key) {
    return lanewise::unique_by_key<Config>(scratch..., keys, values, first, first_values, counts, size,
                                           same_label{misused}, stream);
  } else if constexpr (Kind == split::partition && By == chosen_by::flags) {
    return lanewise::partition<Config>(scratch..., keys, flags, first, counts, size, stream);
  } else if constexpr (Kind == split::partition) {
    return lanewise::partition<Config>(scratch..., keys, first, counts, size, first_if, stream);
  } else if constexpr (Kind == split::two_way && By == chosen_by::flags) {
    return lanewise::partition_two_way<Config>(scratch..., keys, flags, first, rest, counts, size, stream);
  } else if constexpr (Kind == split::two_way) {
    return lanewise::partition_two_way<Config>(scratch..., keys, first, rest, counts, size, first_if, stream);
  } else {
    return lanewise::partition_three_way<Config>(scratch..., keys, first, second, rest, counts, size, first_if,
                                                 has_label{2, misused}, stream);
  }
}

template <split Kind, class Key, class Config = default_config, chosen_by By = chosen_by::predicate,
          class Value = std::uint8_t, class Count = std::size_t>
call_variant split_variant(std::string name) {
  using by_item = std::conditional_t<Kind == split::unique || Kind == split::unique_by_key,
                                     detail::by_run_heads<same_label>, detail::by_predicates<has_label>>;
  using rule = std::conditional_t<By == chosen_by::flags, detail::by_flags<const std::uint8_t*>, by_item>;
  using values =
      std::conditional_t<Kind == split::unique_by_key, detail::carried_values<const Value*, Value*>, detail::no_values>;
  using job = detail::split_job<const Key*, rule, values, Count*, Key*>;
  const auto prepare = [](trial& current, std::size_t size) -> std::unique_ptr<prepared_call> {
    const typename split_call<Key, Value, Count>::behaviour does{
        [](const split_arguments<Key, Value, Count>& given, const call_form& form) {
          return form([&](auto&... scratch) { return call_split<Kind, By, Config>(given, form.stream, scratch...); });
        },
        Kind, By, tiling_of<job, Config>(current.target()).tile_items};
    return std::make_unique<split_call<Key, Value, Count>>(current, size, does);
  };
  return {std::move(name), tiling_of<job, Config>, prepare, std::numeric_limits<Count>::max()};
}

/// With a count that holds only a few tiles' items.
template <split Kind, class Count, chosen_by By = chosen_by::predicate>
call_variant narrow_count_variant(std::string name) {
  return split_variant<Kind, std::uint8_t, select_config<8, 2>, By, std::uint8_t, Count>(std::move(name));
}

/// The default methods, on tiles so small that a short input takes several launches and look-back windows.
template <unsigned Threads, unsigned Items, std::size_t ItemsPerLaunch, unsigned Window>
using small_split =
    select_config<Threads, Items, block_load_method::default_method, block_load_method::default_method,
                  block_load_method::default_method, block_scan_algorithm::default_algorithm, ItemsPerLaunch, Window>;

}  // namespace lanewise::properties
