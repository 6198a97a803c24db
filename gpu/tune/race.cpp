#include "race.hpp"

#include <algorithm>
#include <iostream>
#include <iterator>
#include <stdexcept>

#include "gpu/workloads/measure.hpp"

namespace lanewise::tune {
namespace {

using bench::check;

void print_row(std::span<const tuning_row> rows, std::size_t item_bytes) {
  hipDeviceProp_t device{};
  check(hipGetDeviceProperties(&device, 0));
  target gpu{};
  check(detail::backend::stream_target(nullptr, gpu));
  const detail::tuning row = detail::look_up(rows, gpu, item_bytes);
  std::cout << "name " << device.name << "\ntarget " << detail::describe(gpu).name << "\nthreads " << row.threads
            << "\nitems " << row.items << "\nresident_blocks " << row.resident_blocks << "\nprefetch_tiles "
            << row.prefetch_tiles << "\nwindow " << row.window << "\nslices " << row.slices << "\nblocks " << row.blocks
            << '\n';
}

using workloads = std::vector<std::unique_ptr<bench::workload>>;

void race(const workloads& runs) {
  std::size_t bytes = 0;
  for (const auto& entered : candidates()) {
    for (const auto& run : runs) {
      bytes = std::max(bytes, bench::scratch_needed([&](void* scratch, std::size_t& needed) {
                         return entered.second(*run, scratch, needed);
                       }));
    }
  }
  const bench::device_memory scratch = bench::allocate(bytes);
  const auto work_of = [&](candidate call) -> bench::gpu_work {
    return [&, call] {
      for (const auto& run : runs) {
        if (const hipError_t error = call(*run, scratch.get(), bytes); error != hipSuccess) return error;
      }
      return hipSuccess;
    };
  };
  const bench::gpu_work to_beat = work_of(candidates().begin()->second);
  check(to_beat());
  std::vector<bench::region> inputs;
  std::vector<bench::region> outputs;
  for (const auto& run : runs) {
    std::ranges::copy(run->inputs(), std::back_inserter(inputs));
    std::ranges::copy(run->outputs(), std::back_inserter(outputs));
  }

  std::vector<unsigned> numbers;
  std::vector<bench::gpu_work> sides;
  for (const auto& [number, call] : candidates()) {
    // A GPU refuses to launch a block that needs more registers than it has.
    if (const hipError_t error = work_of(call)(); error != hipSuccess) {
      static_cast<void>(hipGetLastError());
      std::cout << number << " refused: " << hipGetErrorString(error) << '\n';
    } else if (bench::same_output(to_beat, work_of(call), outputs)) {
      numbers.push_back(number);
      sides.push_back(work_of(call));
    } else {
      throw std::runtime_error("candidate " + std::to_string(number) + " gives another output than the first");
    }
  }

  const bench::region copied = inputs.front();
  const bench::device_memory copy = bench::allocate(copied.bytes);
  sides.emplace_back([&] { return hipMemcpyAsync(copy.get(), copied.data, copied.bytes, hipMemcpyDeviceToDevice); });
  const std::vector<double> seconds = bench::median_seconds(sides);
  const std::size_t moved = bench::total_bytes(inputs) + bench::total_bytes(outputs);
  for (std::size_t side = 0; side < numbers.size(); ++side) {
    std::cout << numbers[side] << ' ' << seconds[side] * 1e6 << ' '
              << bench::share_of_copy(moved, seconds[side], copied.bytes, seconds.back()) << '\n';
  }
}

}  // namespace

std::map<unsigned, candidate>& candidates() {
  static std::map<unsigned, candidate> all;
  return all;
}

int list_tracks() {
  bench::for_each_workload<bench::jobs::tuned>([]<class Workload, std::size_t>() {
    constexpr bench::tuning_track track = Workload::track;
    std::cout << track.table << ' ' << bench::item_bytes_of<Workload> << ' ' << track.power << ' ' << track.sorts << ' '
              << track.prefetches << ' ' << track.sweeps << '\n';
  });
  return 0;
}

int report(std::span<const tuning_row> rows, std::size_t item_bytes, std::size_t size,
           const std::vector<bench::tuning_run>& runs, make_workload make) {
  try {
    if (candidates().empty()) {
      print_row(rows, item_bytes);
    } else {
      workloads made;
      for (const bench::tuning_run& run : runs) made.push_back(make(size / run.divisor, run.variant));
      race(made);
    }
    return 0;
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

}  // namespace lanewise::tune
