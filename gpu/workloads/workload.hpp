#pragma once

// A workload is one device-level call with its arrays, for one item type. The benchmark times it, the tuner times it
// under other rows, and ci/amd looks for spills in its kernels. Each is a class template over the item type, with:
//   a constructor from a size and a variant, which picks among its kinds of input
//   call<Config>(scratch, bytes)   the call
//   LANEWISE_PEER, cases()         if it is benchmarked
//   table, track, tuning_runs()    if it is tuned

#include <lanewise/core/iterators.hpp>
#include <lanewise/device/transform.hpp>

#include <functional>
#include <string>
#include <vector>

#include "gpu/workloads/device_memory.hpp"
#include "gpu/workloads/inputs.hpp"

// Declares `peer(scratch, bytes)`. The benchmark's peer.hpp defines it, to take CUB's call or rocPRIM's.
#ifndef LANEWISE_PEER
#define LANEWISE_PEER(cub_call, rocprim_call)
#endif

namespace lanewise::bench {

inline constexpr int smallest_power = 10;
inline constexpr int largest_power = 28;

/// In place of a call that the peer lacks, or that its oldest supported version does.
inline constexpr hipError_t no_peer = hipErrorInvalidConfiguration;

/// A benchmark, at every power of two from 2^first_power to 2^last_power items.
struct benchmark_case {
  std::string name;
  unsigned variant = 0;
  int first_power = 12;
  int last_power = largest_power;
};

/// Such as "u32".
template <class T>
std::string type_name() {
  return (std::is_floating_point_v<T> ? 'f' : 'u') + std::to_string(8 * sizeof(T));
}

/// What the tuner needs to know of a table.
struct tuning_track {
  const char* table;
  int power = largest_power;
  bool sorts = false;       ///< A thread may hold any number of items, and a copy is no yardstick.
  bool prefetches = false;  ///< Its kernel reads `prefetch_tiles`,
  bool sweeps = false;      ///< or `window` and `slices`.
};

/// One of the calls that the tuner times together: on a fraction of the items, with this variant.
struct tuning_run {
  std::size_t divisor = 1;
  unsigned variant = 0;
};

class workload {
 public:
  explicit workload(std::size_t items) : size(items) {}
  workload(const workload&) = delete;
  workload& operator=(const workload&) = delete;
  virtual ~workload() = default;

  static std::vector<tuning_run> tuning_runs() { return {{}}; }

  const std::vector<region>& inputs() const { return inputs_; }

  /// Exactly what the call writes, once it has run.
  std::vector<region> outputs() const {
    std::vector<region> written;
    written.reserve(outputs_.size());
    for (const auto& output : outputs_) written.push_back(output());
    return written;
  }

 protected:
  /// Item i is `make(i)`.
  template <class T, class Make>
  T* generate(std::size_t count, Make make) {
    T* const items = keep<T>(count);
    check(lanewise::transform(counting_iterator<std::uint64_t>(0), items, count, make));
    return items;
  }

  template <class T, class Make = random_item<T>>
  T* new_input(Make make = {}) {
    return new_input<T>(size, make);
  }

  /// An input of another size than the workload's.
  template <class T, class Make>
  T* new_input(std::size_t count, Make make) {
    return static_cast<T*>(inputs_.emplace_back(region{generate<T>(count, make), count * sizeof(T)}).data);
  }

  template <class T>
  T* new_output(std::size_t count) {
    return new_compacted_output<T>(count, [count] { return count; });
  }

  template <class T>
  T* new_compacted_output(std::size_t most, const std::function<std::size_t()>& length) {
    T* const items = keep<T>(most);
    outputs_.emplace_back([=] { return region{items, length() * sizeof(T)}; });
    return items;
  }

  /// For the peers, which are fastest with 32-bit sizes.
  int small_size() const { return static_cast<int>(size); }

  std::size_t size;

 private:
  template <class T>
  T* keep(std::size_t count) {
    return reinterpret_cast<T*>(memory_.emplace_back(allocate(count * sizeof(T))).get());
  }

  std::vector<device_memory> memory_;
  std::vector<region> inputs_;
  std::vector<std::function<region()>> outputs_;
};

}  // namespace lanewise::bench
