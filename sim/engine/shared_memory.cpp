#include "engine/shared_memory.hpp"

#include <lanewise/sim/gpu_model.hpp>
#include <lanewise/sim/hip/device_calls.hpp>

#include <algorithm>
#include <cstring>

namespace lanewise::sim::detail {
namespace {

constexpr std::size_t red_zone = 4096;
constexpr std::size_t capacity =
    std::ranges::max(lanewise::detail::gpu_descriptions, {}, &lanewise::detail::gpu_description::most_shared_bytes)
        .most_shared_bytes;

}  // namespace

extern "C" {
alignas(256) thread_local unsigned char lanewise_dynamic_shared_storage[red_zone + capacity + red_zone];
}

// `extern __shared__` arrays at namespace scope are declared as this symbol, which lies past the first red zone.
static_assert(red_zone == 4096);
asm(".globl lanewise_dynamic_shared\n.set lanewise_dynamic_shared, lanewise_dynamic_shared_storage + 4096");

void* dynamic_shared() { return &lanewise_dynamic_shared_storage[red_zone]; }

void clear_dynamic_shared(std::size_t size) { std::memset(dynamic_shared(), unwritten_byte, size); }

std::optional<place> classify_dynamic_shared(std::uintptr_t address, std::size_t size) {
  const auto base = reinterpret_cast<std::uintptr_t>(dynamic_shared());
  if (address - (base - red_zone) >= sizeof lanewise_dynamic_shared_storage) return std::nullopt;
  return place{.region = region::dynamic_shared, .base = base, .size = size};
}

}  // namespace lanewise::sim::detail
