#pragma once

#include <lanewise/properties/suite.hpp>

#include <string>

#include "properties/device/sequence_call.hpp"
#include "properties/support/scratch.hpp"

namespace lanewise::properties {

/// Runs a repeatable call on a fixed input and notes a digest of the output's bits, so that a GPU's run can be
/// compared with the simulator's.
template <class Call, class Algebra>
property digest_of(const std::string& name) {
  const auto check = [name](trial& current) {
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
    current.note("bits of " + name + " on " + std::string(detail::describe(current.target()).name) + ": " +
                 std::to_string(digest));
  };
  return {"digest/" + name, check, sampling::once_per_target};
}

}  // namespace lanewise::properties
