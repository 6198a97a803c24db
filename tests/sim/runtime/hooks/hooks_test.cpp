#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <thread>

#include "../../checks/memory/checked_test.hpp"

namespace lanewise::sim {
namespace {

template <class T>
__global__ void read_item(const T* in, T* out) {
  *out = *in;
}

template <class T>
__global__ void write_volatile(volatile T* out) {
  *out = 1;
}

template <class T>
struct [[gnu::packed]] unaligned {
  char before;
  T value;
};

template <class T>
__global__ void write_unaligned(unaligned<T>* out) {
  out->value = 1;
}

template <class T>
__global__ void use_every_atomic(T* word, T* results) {
  const std::atomic_ref<T> atomic(*word);
  atomic.store(12, std::memory_order_release);
  results[0] = atomic.fetch_add(3);
  results[1] = atomic.fetch_sub(1);
  results[2] = atomic.fetch_and(7);
  results[3] = atomic.fetch_or(9);
  results[4] = atomic.fetch_xor(5);
  results[5] = atomic.exchange(20);
  T expected = 0;
  results[6] = atomic.compare_exchange_strong(expected, 1) ? 0 : expected;
  results[7] = atomic.compare_exchange_weak(expected, 30) ? atomic.load(std::memory_order_acquire) : 0;
}

template <class T>
class hooks : public checked_test {
 protected:
  static std::string overrun(std::size_t first, std::size_t allocated) {
    const std::string bytes = sizeof(T) == 1
                                  ? "byte " + std::to_string(first)
                                  : "bytes " + std::to_string(first) + ".." + std::to_string(first + sizeof(T) - 1);
    return "out-of-bounds: " + bytes + " of a " + std::to_string(allocated) + "-byte device allocation";
  }
};

using words = testing::Types<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>;
TYPED_TEST_SUITE(hooks, words, );

TYPED_TEST(hooks, plain_access_has_its_width) {
  auto* const items = this->template zeroed<TypeParam>(3);
  EXPECT_NE(this->run(1, read_item<TypeParam>, items + 3, items), hipSuccess);
  ASSERT_EQ(this->found(), this->overrun(3 * sizeof(TypeParam), 3 * sizeof(TypeParam)));
  EXPECT_EQ(this->findings().front().sides.front().action, "read");
}

TYPED_TEST(hooks, volatile_access_has_its_width) {
  EXPECT_NE(this->run(1, write_volatile<TypeParam>, this->template zeroed<TypeParam>(3) + 3), hipSuccess);
  ASSERT_EQ(this->found(), this->overrun(3 * sizeof(TypeParam), 3 * sizeof(TypeParam)));
  EXPECT_EQ(this->findings().front().sides.front().action, "write");
}

TYPED_TEST(hooks, packed_access_has_its_width_and_needs_no_alignment) {
  auto* const item = this->template zeroed<unaligned<TypeParam>>(1);
  EXPECT_EQ(this->run(1, write_unaligned<TypeParam>, item), hipSuccess);
  EXPECT_NE(this->run(1, write_unaligned<TypeParam>, item + 1), hipSuccess);
  EXPECT_EQ(this->found(), this->overrun(sizeof *item + 1, sizeof *item));
}

TYPED_TEST(hooks, standard_atomics_give_their_results) {
  auto* const device = this->template zeroed<TypeParam>(9);
  EXPECT_EQ(this->run(1, use_every_atomic<TypeParam>, device + 8, device), hipSuccess);
  std::vector<TypeParam> results(8);
  EXPECT_EQ(hipMemcpy(results.data(), device, 8 * sizeof(TypeParam), hipMemcpyDeviceToHost), hipSuccess);
  EXPECT_EQ(results, (std::vector<TypeParam>{12, 15, 14, 6, 15, 10, 20, 30}));
  EXPECT_EQ(this->found(), "");
}

// Unlike the memory checks' own tests, this program has only the line tables that linking lanewise::sim adds.
using line_tables = checked_test;

struct padded {
  int first;
  char second;
};

TEST_F(line_tables, padding_is_told_by_its_shape) {
  auto* const in = unwritten<padded>(1);
  ASSERT_EQ(hipMemset(in, 0, offsetof(padded, second) + 1), hipSuccess);
  EXPECT_EQ(run(1, read_item<padded>, in, unwritten<padded>(1)), hipSuccess);
  EXPECT_EQ(found(), "");
  auto* const without_first = unwritten<padded>(1);
  ASSERT_EQ(hipMemset(&without_first->second, 0, 1), hipSuccess);
  EXPECT_EQ(run(1, read_item<padded>, without_first, unwritten<padded>(1)), hipSuccess);
  EXPECT_EQ(found(), "uninitialized-read: bytes 0..7 of an 8-byte device allocation");
}

constexpr unsigned line_of_fill = __LINE__ + 1;
__global__ void fill_items(int* out, int count) { std::fill_n(out, count, count); }

TEST_F(line_tables, a_report_leads_with_the_users_frame) {
  EXPECT_NE(run(1, fill_items, unwritten<int>(4), 5), hipSuccess);
  ASSERT_EQ(found(), "out-of-bounds: bytes 16..19 of a 16-byte device allocation");
  const source_frame first = findings().front().sides.front().frames.at(0);
  EXPECT_EQ(first.function, "fill_items");
  EXPECT_EQ(first.line, line_of_fill);
}

TEST(host_hooks, atomics_stay_atomic_between_host_threads) {
  std::atomic<int> total = 0;
  const auto count = [&] {
    for (int step = 0; step < 100000; ++step) ++total;
  };
  std::thread other(count);
  count();
  other.join();
  EXPECT_EQ(total, 200000);
}

}  // namespace
}  // namespace lanewise::sim
