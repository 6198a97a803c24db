#pragma once

#include <lanewise/properties/suite.hpp>

#include <string>

#include "properties/device/sequence_call.hpp"
#include "properties/support/scratch.hpp"

namespace lanewise::properties {

/// A digest of a result's bits, as the simulator gives it. Targets that share their rows share it.
struct recorded_digests {
  std::uint64_t cdna;
  std::uint64_t rdna;
  std::uint64_t nvidia;

  std::uint64_t on(target gpu) const {
    if (gpu == target::sm_90) return nvidia;
    return detail::describe(gpu).wave_size == 64 ? cdna : rdna;
  }
};

/// Runs a repeatable call on a fixed input. The simulator and a GPU are held to the same record, and so to each other.
template <class Call, class Algebra>
property digest_of(const std::string& name, recorded_digests recorded) {
  const auto check = [recorded](trial& current) {
    using T = item_of<Algebra>;
    constexpr std::size_t size = 300'007;
    const sequence<Algebra> data(/*seed=*/1);
    const device_array<T> input(data.items(1, size));
    const auto expected = Call::expected(data, size);
    const device_array<T> output(expected.size());
    const sequence_arguments<Algebra> given{input.data(), output.data(), data.at(0), nullptr, size, data.op()};

    run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
      return Call::template call<default_config>(given, stream, scratch, bytes);
    });

    expect_items("output", expected, output.read());
    std::uint64_t digest = 0;
    for (const std::byte each : output.read_bytes()) digest = noise(digest, std::to_integer<std::uint64_t>(each));
    expect_item("digest", 0, recorded.on(current.target()), digest);
  };
  return {"digest/" + name, check, sampling::once_per_target};
}

}  // namespace lanewise::properties
