// Races among streams and the host.

#include "two_streams.hpp"

namespace race_test {
namespace {

__global__ void count(unsigned* counter) { atomicAdd(counter, 1U); }

/// Fills in one stream, does `between`, and reads in the other.
program fill_then_copy(const std::function<void(const two_streams&)>& between) {
  return with_streams([=](const two_streams& s) {
    s.fill_a(s.first);
    between(s);
    s.copy_a_to_b(s.second);
  });
}

TEST(stream_races, kernels_in_two_streams_need_an_event_or_the_host_between_them) {
  EXPECT_TRUE(finds(fill_then_copy([](const two_streams&) {}), "error stream-race", "wait for fill"));
  EXPECT_TRUE(
      finds(fill_then_copy([](const two_streams& s) { ok(hipStreamSynchronize(s.second)); }), "error stream-race"));
  EXPECT_TRUE(is_silent(fill_then_copy([](const two_streams& s) { ok(hipStreamSynchronize(s.first)); })));
  EXPECT_TRUE(is_silent(fill_then_copy([](const two_streams& s) {
    ok(hipEventRecord(s.event, s.first));
    ok(hipStreamWaitEvent(s.second, s.event));
  })));
}

TEST(stream_races, an_event_stands_only_for_what_came_before_it) {
  const auto early_event = [](const two_streams& s) {
    s.fill_a(s.first);
    ok(hipEventRecord(s.event, s.first));
    s.fill_a(s.first);
    ok(hipStreamWaitEvent(s.second, s.event));
    s.copy_a_to_b(s.second);
  };
  EXPECT_TRUE(finds(with_streams(early_event), "error stream-race"));
}

TEST(stream_races, the_null_stream_waits_only_for_blocking_streams) {
  const auto through_null_stream = [](const two_streams& s) {
    s.fill_a(s.first);
    s.copy_a_to_b(nullptr);
  };
  EXPECT_TRUE(is_silent(with_streams(through_null_stream, hipStreamDefault)));
  EXPECT_TRUE(finds(with_streams(through_null_stream), "error stream-race"));
}

TEST(stream_races, readers_and_atomics_may_overlap) {
  EXPECT_TRUE(is_silent(with_streams([](const two_streams& s) {
    s.copy_a_to_b(s.first);
    ok(hipMemcpyAsync(s.pinned, s.a.get(), bytes, hipMemcpyDeviceToHost, s.second));
    hipLaunchKernelGGL(count, 2, threads, 0, s.first, s.a.get() + threads);
    hipLaunchKernelGGL(count, 2, threads, 0, s.second, s.a.get() + threads);
  })));
}

TEST(stream_races, copies_race_byte_by_byte_with_kernels_and_each_other) {
  const auto clear = [](const two_streams& s, std::size_t offset) {
    ok(hipMemsetAsync(reinterpret_cast<char*>(s.a.get()) + offset, 0, 8, s.second));
  };
  for (const std::size_t offset : {bytes - 1, bytes}) {
    const std::string_view expected = offset < bytes ? "error stream-race" : "";
    const auto kernel_first = [&](const two_streams& s) {
      s.copy_a_to_b(s.first);
      clear(s, offset);
    };
    const auto memset_first = [&](const two_streams& s) {
      clear(s, offset);
      s.copy_a_to_b(s.first);
    };
    const auto two_copies = [&](const two_streams& s) {
      clear(s, offset);
      ok(hipMemcpyAsync(s.b.get(), s.a.get(), bytes, hipMemcpyDeviceToDevice, s.first));
    };
    EXPECT_TRUE(finds(with_streams(kernel_first), expected));
    EXPECT_TRUE(finds(with_streams(memset_first), expected));
    EXPECT_TRUE(finds(with_streams(two_copies), expected));
  }
}

TEST(stream_races, the_host_must_wait_before_it_reads_pinned_memory) {
  for (const bool waits : {false, true}) {
    const std::string_view expected = waits ? "" : "error stream-race";
    const auto read = [&](const two_streams& s) {
      if (waits) ok(hipStreamSynchronize(s.first));
      EXPECT_LT(s.pinned[3], threads);
    };
    const auto after_copy = [&](const two_streams& s) {
      s.fill_a(s.second);  // This keeps some work outstanding.
      ok(hipMemcpyAsync(s.pinned, s.b.get(), bytes, hipMemcpyDeviceToHost, s.first));
      read(s);
    };
    const auto after_kernel = [&](const two_streams& s) {
      hipLaunchKernelGGL(fill, 1, threads, 0, s.first, s.pinned);
      read(s);
    };
    EXPECT_TRUE(finds(with_streams(after_copy), expected, waits ? "" : "the host does not wait"));
    EXPECT_TRUE(finds(with_streams(after_kernel), expected));
  }
}

template <bool SystemFence>
__global__ void tell_host(unsigned* pinned) {
  pinned[1] = 42;
  if (SystemFence) {
    __threadfence_system();
  } else {
    __threadfence();
  }
  atomicExch_system(pinned, 1U);
}

TEST(stream_races, only_a_system_fence_publishes_to_the_host) {
  const auto poll_after = [](void (*kernel)(unsigned*)) {
    return with_streams([=](const two_streams& s) {
      s.pinned[0] = 0;
      hipLaunchKernelGGL(kernel, 1, 1, 0, s.first, s.pinned);
      while (__atomic_load_n(s.pinned, __ATOMIC_ACQUIRE) == 0) {
      }
      EXPECT_EQ(s.pinned[1], 42U);
    });
  };
  EXPECT_TRUE(is_silent(poll_after(tell_host<true>)));
  EXPECT_TRUE(finds(poll_after(tell_host<false>), "error stream-race"));
}

TEST(stream_races, a_stream_ordered_free_must_follow_every_use) {
  for (const bool same_stream : {false, true}) {
    const auto use_and_free = [&](const two_streams& s) {
      unsigned* items = nullptr;
      ok(hipMallocAsync(&items, bytes, s.first));
      hipLaunchKernelGGL(fill, 1, threads, 0, s.first, items);
      ok(hipFreeAsync(items, same_stream ? s.first : s.second));
    };
    EXPECT_TRUE(finds(with_streams(use_and_free), same_stream ? "" : "error stream-race"));
  }
}

}  // namespace
}  // namespace race_test
