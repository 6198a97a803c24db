#include "oclgrind_scan.hpp"

#include <CL/cl.h>
#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <source_location>
#include <stdexcept>

#include "scans.hpp"

namespace bench {
namespace {

constexpr const char* source = R"(
kernel void scan_tiles(global const uint* input, global uint* output) {
  local uint sums[256];
  const uint me = get_local_id(0);
  sums[me] = input[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint distance = 1; distance < 256; distance *= 2) {
    const uint below = me >= distance ? sums[me - distance] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[me] += below;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  output[get_global_id(0)] = sums[me];
})";

void require(cl_int status, std::source_location where = std::source_location::current()) {
  if (status != CL_SUCCESS) throw std::runtime_error{fmt::format("OpenCL error {} at line {}", status, where.line())};
}

/// Calls an OpenCL function that makes an object and reports its status last.
template <auto Make, auto Release, class... Arguments>
auto make(Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  auto* const made = Make(arguments..., &status);
  require(status);
  return std::unique_ptr<std::remove_pointer_t<decltype(made)>, decltype(Release)>{made, Release};
}

}  // namespace

std::vector<std::uint32_t> oclgrind_scan_tiles(std::vector<std::uint32_t> input,
                                               const std::function<void(const std::function<void()>&)>& timed) {
  for (const char* const option : {"OCLGRIND_DATA_RACES", "OCLGRIND_UNINITIALIZED", "OCLGRIND_NUM_THREADS"})
    setenv(option, "1", 1);

  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  require(clGetPlatformIDs(1, &platform, nullptr));
  require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  const auto context = make<clCreateContext, clReleaseContext>(nullptr, 1U, &device, nullptr, nullptr);
  const auto queue = make<clCreateCommandQueue, clReleaseCommandQueue>(context.get(), device, 0U);
  std::array sources{source};
  const auto program = make<clCreateProgramWithSource, clReleaseProgram>(context.get(), 1U, sources.data(), nullptr);
  require(clBuildProgram(program.get(), 1, &device, "", nullptr, nullptr));
  const auto kernel = make<clCreateKernel, clReleaseKernel>(program.get(), "scan_tiles");

  const std::size_t items = input.size();
  const std::size_t bytes = items * sizeof(std::uint32_t);
  const auto in =
      make<clCreateBuffer, clReleaseMemObject>(context.get(), cl_mem_flags{CL_MEM_READ_WRITE}, bytes, nullptr);
  const auto out =
      make<clCreateBuffer, clReleaseMemObject>(context.get(), cl_mem_flags{CL_MEM_READ_WRITE}, bytes, nullptr);
  require(clEnqueueWriteBuffer(queue.get(), in.get(), CL_TRUE, 0, bytes, input.data(), 0, nullptr, nullptr));
  const std::array buffers{in.get(), out.get()};
  for (cl_uint index = 0; index < buffers.size(); ++index)
    require(clSetKernelArg(kernel.get(), index, sizeof(cl_mem), static_cast<const void*>(&buffers.at(index))));

  timed([&] {
    const std::size_t group = tile_items;
    require(clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &items, &group, 0, nullptr, nullptr));
    require(clFinish(queue.get()));
  });
  require(clEnqueueReadBuffer(queue.get(), out.get(), CL_TRUE, 0, bytes, input.data(), 0, nullptr, nullptr));
  return input;
}

}  // namespace bench
