// How a kernel's coordinates become texels, and texels a value. The roundings are those that an H200 was seen to make.

#include <lanewise/sim/hip/coordinates.hpp>
#include <lanewise/sim/hip/texture_fetches.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>
#include <span>

#include "engine/lane_call.hpp"
#include "runtime/device.hpp"
#include "runtime/instrumentation.hpp"

namespace lanewise::sim::detail {
namespace {

/// A filter's weights are multiples of the inverse of this.
constexpr int whole_weight = 256;

/// A texel that takes part in a fetch.
struct tap {
  const std::byte* texel;  ///< Null for the border.
  int weight;
};

/// A plain array, since it is read outside the simulator, where an inline function may be a copy with hooks.
struct footprint {
  tap taps[8];
  unsigned count;
  std::size_t texel_bytes;
};

/// The two texels round a coordinate, with none for the border.
struct neighbours {
  std::array<std::optional<std::size_t>, 2> indices;
  int second_weight = 0;
};

std::optional<std::size_t> address(std::int64_t index, std::int64_t size, hipTextureAddressMode mode) {
  const auto modulo = [index](std::int64_t period) { return (index % period + period) % period; };
  if (mode == hipAddressModeWrap) return modulo(size);
  if (mode == hipAddressModeMirror) return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
  if (mode == hipAddressModeBorder && (index < 0 || index >= size)) return std::nullopt;
  return std::clamp<std::int64_t>(index, 0, size - 1);
}

neighbours locate(float coordinate, std::size_t texels, const hipTextureDesc& sampling, std::size_t dimension,
                  bool gathers) {
  hipTextureAddressMode mode = sampling.addressMode[dimension];
  if (sampling.normalizedCoords == 0 && mode != hipAddressModeBorder) mode = hipAddressModeClamp;
  const auto size = static_cast<std::int64_t>(texels);
  const double scaled = sampling.normalizedCoords != 0 ? coordinate * static_cast<double>(size) : coordinate;
  const double margin = mode == hipAddressModeClamp && !gathers ? -0.5 : 0x1p40;
  const double position = std::isnan(scaled) ? 0 : std::clamp(scaled, -margin, static_cast<double>(size) + margin);
  if (sampling.filterMode == hipFilterModePoint)
    return {{address(static_cast<std::int64_t>(std::floor(position)), size, mode)}};
  const double rounded = std::floor((position - 0.5) * whole_weight + 0.5) / whole_weight;
  const auto first = static_cast<std::int64_t>(std::floor(rounded));
  return {{address(first, size, mode), address(first + 1, size, mode)},
          static_cast<int>((rounded - std::floor(rounded)) * whole_weight)};
}

/// Turns a direction into coordinates on a face of a cube, and returns the face.
std::size_t project(std::array<float, 3>& at) {
  const auto [x, y, z] = at;
  const auto on_face = [&at](float major, float s, float t, std::size_t positive_face) {
    at = {(s / std::abs(major) + 1) / 2, (t / std::abs(major) + 1) / 2, 0};
    return positive_face + (major < 0 ? 1 : 0);
  };
  if (std::abs(x) > std::abs(y) && std::abs(x) > std::abs(z)) return on_face(x, x < 0 ? z : -z, -y, 0);
  if (std::abs(y) > std::abs(z)) return on_face(y, x, y < 0 ? -z : z, 2);
  return on_face(z, z < 0 ? -x : x, -y, 4);
}

/// The parts of a weight that go to the first texel and the second. They add up to it exactly.
std::array<int, 2> split(int weight, const neighbours& along, bool rounds_ties_up = true) {
  const int second = (weight * along.second_weight + whole_weight / 2 - (rounds_ties_up ? 0 : 1)) / whole_weight;
  return {weight - second, second};
}

std::array<neighbours, 3> surround(const __hip_texture& texture, const texture_query& query) {
  hipTextureDesc sampling = texture.sampling;
  const bool gathers = query.shape == texture_shape::gathered;
  if (gathers) sampling.filterMode = hipFilterModeLinear;
  std::array at = std::to_array(query.coordinates);
  const std::size_t faces = query.shape == texture_shape::cube ? 6 : 1;
  // A layer that does not exist, even a negative one, is the last.
  std::size_t slice =
      faces * std::min(static_cast<std::size_t>(query.index), std::max(texture.slices / faces, 1UL) - 1);
  if (query.shape == texture_shape::cube) {
    slice = std::min(slice + project(at), texture.slices - 1);
    sampling.normalizedCoords = 1;
    std::ranges::fill(sampling.addressMode, hipAddressModeClamp);
  }
  // To NVIDIA a line is a plane that is read at y = 0, so a filter blends it half and half with a border.
  const bool is_flat = query.shape == texture_shape::line && coordinates.target != target::sm_90;
  return {
      locate(at[0], texture.width, sampling, 0, gathers),
      is_flat ? neighbours{{0}} : locate(at[1], texture.height, sampling, 1, gathers),
      query.shape == texture_shape::volume ? locate(at[2], texture.slices, sampling, 2, gathers) : neighbours{{slice}}};
}

footprint find_footprint(const __hip_texture& texture, const texture_query& query) {
  footprint found{.taps = {}, .count = 0, .texel_bytes = texture.texel_bytes()};
  if (query.shape == texture_shape::indexed) {
    const auto index = static_cast<std::size_t>(query.index);
    if (index < texture.width) found.taps[found.count++] = {texture.texels + index * found.texel_bytes, whole_weight};
    return found;
  }
  const std::array<neighbours, 3> around = surround(texture, query);
  const auto add = [&](std::size_t x, std::size_t y, std::size_t z, int weight) {
    const auto [column, row, slice] =
        std::array{around[0].indices.at(x), around[1].indices.at(y), around[2].indices.at(z)};
    const bool is_inside = column && row && slice;
    found.taps[found.count++] = {is_inside ? texture.row(*row, *slice) + *column * found.texel_bytes : nullptr, weight};
  };
  if (query.shape == texture_shape::gathered) {
    for (const unsigned corner : {2U, 3U, 1U, 0U}) add(corner & 1U, corner >> 1U, 0, whole_weight);
    return found;
  }
  for (unsigned corner = 0; corner < 8; ++corner) {
    const auto [x, y, z] = std::array{corner & 1U, corner >> 1U & 1U, corner >> 2U};
    const int weight = split(split(split(whole_weight, around[2]).at(z), around[0]).at(x), around[1], x == 1).at(y);
    if (weight != 0) add(x, y, z, weight);
  }
  return found;
}

bool gives_floats(const __hip_texture& texture) {
  return texture.format.f == hipChannelFormatKindFloat ||
         (texture.sampling.readMode == hipReadModeNormalizedFloat && texture.format.x < 32);
}

std::uint32_t read_channel(const __hip_texture& texture, const std::byte* texel, std::size_t channel) {
  const auto width = static_cast<unsigned>(texture.format.x);
  if (texel == nullptr) {
    const float border = texture.sampling.borderColor[channel];
    return gives_floats(texture) ? std::bit_cast<std::uint32_t>(border)
                                 : static_cast<std::uint32_t>(std::lround(border));
  }
  std::uint32_t bits = 0;
  if (channel * width / 8 < texture.texel_bytes()) std::memcpy(&bits, texel + channel * width / 8, width / 8);
  if (texture.format.f == hipChannelFormatKindFloat) {
    if (width == 32) return bits;
    return std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<_Float16>(static_cast<std::uint16_t>(bits))));
  }
  const bool is_signed = texture.format.f == hipChannelFormatKindSigned;
  const std::int32_t number =
      is_signed ? static_cast<std::int32_t>(bits << (32 - width)) >> (32 - width) : static_cast<std::int32_t>(bits);
  if (!gives_floats(texture)) return static_cast<std::uint32_t>(number);
  const auto largest = static_cast<float>((1U << (is_signed ? width - 1 : width)) - 1);
  return std::bit_cast<std::uint32_t>(std::max(static_cast<float>(number) / largest, -1.0F));
}

std::uint32_t blend(const __hip_texture& texture, const footprint& found, std::size_t channel) {
  const bool blends_integers = texture.format.f != hipChannelFormatKindFloat && gives_floats(texture) &&
                               texture.sampling.filterMode == hipFilterModeLinear;
  if (found.count == 1 && !blends_integers) return read_channel(texture, found.taps[0].texel, channel);
  double sum = 0;
  for (const tap& each : std::span(found.taps, found.count))
    sum += each.weight * double{std::bit_cast<float>(read_channel(texture, each.texel, channel))};
  sum /= whole_weight;
  if (blends_integers) {
    // That is done in 16 bits.
    const double largest = texture.format.f == hipChannelFormatKindSigned ? 32767 : 65535;
    sum = std::round(sum * largest) / largest;
  }
  return std::bit_cast<std::uint32_t>(static_cast<float>(sum));
}

[[noreturn]] void reject_handle(lane& self, std::string_view kind) {
  reject(self, finding_kind::use_after_free, fmt::format("a {} object", kind),
         "it was never created, or has been destroyed", hipErrorIllegalAddress);
}

}  // namespace

void sample_texture(hipTextureObject_t texture, const texture_query& query, std::uint32_t* channels) {
  const void* const caller = __builtin_return_address(0);
  footprint found;
  {
    const lane_call call(caller);
    if (!locked_device().textures.holds(texture)) reject_handle(call.self(), "texture");
    found = find_footprint(*texture, query);
  }
  for (unsigned index = 0; index < found.count; ++index) {
    if (found.taps[index].texel != nullptr)
      announce_access({.address = found.taps[index].texel, .size = found.texel_bytes}, caller);
  }
  const lane_call call(caller);
  const bool gathers = query.shape == texture_shape::gathered;
  for (std::size_t channel = 0;
       channel < 4 && (gathers || channel * static_cast<std::size_t>(texture->format.x) < 8 * found.texel_bytes);
       ++channel) {
    channels[channel] =
        gathers ? read_channel(*texture, found.taps[channel].texel, static_cast<std::size_t>(query.channel) % 4)
                : blend(*texture, found, channel);
  }
}

void* locate_in_surface(hipSurfaceObject_t surface, int x, int y, int z, std::size_t size,
                        hipSurfaceBoundaryMode mode) {
  const lane_call call(__builtin_return_address(0));
  if (!locked_device().surfaces.holds(surface)) reject_handle(call.self(), "surface");
  const auto clamped = [](int index, std::size_t last) {
    return std::min(static_cast<std::size_t>(std::max(index, 0)), last);
  };
  const std::size_t byte = clamped(x, surface->pitch - std::min(size, surface->pitch));
  const std::size_t row = clamped(y, surface->height - 1);
  const std::size_t slice = clamped(z, surface->slices - 1);
  const bool is_inside = std::cmp_equal(byte, x) && std::cmp_equal(row, y) && std::cmp_equal(slice, z);
  if (is_inside || mode == hipBoundaryModeClamp) return surface->row(row, slice) + byte;
  if (mode == hipBoundaryModeZero) return nullptr;
  reject(call.self(), finding_kind::out_of_bounds, fmt::format("byte {} of row {} of slice {} of a surface", x, y, z),
         fmt::format("the surface has {} x {} x {} bytes", surface->pitch, surface->height, surface->slices),
         hipErrorIllegalAddress);
}

}  // namespace lanewise::sim::detail
