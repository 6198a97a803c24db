#include "race.hpp"

#include <algorithm>
#include <iostream>
#include <stdexcept>

namespace lanewise::tune {
namespace {

using bench::check;

void print_row(std::span<const detail::tuning_row> table, std::size_t item_bytes) {
  hipDeviceProp_t device{};
  check(hipGetDeviceProperties(&device, 0));
  target gpu{};
  check(detail::backend::stream_target(nullptr, gpu));
  const detail::tuning row = detail::look_up(table, gpu, item_bytes);
  std::cout << "name " << device.name << "\ntarget " << detail::describe(gpu).name << "\nthreads " << row.threads
            << "\nitems " << row.items << "\nresident_blocks " << row.resident_blocks << "\nprefetch_tiles "
            << row.prefetch_tiles << "\nwindow " << row.window << "\nslices " << row.slices << '\n';
}

void race(const workload& arrays) {
  const auto bound = [&](candidate call) {
    return [&arrays, call](void* scratch, std::size_t& bytes) { return call(arrays, scratch, bytes); };
  };
  std::size_t bytes = 0;
  for (const auto& [number, call] : candidates()) bytes = std::max(bytes, bench::scratch_needed(bound(call)));
  const bench::device_array<std::byte> scratch(bytes);
  const auto work_of = [&](candidate call) -> bench::gpu_work {
    return [&, call] { return call(arrays, scratch.data(), bytes); };
  };
  const bench::gpu_work to_beat = work_of(candidates().begin()->second);
  check(to_beat());
  const std::vector<bench::region> outputs = arrays.outputs();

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

  const bench::region copied = arrays.inputs().front();
  const bench::device_array<std::byte> copy(copied.bytes);
  sides.emplace_back([&] { return hipMemcpyAsync(copy.data(), copied.data, copied.bytes, hipMemcpyDeviceToDevice); });
  const std::vector<double> seconds = bench::median_seconds(sides);
  const std::size_t moved = bench::total_bytes(arrays.inputs()) + bench::total_bytes(outputs);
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

int report(std::span<const detail::tuning_row> table, std::size_t item_bytes,
           const std::function<std::unique_ptr<workload>()>& make_arrays) {
  try {
    if (candidates().empty()) {
      print_row(table, item_bytes);
    } else {
      race(*make_arrays());
    }
    return 0;
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

}  // namespace lanewise::tune
