#pragma once

#include <lanewise/device/partition.hpp>
#include <lanewise/device/select.hpp>
#include <lanewise/properties/expect.hpp>

#include <algorithm>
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

template <class Key, class Value>
struct split_arguments {
  const Key* keys;
  const std::uint8_t* flags;
  const Value* values;
  Key* first;
  Key* second;
  Key* rest;
  Value* first_values;
  std::size_t* counts;
  std::size_t size;
  unsigned* misused;
};

/// An input, and an output that may be the same array.
template <class T>
class column {
 public:
  column(trial& current, std::size_t size, bool in_place)
      : input_(std::vector(size, detail::poison<T>()), draw_offset<T>(current, "input_offset")),
        output_(size, draw_offset<T>(current, "output_offset")),
        in_place_(in_place) {}

  const std::vector<T>& items() const { return items_; }
  const T* input() const { return input_.data(); }
  const device_array<T>& output() const { return in_place_ ? input_ : output_; }

  void reset(std::vector<T> items) {
    items_ = std::move(items);
    input_.write(items_);
    output_.fill_with_poison();
  }

  /// In place, what follows the kept items is unspecified.
  void expect(const char* what, const std::vector<T>& kept) const {
    if (in_place_) return expect_items(what, kept, input_.read());
    expect_output(what, kept, output_);
    expect_items("input", items_, input_.read());
  }

 private:
  std::vector<T> items_;
  device_array<T> input_;
  device_array<T> output_;
  bool in_place_;
};

template <class Key, class Value>
class split_call final : public prepared_call {
 public:
  using arguments = split_arguments<Key, Value>;

  struct behaviour {
    hipError_t (*long_form)(const arguments&, hipStream_t, void*, std::size_t&);
    hipError_t (*short_form)(const arguments&, hipStream_t);
    split kind;
    std::size_t tile_items;
  };

  split_call(trial& current, std::size_t size, const behaviour& does)
      : does_(does),
        size_(size),
        seed_(current.seed("data")),
        first_picks_(current, "rate", size, does.tile_items),
        second_picks_(current, "second_rate", size, does.tile_items),
        keys_(current, size, does.kind < split::partition && current.flag("in_place")),
        values_(current, has_values() ? size : 0, has_values() && current.flag("values_in_place")),
        flags_(std::vector<std::uint8_t>(size), draw_offset<std::uint8_t>(current, "flags_offset")),
        second_(does.kind == split::three_way ? size : 0),
        rest_(does.kind >= split::two_way ? size : 0),
        counts_(does.kind == split::three_way ? 2U : 1U) {
    reset(false);
  }

  hipError_t call(void* scratch, std::size_t& scratch_bytes, hipStream_t stream) const override {
    return does_.long_form(current_arguments(), stream, scratch, scratch_bytes);
  }

  hipError_t call_short_form(hipStream_t stream) const override {
    return does_.short_form(current_arguments(), stream);
  }

  void reset(bool new_inputs) override {
    if (new_inputs) ++seed_;
    std::vector<Key> keys;
    std::vector<Value> values;
    std::vector<std::uint8_t> flags(size_);
    for (std::size_t index = 0; index < size_; ++index) {
      const unsigned label = first_picks_.picks(seed_, index) ? 1 : second_picks_.picks(~seed_, index) ? 2 : 3;
      keys.push_back(labelled<Key>(seed_ + 1, index, label));
      if (has_values()) values.push_back(labelled<Value>(seed_ + 2, index, label));
      if (label == 1) flags[index] = static_cast<std::uint8_t>(1U << (index % 8));
    }
    keys_.reset(finds_runs() ? labelled_runs<Key>(seed_, size_, first_picks_) : keys);
    values_.reset(values);
    flags_.write(flags);
    second_.fill_with_poison();
    rest_.fill_with_poison();
    counts_.fill_with_poison();
  }

  void check_results() const override {
    require(!misused_.is_set(), "a predicate was given something that it should not see");
    const auto with_label = [](unsigned label) { return [=](const Key& key) { return label_of(key) == label; }; };
    const std::vector<Key>& keys = keys_.items();
    const std::vector<bool> kept =
        finds_runs() ? oracle::run_heads(keys, labels_match) : oracle::flags_of(keys, with_label(1));
    const std::vector<Key> first = oracle::select(keys, kept);
    const std::vector<Key> others = oracle::select(keys, kept, false);

    expect_item("count", 0, first.size(), counts_.read().front());
    keys_.expect("output", does_.kind == split::partition ? oracle::partition(keys, kept) : first);
    if (has_values()) values_.expect("values", oracle::select(values_.items(), kept));
    if (does_.kind == split::two_way) expect_output("rejected", others, rest_);
    if (does_.kind == split::three_way) {
      const std::vector<bool> seconds = oracle::flags_of(others, with_label(2));
      const std::vector<Key> second = oracle::select(others, seconds);
      expect_item("count", 1, second.size(), counts_.read().back());
      expect_output("second", second, second_);
      expect_output("rest", oracle::select(others, seconds, false), rest_);
    }
  }

  std::vector<std::byte> output_bytes() const override {
    std::vector<std::byte> all;
    for (const auto& each : {keys_.output().read_bytes(), values_.output().read_bytes(), second_.read_bytes(),
                             rest_.read_bytes(), counts_.read_bytes()}) {
      all.insert(all.end(), each.begin(), each.end());
    }
    return all;
  }

 private:
  bool has_values() const { return does_.kind == split::unique_by_key; }
  bool finds_runs() const { return does_.kind == split::unique || has_values(); }

  arguments current_arguments() const {
    return {keys_.input(),  flags_.data(),  values_.input(),         keys_.output().data(),
            second_.data(), rest_.data(),   values_.output().data(), counts_.data(),
            size_,          misused_.data()};
  }

  behaviour does_;
  std::size_t size_;
  std::uint64_t seed_;
  pattern first_picks_;
  pattern second_picks_;
  column<Key> keys_;
  column<Value> values_;
  device_array<std::uint8_t> flags_;
  device_array<Key> second_;
  device_array<Key> rest_;
  device_array<std::size_t> counts_;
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

/// The library's own, so that sizes can aim at its boundaries.
template <split Kind, chosen_by By, class Config, class Key, class Value>
tiling split_tiling(target gpu) {
  using by_item = std::conditional_t<Kind == split::unique || Kind == split::unique_by_key,
                                     detail::by_run_heads<same_label>, detail::by_predicates<has_label>>;
  using rule = std::conditional_t<By == chosen_by::flags, detail::by_flags<const std::uint8_t*>, by_item>;
  using values =
      std::conditional_t<Kind == split::unique_by_key, detail::carried_values<const Value*, Value*>, detail::no_values>;
  using job = detail::split_job<const Key*, rule, values, std::size_t*, Key*>;
  return tiling_on(gpu, [&]<target Gpu>() {
    return detail::fitted<detail::split_kernel, job, Gpu, detail::split_tuning<Config, job>(Gpu)>();
  });
}

template <split Kind, class Key, class Config = default_config, chosen_by By = chosen_by::predicate,
          class Value = std::uint8_t>
call_variant split_variant(std::string name) {
  using arguments = split_arguments<Key, Value>;
  const auto prepare = [](trial& current, std::size_t size) -> std::unique_ptr<prepared_call> {
    const typename split_call<Key, Value>::behaviour does{
        [](const arguments& given, hipStream_t stream, void* scratch, std::size_t& bytes) {
          return call_split<Kind, By, Config>(given, stream, scratch, bytes);
        },
        [](const arguments& given, hipStream_t stream) { return call_split<Kind, By, Config>(given, stream); }, Kind,
        split_tiling<Kind, By, Config, Key, Value>(current.target()).tile_items};
    return std::make_unique<split_call<Key, Value>>(current, size, does);
  };
  return {std::move(name), split_tiling<Kind, By, Config, Key, Value>, prepare};
}

/// The default methods, on tiles so small that a short input takes several launches and look-back windows.
template <unsigned Threads, unsigned Items, std::size_t ItemsPerLaunch, unsigned Window>
using small_split =
    select_config<Threads, Items, block_load_method::default_method, block_load_method::default_method,
                  block_load_method::default_method, block_scan_algorithm::default_algorithm, ItemsPerLaunch, Window>;

}  // namespace lanewise::properties
