#include <array>
#include <cstring>
#include <vector>

#include "checked_test.hpp"

namespace lanewise::sim {
namespace {

using pointers = checked_test;

__global__ void copy_item(const int* in, int* out) { *out = *in; }

TEST_F(pointers, kernel_reads_the_host_heap) {
  const std::vector<int> host(4);
  EXPECT_NE(run(1, copy_item, host.data(), unwritten<int>(1)), hipSuccess);
  EXPECT_EQ(found(), "host-pointer: host memory");
}

TEST_F(pointers, kernel_does_not_get_to_write_the_host_stack) {
  int host = 7;
  EXPECT_NE(run(1, copy_item, zeroed<int>(1), &host), hipSuccess);
  EXPECT_EQ(host, 7);
  EXPECT_EQ(found(), "host-pointer: host memory");
}

int host_table[4] = {1, 2, 3, 4};

TEST_F(pointers, kernel_reads_a_host_variable) {
  EXPECT_NE(run(1, copy_item, &host_table[2], unwritten<int>(1)), hipSuccess);
  EXPECT_EQ(found(), "host-pointer: host_table[2]");
}

__device__ int device_table[4] = {5, 6, 7, 8};
__managed__ int managed_item = 9;

struct arguments {
  int at[8];
};

struct shape {
  __device__ virtual int sides() const { return 4; }

 protected:
  ~shape() = default;
};

struct square final : shape {};

__device__ int sides_of(const shape& any) { return any.sides(); }

__global__ void read_constants(arguments given, const char* literal, unsigned index, int* out) {
  static constexpr int primes[] = {2, 3, 5, 7};
  *out = primes[index] + "abcd"[index] + literal[index] + given.at[index] + device_table[index] + sides_of(square{});
}

TEST_F(pointers, literals_tables_arguments_and_device_variables_are_silent) {
  int* const out = unwritten<int>(1);
  EXPECT_EQ(run(1, read_constants, arguments{{0, 10}}, "wxyz", 1U, out), hipSuccess);
  int sum = 0;
  EXPECT_EQ(hipMemcpy(&sum, out, sizeof sum, hipMemcpyDeviceToHost), hipSuccess);
  EXPECT_EQ(sum, 3 + 'b' + 'x' + 10 + 6 + 4);
  EXPECT_EQ(found(), "");
}

TEST_F(pointers, symbol_addresses_pinned_and_managed_memory_are_silent) {
  void* symbol = nullptr;
  int* pinned = nullptr;
  int* managed = nullptr;
  ASSERT_EQ(hipGetSymbolAddress(&symbol, HIP_SYMBOL(device_table)), hipSuccess);
  ASSERT_EQ(hipHostMalloc(&pinned, sizeof(int)), hipSuccess);
  ASSERT_EQ(hipMallocManaged(&managed, sizeof(int)), hipSuccess);
  EXPECT_EQ(run(1, copy_item, static_cast<int*>(symbol), pinned), hipSuccess);
  EXPECT_EQ(run(1, copy_item, &managed_item, managed), hipSuccess);
  EXPECT_EQ(*pinned, 5);
  EXPECT_EQ(*managed, 9);
  EXPECT_EQ(hipHostFree(pinned), hipSuccess);
  EXPECT_EQ(hipFree(managed), hipSuccess);
  EXPECT_EQ(found(), "");
}

TEST_F(pointers, host_touches_device_memory) {
  int* const device = zeroed<int>(4);
  EXPECT_EQ(device[1], 0);
  std::memset(device, 1, 16);
  ASSERT_EQ(found(),
            "device-pointer: bytes 4..7 of a 16-byte device allocation\n"
            "device-pointer: bytes 0..15 of a 16-byte device allocation");
  EXPECT_EQ(findings().front().sides.front().thread, std::nullopt);
}

TEST_F(pointers, copy_in_the_wrong_direction) {
  std::array<int, 4> host{};
  int* const device = zeroed<int>(4);
  EXPECT_EQ(hipMemcpy(host.data(), device, 16, hipMemcpyDefault), hipSuccess);
  EXPECT_EQ(hipMemcpy(device, host.data(), 16, hipMemcpyDefault), hipSuccess);
  EXPECT_EQ(found(), "");
  EXPECT_NE(hipMemcpy(device, host.data(), 16, hipMemcpyDeviceToHost), hipSuccess);
  EXPECT_EQ(found(), "host-pointer: host memory\ndevice-pointer: bytes 0..15 of a 16-byte device allocation");
}

TEST_F(pointers, free_of_host_memory) {
  std::vector<int> host(4);
  EXPECT_NE(hipFree(host.data()), hipSuccess);
  EXPECT_EQ(found(), "host-pointer: host memory");
}

}  // namespace
}  // namespace lanewise::sim
