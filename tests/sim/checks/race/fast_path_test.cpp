// The edges of the checks' fast paths. Each fault comes late, once earlier threads have made its access a routine one.

#include <algorithm>
#include <cstdint>

#include "fixture.hpp"

namespace race_test {
namespace {

constexpr unsigned threads = 128;

__device__ bool is_last() { return threadIdx.x == threads - 1; }

template <int Index>
__global__ void load_from_tile(unsigned* data, unsigned* /*flags*/) {
  __shared__ unsigned tile[threads];
  tile[threadIdx.x] = 1;
  __syncthreads();
  data[threadIdx.x] = tile[is_last() ? Index + static_cast<int>(blockIdx.x) : 5];
}

template <unsigned Offset>
__global__ void load_bytes_from_tile(unsigned* data, unsigned* /*flags*/) {
  __shared__ unsigned tile[threads - 1];
  if (!is_last()) tile[threadIdx.x] = 1;
  __syncthreads();
  const char* const bytes = reinterpret_cast<const char*>(tile) + (is_last() ? Offset : 0);
  data[threadIdx.x] = static_cast<unsigned>(*reinterpret_cast<const unsigned long long*>(bytes));
}

TEST(quiet_loads, stay_within_their_variable_and_aligned) {
  EXPECT_TRUE(is_silent(launch(load_from_tile<0>, 1, threads)));
  EXPECT_TRUE(is_silent(launch(load_from_tile<threads - 1>, 1, threads)));
  EXPECT_TRUE(is_silent(launch(load_bytes_from_tile<4 * (threads - 4)>, 1, threads)));
  const auto first_finding = [](void (*kernel)(unsigned*, unsigned*)) {
    const sim::scope checked{{.target = target::gfx1030}};
    const buffer data;
    hipLaunchKernelGGL(kernel, 1, threads, 0, nullptr, data.get(), data.get() + threads);
    EXPECT_EQ(hipDeviceSynchronize(), hipErrorIllegalAddress);
    return checked.findings().at(0).kind;
  };
  EXPECT_EQ(first_finding(load_from_tile<threads>), sim::finding_kind::out_of_bounds);
  EXPECT_EQ(first_finding(load_from_tile<-1>), sim::finding_kind::out_of_bounds);
  EXPECT_EQ(first_finding(load_bytes_from_tile<4 * (threads - 2)>), sim::finding_kind::out_of_bounds);
  EXPECT_EQ(first_finding(load_bytes_from_tile<4>), sim::finding_kind::misaligned);
}

__global__ void second_block_leaves_a_gap(unsigned* data, unsigned* /*flags*/) {
  __shared__ unsigned tile[threads];
  if (blockIdx.x != 1 || !is_last()) tile[threadIdx.x] = 1;
  __syncthreads();
  data[blockIdx.x * threads + threadIdx.x] = tile[threadIdx.x] + 1;
}

TEST(quiet_loads, need_their_own_block_to_have_written) {
  EXPECT_TRUE(finds(launch(second_block_leaves_a_gap, 3, threads), "error uninitialized-read"));
}

enum class late_store : std::uint8_t { none, in_branch, by_pointer, atomic, in_next_round, after_wave_barrier };

template <late_store How>
__global__ void store_after_loads(unsigned* data, unsigned* flags) {
  __shared__ unsigned tile[threads];
  tile[threadIdx.x] = 1;
  __syncthreads();
  for (unsigned round = 0; round < 2; ++round) {
    if constexpr (How == late_store::in_next_round) {
      if (is_last() && round == 1) tile[0] = 2;
      __syncthreads();
    }
    data[threadIdx.x] += tile[threadIdx.x];
  }
  if constexpr (How == late_store::after_wave_barrier) __syncwarp();
  if (!is_last()) return;
  if constexpr (How == late_store::in_branch || How == late_store::after_wave_barrier) tile[0] = 2;
  if constexpr (How == late_store::by_pointer) *(flags[0] == 0 ? tile : flags) = 2;
  if constexpr (How == late_store::atomic) atomicAdd(tile, 1);
}

TEST(quiet_loads, are_none_if_any_path_stores_before_the_next_barrier) {
  EXPECT_TRUE(is_silent(launch(store_after_loads<late_store::none>, 1, threads)));
  for (const auto kernel : {store_after_loads<late_store::in_branch>, store_after_loads<late_store::by_pointer>,
                            store_after_loads<late_store::atomic>, store_after_loads<late_store::in_next_round>,
                            store_after_loads<late_store::after_wave_barrier>})
    EXPECT_TRUE(finds(launch(kernel, 1, threads), "error shared-race"));
}

__global__ void store_at(char* bytes, int last_offset) {
  *reinterpret_cast<unsigned*>(bytes + (is_last() ? last_offset : 4 * static_cast<int>(threadIdx.x))) = threadIdx.x;
}

TEST(repeated_stores, are_each_checked) {
  const auto kinds_after = [](int last_offset, bool is_freed = false) {
    const sim::scope checked{{.target = target::gfx1030}};
    char* bytes = nullptr;
    EXPECT_EQ(hipMalloc(&bytes, 4 * threads + 2), hipSuccess);
    hipLaunchKernelGGL(store_at, 1, threads, 0, nullptr, bytes, 4 * (threads - 1));
    if (is_freed) EXPECT_EQ(hipFree(bytes), hipSuccess);
    hipLaunchKernelGGL(store_at, 1, threads, 0, nullptr, bytes, last_offset);
    static_cast<void>(hipDeviceSynchronize());
    if (!is_freed) EXPECT_EQ(hipFree(bytes), hipSuccess);
    std::vector<sim::finding_kind> kinds;
    for (const sim::finding& found : checked.findings()) kinds.push_back(found.kind);
    return kinds;
  };
  using enum sim::finding_kind;
  EXPECT_TRUE(kinds_after(4 * (threads - 1)).empty());
  EXPECT_EQ(kinds_after(4 * threads), std::vector{out_of_bounds});
  EXPECT_EQ(kinds_after(-4), std::vector{out_of_bounds});
  EXPECT_EQ(kinds_after(2), std::vector{misaligned});
  EXPECT_EQ(kinds_after(8), std::vector{global_race});
  EXPECT_EQ(kinds_after(4 * (threads - 1), true), std::vector{use_after_free});
}

/// The first block stays until the second has stored through `flags[0]`, a pointer to one of their tiles.
template <bool IsOwn>
__global__ void store_through_posted_pointer(unsigned* /*data*/, unsigned* flags) {
  __shared__ unsigned tile[threads];
  auto* const posted = reinterpret_cast<unsigned long long*>(flags);
  auto address = reinterpret_cast<unsigned long long>(tile);
  while (blockIdx.x == 1 && atomicAdd(posted, 0) == 0) {
  }
  if (blockIdx.x == 1 && !IsOwn) address = atomicAdd(posted, 0);
  for (unsigned index = 0; index < 4; ++index) reinterpret_cast<unsigned*>(address)[4 * blockIdx.x + index] = 1;
  atomicExch(posted + blockIdx.x, address);
  while (atomicAdd(posted + 1, 0) == 0) {
  }
}

TEST(known_ranges, of_shared_memory_serve_only_their_own_block) {
  EXPECT_TRUE(is_silent(launch(store_through_posted_pointer<true>, 2, 1)));
  const sim::scope checked{{.target = target::gfx1030}};
  const buffer flags;
  hipLaunchKernelGGL(store_through_posted_pointer<false>, 2, 1, 0, nullptr, nullptr, flags.get());
  EXPECT_EQ(hipDeviceSynchronize(), hipErrorIllegalAddress);
  ASSERT_EQ(checked.findings().size(), 1U);
  EXPECT_EQ(checked.findings()[0].kind, sim::finding_kind::host_pointer);
  EXPECT_EQ(checked.findings()[0].sides.at(0).thread, (sim::thread_id{1, 0, 0, 0}));
}

__global__ void wide_store_meets_its_second_word(unsigned* data, unsigned* /*flags*/) {
  if (threadIdx.x == 0) data[1] = 1;
  if (is_last()) *reinterpret_cast<unsigned long long*>(data) = ~0ULL;
}

TEST(fresh_words, do_not_excuse_the_rest_of_an_access) {
  EXPECT_TRUE(finds(launch(wide_store_meets_its_second_word, 1, threads), "error global-race"));
}

/// The second block stores to the last word that thread 77 of the first has.
template <class Word, unsigned Stride>
__global__ void store_over_a_run(unsigned* data, unsigned* /*flags*/) {
  Word* const words = reinterpret_cast<Word*>(data);
  if (blockIdx.x == 0) words[Stride * threadIdx.x] = 1;
  if (blockIdx.x == 1 && threadIdx.x == 0) reinterpret_cast<unsigned*>(&words[Stride * 77 + 1])[-1] = 2;
}

TEST(fresh_words, remember_which_thread_stored_each) {
  for (const auto kernel :
       {store_over_a_run<unsigned, 1>, store_over_a_run<unsigned, 3>, store_over_a_run<unsigned long long, 1>}) {
    const std::vector<sim::finding> found = findings_of(launch(kernel, 2, threads));
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].kind, sim::finding_kind::global_race);
    EXPECT_EQ(std::ranges::count(found[0].sides, sim::thread_id{0, 77, 2, 13}, &sim::finding_side::thread), 1);
  }
}

/// Each row of 16 threads loads from a row of 40 words. Thread 101 is in row 6 and column 5.
template <unsigned Word>
__global__ void store_after_rows_of_loads(unsigned* data, unsigned* flags) {
  if (blockIdx.x == 0) flags[threadIdx.x] = data[threadIdx.x / 16 * 40 + threadIdx.x % 16];
  if (blockIdx.x == 1 && threadIdx.x == 0) data[Word] = 1;
}

TEST(rows_of_loads, remember_which_thread_loaded_each_word) {
  EXPECT_TRUE(is_silent(launch(store_after_rows_of_loads<6 * 40 + 16>, 2, threads)));
  EXPECT_TRUE(is_silent(launch(store_after_rows_of_loads<8 * 40>, 2, threads)));
  const std::vector<sim::finding> found = findings_of(launch(store_after_rows_of_loads<6 * 40 + 5>, 2, threads));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].kind, sim::finding_kind::global_race);
  EXPECT_EQ(std::ranges::count(found[0].sides, sim::thread_id{0, 101, 3, 5}, &sim::finding_side::thread), 1);
}

enum class intruder : std::uint8_t { none, loads, stores, loads_first, shares_the_update };

template <intruder Kind>
__global__ void update_in_place(unsigned* data, unsigned* flags) {
  const unsigned updater = Kind == intruder::loads_first ? 1 : 0;
  if (blockIdx.x == updater) {
    const unsigned loaded = data[threadIdx.x];
    data[Kind == intruder::shares_the_update && is_last() ? 77 : threadIdx.x] = loaded + threadIdx.x + 1;
  } else if (threadIdx.x == 77) {
    if constexpr (Kind == intruder::loads || Kind == intruder::loads_first) flags[0] = data[77];
    if constexpr (Kind == intruder::stores) data[77] = 0;
  }
}

TEST(updates_in_place, keep_both_the_load_and_the_store) {
  EXPECT_TRUE(is_silent(launch(update_in_place<intruder::none>, 2, threads)));
  for (const auto kernel : {update_in_place<intruder::loads>, update_in_place<intruder::loads_first>,
                            update_in_place<intruder::stores>, update_in_place<intruder::shares_the_update>})
    EXPECT_TRUE(finds(launch(kernel, 2, threads), "error global-race"));
  const std::vector<sim::finding> found = findings_of(launch(update_in_place<intruder::stores>, 2, threads));
  ASSERT_EQ(found.size(), 2U);
  for (const sim::finding& each : found)
    EXPECT_EQ(std::ranges::count(each.sides, sim::thread_id{0, 77, 2, 13}, &sim::finding_side::thread), 1);
}

/// Enough bytes for their records to be compressed. The last thread stores to the byte of thread 77 in block 5.
constexpr unsigned many_bytes = 1U << 20U;

__global__ void update_bytes(char* bytes) {
  const unsigned own = blockIdx.x * threads + threadIdx.x;
  const char loaded = bytes[own];
  bytes[own] = static_cast<char>(loaded + 1);
  if (own == many_bytes - 1) bytes[5 * threads + 77] = 9;
}

TEST(compressed_records, remember_which_thread_touched_each_byte) {
  const std::vector<sim::finding> found = findings_of([] {
    const buffer data(many_bytes / 4);
    hipLaunchKernelGGL(update_bytes, many_bytes / threads, threads, 0, nullptr, reinterpret_cast<char*>(data.get()));
  });
  ASSERT_EQ(found.size(), 2U);
  for (const sim::finding& each : found) {
    EXPECT_EQ(each.kind, sim::finding_kind::global_race);
    EXPECT_EQ(std::ranges::count(each.sides, sim::thread_id{5, 77, 2, 13}, &sim::finding_side::thread), 1);
  }
}

/// Every block loads the whole table. The last to arrive then stores to it, after all but one have released their
/// loads.
template <unsigned Unfenced>
__global__ void store_after_all_have_loaded(unsigned* table, unsigned* flags, unsigned words) {
  unsigned sum = 0;
  for (unsigned index = threadIdx.x; index < words; index += threads) sum += table[index];
  flags[1 + blockIdx.x * threads + threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.x != 0) return;
  if (blockIdx.x != Unfenced) __threadfence();
  if (atomicAdd(flags, 1) != gridDim.x - 1) return;
  __threadfence();
  table[words - 1] = 1;
}

TEST(loads_of_much_memory, are_left_out_only_for_one_that_was_never_released) {
  const auto findings_with = [](void (*kernel)(unsigned*, unsigned*, unsigned)) {
    return findings_of([kernel] {
      constexpr unsigned words = 1U << 17U;
      const buffer table(words);
      const buffer flags;
      hipLaunchKernelGGL(kernel, 4, threads, 0, nullptr, table.get(), flags.get(), words);
    });
  };
  EXPECT_TRUE(findings_with(store_after_all_have_loaded<4>).empty());
  const std::vector<sim::finding> found = findings_with(store_after_all_have_loaded<1>);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].kind, sim::finding_kind::global_race);
  EXPECT_EQ(std::ranges::count(found[0].sides, sim::thread_id{1, 127, 3, 31}, &sim::finding_side::thread), 1);
}

template <unsigned Owner>
__global__ void store_to_padded_tile(unsigned* data, unsigned* /*flags*/) {
  __shared__ unsigned tile[threads + 1];
  tile[threadIdx.x] = 1;
  __syncthreads();
  data[threadIdx.x] = tile[threadIdx.x];
  if (is_last()) tile[Owner] = 2;
}

TEST(loads_of_a_tile_with_unwritten_padding, race_with_a_later_store_by_another_thread) {
  EXPECT_TRUE(is_silent(launch(store_to_padded_tile<threads - 1>, 1, threads)));
  EXPECT_TRUE(finds(launch(store_to_padded_tile<3>, 1, threads), "error shared-race"));
}

template <unsigned Writer, unsigned Members, bool StoresFirst>
__global__ void pass_through_wave_barrier(unsigned* data, unsigned* flags) {
  if (threadIdx.x == Writer && StoresFirst) data[0] = 1;
  if (threadIdx.x >= 32 && (Members >> threadIdx.x % 32 & 1U) != 0) __syncwarp(Members);
  if (threadIdx.x == Writer && !StoresFirst) data[0] = 1;
  if (threadIdx.x == 63) flags[0] = data[0];
}

TEST(wave_barriers, order_only_what_their_members_did_before) {
  const auto gives = [](void (*kernel)(unsigned*, unsigned*), std::string_view expected) {
    return finds(launch(kernel, 1, 64), expected, {}, target::sm_90);
  };
  EXPECT_TRUE(gives(pass_through_wave_barrier<33, 0x80000002, true>, ""));
  EXPECT_TRUE(gives(pass_through_wave_barrier<33, 0x80000002, false>, "error lockstep-race"));
  EXPECT_TRUE(gives(pass_through_wave_barrier<33, 0x80020000, true>, "error lockstep-race"));
  EXPECT_TRUE(gives(pass_through_wave_barrier<1, 0x80000002, true>, "error global-race"));
}

__global__ void take_tickets(unsigned* tickets, unsigned* counter) {
  __shared__ unsigned own_counter;
  if (threadIdx.x == 0) own_counter = 0;
  __syncthreads();
  for (unsigned round = 0; round < 2; ++round) {
    const unsigned own = atomicAdd(&own_counter, threadIdx.x % 3);
    tickets[(round * gridDim.x + blockIdx.x) * threads + threadIdx.x] = atomicAdd(counter, 1) << 16U | own;
  }
}

TEST(unchecked_atomics, take_the_turns_that_checked_ones_do) {
  const auto tickets_with = [](sim::schedule schedule, bool checks) {
    const sim::scope run{{.target = target::gfx1030, .schedule = schedule, .checks = checks}};
    const buffer tickets;
    const buffer counter;
    hipLaunchKernelGGL(take_tickets, 4, threads, 0, nullptr, tickets.get(), counter.get());
    std::vector<unsigned> taken(1024);
    EXPECT_EQ(hipMemcpy(taken.data(), tickets.get(), 4 * taken.size(), hipMemcpyDeviceToHost), hipSuccess);
    EXPECT_EQ(std::ranges::max(taken) >> 16U, 1023U);
    return taken;
  };
  for (const auto schedule : {sim::schedule::in_order, sim::schedule::reverse})
    EXPECT_EQ(tickets_with(schedule, false), tickets_with(schedule, true));
}

TEST(host_loops, have_each_access_to_device_memory_checked) {
  const sim::scope run{{.target = target::gfx1030}};
  const buffer data;
  std::vector<unsigned> own(2);
  unsigned* const host = own.data();
  unsigned* const device = data.get();
  for (int round = 0; round < 4; ++round) ++(round == 2 ? device : host)[1];
  EXPECT_EQ(own[1], 3U);
  EXPECT_EQ(run.findings().at(0).kind, sim::finding_kind::device_pointer);
}

__global__ void second_block_never_ends(unsigned* data, unsigned* /*flags*/) {
  __builtin_amdgcn_wave_barrier();
  if (blockIdx.x == 0) return;
  for (;;) ++data[threadIdx.x];
}

TEST(lanes_that_have_not_begun, are_reported_in_their_own_block) {
  const sim::scope run{{.target = target::gfx1030, .resident = 1, .step_budget = 1000}};
  const buffer data;
  hipLaunchKernelGGL(second_block_never_ends, 2, 64, 0, nullptr, data.get(), data.get());
  EXPECT_EQ(hipDeviceSynchronize(), hipErrorLaunchTimeOut);
  const sim::finding_side waiting = run.findings().at(0).sides.back();
  EXPECT_EQ(waiting.action, "not begun");
  EXPECT_EQ(waiting.thread, (sim::thread_id{1, 32, 1, 0}));
  EXPECT_TRUE(waiting.stack.empty());
}

}  // namespace
}  // namespace race_test
