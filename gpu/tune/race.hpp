#pragma once

// The program that `tune` builds for each round: one object for each candidate, and one that calls `race_main`.

#include <map>
#include <memory>
#include <span>

#include "gpu/workloads/list.hpp"

namespace lanewise::tune {

template <std::size_t Track>
using workload_of = bench::workload_at<bench::jobs::tuned, Track>;

using candidate = hipError_t (*)(const bench::workload& arrays, void* scratch, std::size_t& bytes);

/// By number. The lowest is the one to beat, and the others must give its output.
std::map<unsigned, candidate>& candidates();

/// Row is a tuned_row, as the tuner prints it.
template <std::size_t Track, class Row>
bool enter(unsigned number) {
  candidates()[number] = [](const bench::workload& arrays, void* scratch, std::size_t& bytes) {
    return dynamic_cast<const workload_of<Track>&>(arrays).template call<tuned_config<Row>>(scratch, bytes);
  };
  return true;
}

/// Prints a line for each track, in the order of their numbers. It needs no GPU.
int list_tracks();

using make_workload = std::unique_ptr<bench::workload> (*)(std::size_t size, unsigned variant);

/// With no candidates, prints the GPU and its row of the table. Otherwise races them, and prints each
/// one's number, microseconds and share of a copy, or its number and why it is out. Returns the exit code.
int report(std::span<const tuning_row> rows, std::size_t item_bytes, std::size_t size,
           const std::vector<bench::tuning_run>& runs, make_workload make);

template <std::size_t Track>
int race_main(std::size_t size) {
  using workload = workload_of<Track>;
  return report(workload::table::rows, bench::item_bytes_of<workload>, size, workload::tuning_runs(),
                [](std::size_t items, unsigned variant) -> std::unique_ptr<bench::workload> {
                  return std::make_unique<workload>(items, variant);
                });
}

}  // namespace lanewise::tune
