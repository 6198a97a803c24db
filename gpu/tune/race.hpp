#pragma once

// The program that `tune` builds for each round: one object for each candidate, and one that calls `race_main`.

#include <lanewise/device/launch.hpp>
#include <lanewise/device/tuning_tables.hpp>

#include <map>
#include <memory>
#include <span>

#include "gpu/bench/measure.hpp"

namespace lanewise::tune {

/// The arrays of one table's calls, for one item type. A subclass has the `table`, the `item_bytes` that it looks up,
/// and `call<Tuning>(scratch, bytes)`.
struct workload {
  workload() = default;
  workload(const workload&) = delete;
  workload& operator=(const workload&) = delete;
  virtual ~workload() = default;

  virtual std::vector<bench::region> inputs() const = 0;
  /// Exactly what a call writes, once one has run.
  virtual std::vector<bench::region> outputs() const = 0;
};

using candidate = hipError_t (*)(const workload& arrays, void* scratch, std::size_t& bytes);

/// By number. The lowest is the one to beat, and the others must give its output.
std::map<unsigned, candidate>& candidates();

/// A config for every kind of call.
template <detail::tuning Tuning, radix_sort_path Path = radix_sort_path::onesweep>
struct tuned_config {
  static constexpr radix_sort_path detail_path = Path;
  static constexpr detail::tuning detail_scan = Tuning;
  static constexpr detail::tuning detail_reduce = Tuning;
  static constexpr detail::tuning detail_select = Tuning;
  static constexpr detail::tuning detail_sort = Tuning;
  static constexpr detail::tuning detail_transform = Tuning;
};

template <std::derived_from<workload> Workload, detail::tuning Tuning>
bool enter(unsigned number) {
  candidates()[number] = [](const workload& arrays, void* scratch, std::size_t& bytes) {
    return dynamic_cast<const Workload&>(arrays).template call<Tuning>(scratch, bytes);
  };
  return true;
}

/// With no candidates, prints the GPU and its row of the table. Otherwise races them, and prints each
/// one's number, microseconds and share of a copy, or its number and why it is out. Returns the exit code.
int report(std::span<const detail::tuning_row> table, std::size_t item_bytes,
           const std::function<std::unique_ptr<workload>()>& make_arrays);

template <std::derived_from<workload> Workload>
int race_main(std::size_t size) {
  return report(Workload::table, Workload::item_bytes, [size] { return std::make_unique<Workload>(size); });
}

}  // namespace lanewise::tune
