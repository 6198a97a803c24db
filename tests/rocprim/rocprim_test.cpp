// rocPRIM's own headers on the simulator. They share no code with the library, so they check the simulator's model of
// DPP, and the oracle.

// rocPRIM 5.3 uses these without including them.
#include <chrono>
#include <iostream>
// The rest.
#include <rocprim/rocprim.hpp>

#include <cstdint>
#include <random>
#include <vector>

#include "oracle/scan.hpp"
#include "oracle/select.hpp"
#include "oracle/sort.hpp"
#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

static_assert(ROCPRIM_DETAIL_USE_DPP && ROCPRIM_DETAIL_USE_LOOKBACK_SCAN);
static_assert(rocprim::device_warp_size() == __AMDGCN_WAVEFRONT_SIZE);

using words = std::vector<unsigned>;

words random_words(std::size_t size) {
  std::mt19937 random(static_cast<unsigned>(size));
  return table(static_cast<int>(size), [&](int /*index*/) { return static_cast<unsigned>(random()); });
}

/// Device memory that starts out unwritten, unless it is given items.
class device_words {
 public:
  explicit device_words(std::size_t size) { EXPECT_EQ(hipMalloc(&data_, size * sizeof(unsigned)), hipSuccess); }
  explicit device_words(const words& items) : device_words(items.size()) {
    EXPECT_EQ(hipMemcpy(data_, items.data(), items.size() * sizeof(unsigned), hipMemcpyHostToDevice), hipSuccess);
  }
  device_words(const device_words&) = delete;
  device_words& operator=(const device_words&) = delete;
  ~device_words() { hipFree(data_); }

  [[nodiscard]] unsigned* get() const { return data_; }
  [[nodiscard]] words read(std::size_t size) const {
    words items(size);
    EXPECT_EQ(hipMemcpyDtoH(items.data(), data_, size * sizeof(unsigned)), hipSuccess);
    return items;
  }

 private:
  unsigned* data_ = nullptr;
};

/// Asks `call(storage, bytes)` how much storage it needs, and then runs it.
template <class Call>
void run_primitive(Call call) {
  std::size_t bytes = 0;
  ASSERT_EQ(call(nullptr, bytes), hipSuccess);
  const device_words storage((bytes + 3) / 4);
  EXPECT_EQ(call(storage.get(), bytes), hipSuccess);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
}

struct trial {
  std::size_t size;
  sim::schedule schedule;
};

/// Runs `test(items)` for each trial, and expects no finding but those that are suppressed, not even a warning.
template <class Test>
void for_each_trial(std::initializer_list<trial> trials, Test test) {
  for (const auto [size, order] : trials) {
    const scope run({.schedule = order, .seed = size, .strict = true, .suppress = LANEWISE_SUPPRESSIONS});
    SCOPED_TRACE(std::to_string(size) + " items, " + run.replay_token());
    test(random_words(size));
    for (const finding& found : run.findings()) {
      std::string places;
      for (const finding_side& side : found.sides) {
        places += "\n" + side.action;
        for (const source_frame& frame : side.frames) places += "\n  " + frame.file + ":" + std::to_string(frame.line);
      }
      ADD_FAILURE() << name(found.kind) << ": " << found.message << " in " << found.kernel << places << "\n"
                    << found.cause;
    }
  }
}

// Tiles of 256 items, so that a few thousand make a look-back deep.
using scan_config = rocprim::scan_config<128, 2, true, rocprim::block_load_method::block_load_transpose,
                                         rocprim::block_store_method::block_store_transpose,
                                         rocprim::block_scan_algorithm::using_warp_scan>;
using select_config = rocprim::select_config<
    128, 2, rocprim::block_load_method::block_load_transpose, rocprim::block_load_method::block_load_transpose,
    rocprim::block_load_method::block_load_transpose, rocprim::block_scan_algorithm::using_warp_scan>;

constexpr std::initializer_list<trial> look_back_trials{{1, schedule::in_order},
                                                        {300, schedule::in_order},
                                                        {3001, schedule::reverse},
                                                        {5000, schedule::random},
                                                        {5120, schedule::stall}};

/// Composes maps of 16-bit numbers, x -> high * x + low. It does not commute, so it shows any lane out of order.
struct compose {
  __host__ __device__ unsigned operator()(unsigned first, unsigned second) const {
    const unsigned factor = second >> 16U | 1U;
    return ((first >> 16U | 1U) * factor) << 16U | (first * factor + second) % 0x10000;
  }
};

struct is_small {
  __host__ __device__ bool operator()(unsigned item) const { return item < 0x60000000; }
};

TEST(rocprim, inclusive_scan) {
  for_each_trial(look_back_trials, [](const words& items) {
    const device_words input(items);
    const device_words output(items.size());
    run_primitive([&](void* storage, std::size_t& bytes) {
      return rocprim::inclusive_scan<scan_config>(storage, bytes, input.get(), output.get(), items.size(), compose{});
    });
    EXPECT_EQ(output.read(items.size()), oracle::inclusive_scan(items, compose{}));
  });
}

TEST(rocprim, exclusive_scan_with_the_default_config) {
  for_each_trial({{100, schedule::in_order}, {10'000, schedule::random}}, [](const words& items) {
    const device_words input(items);
    const device_words output(items.size());
    run_primitive([&](void* storage, std::size_t& bytes) {
      return rocprim::exclusive_scan(storage, bytes, input.get(), output.get(), 0x30005U, items.size(), compose{});
    });
    EXPECT_EQ(output.read(items.size()), oracle::exclusive_scan(items, 0x30005U, compose{}));
  });
}

TEST(rocprim, select) {
  for_each_trial(look_back_trials, [](const words& items) {
    const device_words input(items);
    const device_words output(items.size());
    const device_words count(1);
    run_primitive([&](void* storage, std::size_t& bytes) {
      return rocprim::select<select_config>(storage, bytes, input.get(), output.get(), count.get(), items.size(),
                                            is_small{});
    });
    EXPECT_EQ(output.read(count.read(1)[0]), oracle::select(items, oracle::flags_of(items, is_small{})));
  });
}

TEST(rocprim, partition) {
  for_each_trial(look_back_trials, [](const words& items) {
    const device_words input(items);
    const device_words output(items.size());
    const device_words count(1);
    run_primitive([&](void* storage, std::size_t& bytes) {
      return rocprim::partition<select_config>(storage, bytes, input.get(), output.get(), count.get(), items.size(),
                                               is_small{});
    });
    EXPECT_EQ(output.read(items.size()), oracle::partition(items, oracle::flags_of(items, is_small{})));
    EXPECT_EQ(count.read(1)[0], std::ranges::count_if(items, is_small{}));
  });
}

// One block sorts up to 256 items, and merges take up to 1,024. Past that come the passes over digits.
using sort_config = rocprim::radix_sort_config<4, 3, rocprim::kernel_config<128, 2>, rocprim::kernel_config<128, 3>,
                                               rocprim::kernel_config<128, 2>, rocprim::kernel_config<128, 1>, 8, true>;

void expect_sorted(const words& items, unsigned begin_bit, unsigned end_bit) {
  const std::size_t size = items.size();
  const device_words keys(items);
  const device_words indices(table(static_cast<int>(size), [](int index) { return static_cast<unsigned>(index); }));
  const device_words sorted_keys(size);
  const device_words sorted_indices(size);
  run_primitive([&](void* storage, std::size_t& bytes) {
    return rocprim::radix_sort_pairs<sort_config>(storage, bytes, keys.get(), sorted_keys.get(), indices.get(),
                                                  sorted_indices.get(), size, begin_bit, end_bit);
  });
  const std::vector<std::size_t> order = oracle::sorted_indices(
      {items.begin(), items.end()}, 0, size, {{32, oracle::number_kind::unsigned_integer}, begin_bit, end_bit, false});
  EXPECT_EQ(sorted_indices.read(size), words(order.begin(), order.end()));
  EXPECT_EQ(sorted_keys.read(size), table(static_cast<int>(size), [&](int at) { return items[order[at]]; }));
}

TEST(rocprim, radix_sort_in_one_block_and_by_merging) {
  for_each_trial({{200, schedule::in_order}, {700, schedule::random}},
                 [](const words& items) { expect_sorted(items, 0, 32); });
}

TEST(rocprim, radix_sort_by_digits_is_stable) {
  for_each_trial({{1500, schedule::reverse}, {2000, schedule::random}},
                 [](const words& items) { expect_sorted(items, 9, 16); });
}

}  // namespace
}  // namespace lanewise::sim::testing
