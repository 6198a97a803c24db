// Prints seeded fetches from textures of each shape, filter and address mode. filtering.h200.txt is what a GPU prints:
//   nvcc -arch=sm_90 filtering.cu && ./a.out

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int fetches = 24;
enum class shape { line, plane, volume, layers, cube, gather };

void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::printf("%s\n", cudaGetErrorString(error));
  std::exit(1);
}

unsigned next_number() {
  static unsigned state = 1;
  return (state = state * 1664525U + 1013904223U) >> 16U;
}

__global__ void fetch(cudaTextureObject_t texture, shape kind, const float3* places, float* out) {
  const float3 at = places[threadIdx.x];
  float& value = out[threadIdx.x];
  if (kind == shape::line) value = tex1D<float>(texture, at.x);
  if (kind == shape::plane) value = tex2D<float>(texture, at.x, at.y);
  if (kind == shape::volume) value = tex3D<float>(texture, at.x, at.y, at.z);
  if (kind == shape::layers) value = tex2DLayered<float>(texture, at.x, at.y, threadIdx.x % 4);
  if (kind == shape::cube) value = texCubemap<float>(texture, at.x - 0.5F, at.y - 0.5F, at.z - 0.5F);
  if (kind == shape::gather) {
    const float4 four = tex2Dgather<float4>(texture, at.x, at.y, 0);
    const float each[]{four.x, four.y, four.z, four.w};
    value = each[threadIdx.x % 4];
  }
}

template <class Texel>
cudaArray_t make_array(shape kind) {
  const std::size_t height = kind == shape::line ? 0 : kind == shape::cube ? 5 : 4;
  const std::size_t depth = kind == shape::cube ? 6 : kind == shape::volume || kind == shape::layers ? 3 : 0;
  const unsigned flags = kind == shape::cube     ? cudaArrayCubemap
                         : kind == shape::layers ? cudaArrayLayered
                         : kind == shape::gather ? cudaArrayTextureGather
                                                 : 0;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<Texel>();
  cudaArray_t array = nullptr;
  check(cudaMalloc3DArray(&array, &format, make_cudaExtent(5, height, depth), flags));
  std::vector<Texel> texels(5 * 5 * 6);
  for (Texel& each : texels) each = static_cast<Texel>(next_number() % (sizeof(Texel) == 2 ? 65536 : 256));
  cudaMemcpy3DParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(texels.data(), 5 * sizeof(Texel), 5, height == 0 ? 1 : height);
  copy.dstArray = array;
  copy.extent = make_cudaExtent(5, height == 0 ? 1 : height, depth == 0 ? 1 : depth);
  copy.kind = cudaMemcpyHostToDevice;
  check(cudaMemcpy3D(&copy));
  return array;
}

template <class Texel>
void record(const char* name, shape kind, int filter, int mode, bool is_normalized) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = make_array<Texel>(kind);
  cudaTextureDesc sampling{};
  for (auto& each : sampling.addressMode) each = static_cast<cudaTextureAddressMode>(mode);
  sampling.filterMode = static_cast<cudaTextureFilterMode>(filter);
  sampling.readMode = sizeof(Texel) == 4 ? cudaReadModeElementType : cudaReadModeNormalizedFloat;
  sampling.normalizedCoords = is_normalized;
  sampling.borderColor[0] = sizeof(Texel) == 4 ? 7 : 0;
  cudaTextureObject_t texture{};
  check(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  float3* places = nullptr;
  float* out = nullptr;
  check(cudaMallocManaged(&places, fetches * sizeof(float3)));
  check(cudaMallocManaged(&out, fetches * sizeof(float)));
  const auto coordinate = [&](float size) {
    return (static_cast<float>(next_number()) / 32768 - 0.5F) * (is_normalized ? 1 : size);
  };
  for (int index = 0; index < fetches; ++index) places[index] = float3{coordinate(5), coordinate(4), coordinate(3)};
  fetch<<<1, fetches>>>(texture, kind, places, out);
  check(cudaDeviceSynchronize());
  std::printf("%s filter %d mode %d normalized %d:", name, filter, mode, is_normalized);
  for (int index = 0; index < fetches; ++index) std::printf(" %.9g", out[index]);
  std::printf("\n");
  check(cudaDestroyTextureObject(texture));
  check(cudaFreeArray(resource.res.array.array));
  check(cudaFree(places));
  check(cudaFree(out));
}

int main() {
  for (int filter = 0; filter < 2; ++filter) {
    for (int mode = 0; mode < 4; ++mode) {
      for (const bool is_normalized : {false, true}) {
        record<float>("line", shape::line, filter, mode, is_normalized);
        record<float>("plane", shape::plane, filter, mode, is_normalized);
        record<float>("volume", shape::volume, filter, mode, is_normalized);
      }
    }
    record<float>("layers", shape::layers, filter, 1, false);
    record<float>("cube", shape::cube, filter, 1, true);
    record<float>("gather", shape::gather, filter, 1, false);
    record<unsigned char>("u8", shape::plane, filter, 1, false);
    record<signed char>("s8", shape::plane, filter, 1, false);
    record<unsigned short>("u16", shape::plane, filter, 1, false);
    record<short>("s16", shape::plane, filter, 1, false);
  }
}
