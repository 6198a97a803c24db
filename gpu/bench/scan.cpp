#include <lanewise/device/scan.hpp>

#include "contest.hpp"
#include "inputs.hpp"
#include "peer.hpp"

namespace lanewise::bench {
namespace {

/// The default tuning, with the other look-back ordering.
template <class T>
struct release_acquire_config {
  static constexpr detail::tuning detail_scan = [] {
    detail::tuning tuned = detail::look_up(detail::scan_table, detail::backend::targets.front(), sizeof(T));
    tuned.ordering = look_back_ordering::release_acquire;
    return tuned;
  }();
};

enum class form : std::uint8_t { inclusive, exclusive, deterministic };

template <class T, form Form = form::inclusive, class Config = default_config>
void scan(benchmark::State& state, std::size_t size) {
  const device_array<T> input = generated<T>(size);
  const device_array<T> output(size);
  const auto ours = [&](void* scratch, std::size_t& bytes) {
    if constexpr (Form == form::inclusive) {
      return lanewise::inclusive_scan<Config>(scratch, bytes, input.data(), output.data(), size);
    } else if constexpr (Form == form::exclusive) {
      return lanewise::exclusive_scan<Config>(scratch, bytes, input.data(), output.data(), T{}, size);
    } else {
      return lanewise::deterministic_inclusive_scan<Config>(scratch, bytes, input.data(), output.data(), size);
    }
  };
  const auto theirs = [&](void* scratch, std::size_t& bytes) {
    if constexpr (Form == form::exclusive) {
      return peer::exclusive_sum(scratch, bytes, input.data(), output.data(), size);
    } else {
      return peer::inclusive_sum(scratch, bytes, input.data(), output.data(), size);
    }
  };
  run(state, {ours, theirs, {input.all()}, {output.all()}});
}

}  // namespace

void add_scans() {
  add("scan/u8", scan<std::uint8_t>);
  add("scan/u16", scan<std::uint16_t>);
  add("scan/u32", scan<std::uint32_t>);
  add("scan/u64", scan<std::uint64_t>);
  add("scan/f32", scan<float>);
  add("exclusive_scan/u32", scan<std::uint32_t, form::exclusive>);
  add("deterministic_scan/f32", scan<float, form::deterministic>);
  add("release_acquire_scan/u32", scan<std::uint32_t, form::inclusive, release_acquire_config<std::uint32_t>>);
}

}  // namespace lanewise::bench
