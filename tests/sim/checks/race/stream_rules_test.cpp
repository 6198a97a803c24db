// What each vendor's runtime promises of graphs, allocation, copies, queries and callbacks, and what it refuses.

#include <semaphore.h>

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstring>
#include <mutex>
#include <thread>

#include "order/vector_clock.hpp"
#include "two_streams.hpp"

namespace race_test {
namespace {

constexpr std::string_view race = "error stream-race";

using scene = std::function<void(const two_streams&)>;

void expect_by_vendor(const scene& body, std::string_view amd, std::string_view nvidia,
                      unsigned flags = hipStreamNonBlocking) {
  EXPECT_TRUE(finds(with_streams(body, flags), amd));
  EXPECT_TRUE(finds(with_streams(body, flags), nvidia, {}, target::sm_90));
}

void expect_everywhere(const scene& body, std::string_view expected) { expect_by_vendor(body, expected, expected); }

bool on_nvidia() {
  hipDeviceProp_t properties{};
  ok(hipGetDeviceProperties(&properties, 0));
  return std::string_view(properties.gcnArchName) == "sm_90";
}

void make_wait(const two_streams& s, hipStream_t waiter, hipStream_t awaited) {
  ok(hipEventRecord(s.event, awaited));
  ok(hipStreamWaitEvent(waiter, s.event));
}

/// Captures `body` from the first stream, with the second forked before it and joined after it.
hipGraphExec_t capture(const two_streams& s, const std::function<void()>& body) {
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  ok(hipStreamBeginCapture(s.first, hipStreamCaptureModeGlobal));
  make_wait(s, s.second, s.first);
  body();
  make_wait(s, s.first, s.second);
  ok(hipStreamEndCapture(s.first, &graph));
  ok(hipGraphInstantiate(&executable, graph));
  ok(hipGraphDestroy(graph));
  return executable;
}

TEST(graphs, order_only_what_depends_and_each_launch_after_the_last) {
  for (const bool depends : {false, true}) {
    const auto branches = [&](const two_streams& s) {
      auto* const graph = capture(s, [&] {
        s.fill_a(s.first);
        if (depends) make_wait(s, s.second, s.first);
        ok(hipMemcpyAsync(s.b.get(), s.a.get(), bytes, hipMemcpyDeviceToDevice, s.second));
      });
      ok(hipGraphLaunch(graph, s.first));
      ok(hipGraphLaunch(graph, s.second));
      s.copy_a_to_b(s.second);
      ok(hipGraphExecDestroy(graph));
    };
    expect_everywhere(branches, depends ? "" : race);
  }
}

TEST(graphs, allocate_and_free_at_each_launch) {
  const auto with_scratch = [](bool frees_in_order, bool uses_afterwards) {
    return [=](const two_streams& s) {
      unsigned* scratch = nullptr;
      auto* const graph = capture(s, [&] {
        ok(hipMallocAsync(&scratch, bytes, s.first));
        hipLaunchKernelGGL(fill, 1, threads, 0, s.first, scratch);
        ok(hipFreeAsync(scratch, frees_in_order ? s.first : s.second));
      });
      for (int launch = 0; launch < 2; ++launch) ok(hipGraphLaunch(graph, s.first));
      if (uses_afterwards) {
        EXPECT_EQ(hipMemsetAsync(scratch, 0, bytes, s.first), hipErrorInvalidValue);
      }
      ok(hipGraphExecDestroy(graph));
    };
  };
  expect_everywhere(with_scratch(true, false), "");
  expect_everywhere(with_scratch(false, false), race);
  expect_everywhere(with_scratch(true, true), "error use-after-free");
}

TEST(graphs, may_leave_memory_for_the_program_to_free) {
  expect_everywhere(
      [](const two_streams& s) {
        unsigned* result = nullptr;
        auto* const graph = capture(s, [&] { ok(hipMallocAsync(&result, bytes, s.first)); });
        ok(hipGraphLaunch(graph, s.first));
        ok(hipFreeAsync(result, s.first));
        ok(hipGraphLaunch(graph, s.first));
        EXPECT_EQ(hipGraphLaunch(graph, s.first), on_nvidia() ? hipErrorInvalidValue : hipSuccess);
        ok(hipGraphExecDestroy(graph));
        ok(hipMemsetAsync(result, 0, bytes, s.first));
        ok(hipFreeAsync(result, s.first));
      },
      "");
}

TEST(stream_ordered_memory, is_not_there_for_a_stream_that_has_not_waited) {
  for (const bool waits : {false, true}) {
    for (const bool uses : {false, true}) {
      const auto in_other_stream = [&](const two_streams& s) {
        unsigned* items = nullptr;
        ok(hipMallocAsync(&items, bytes, s.first));
        if (waits) make_wait(s, s.second, s.first);
        if (uses) ok(hipMemsetAsync(items, 0, bytes, s.second));
        ok(hipFreeAsync(items, s.second));
      };
      expect_everywhere(in_other_stream, waits ? "" : race);
    }
  }
}

TEST(stream_ordered_memory, is_freed_with_a_wait_only_by_hip) {
  const auto free_then_read = [](const two_streams& s) {
    unsigned* items = nullptr;
    ok(hipMallocAsync(&items, bytes, s.first));
    s.fill_a(s.first);
    ok(hipFree(items));
    s.copy_a_to_b(s.second);
  };
  expect_by_vendor(free_then_read, "", race);
}

std::array<unsigned, threads> static_items{};

TEST(pageable_copies, land_late_on_cuda_but_wait_for_earlier_work) {
  const auto upload = [](const two_streams& s) {
    ok(hipMemcpy(s.a.get(), static_items.data(), bytes, hipMemcpyHostToDevice));
    s.copy_a_to_b(s.first);
  };
  expect_by_vendor(upload, "", race);
  expect_by_vendor(upload, "", "", hipStreamDefault);
  expect_everywhere(
      [](const two_streams& s) {
        s.fill_a(nullptr);
        ok(hipMemcpy(s.b.get() + threads, static_items.data(), bytes, hipMemcpyHostToDevice));
        s.copy_a_to_b(s.first);
      },
      "");
}

TEST(pageable_copies, to_the_host_wait_even_for_a_static_array) {
  expect_everywhere(
      [](const two_streams& s) {
        s.fill_a(s.first);
        ok(hipMemcpyAsync(static_items.data(), s.a.get(), bytes, hipMemcpyDeviceToHost, s.first));
        s.fill_a(s.second);
      },
      "");
}

TEST(pinned_copies, are_finished_when_a_synchronous_call_returns) {
  expect_everywhere(
      [](const two_streams& s) {
        std::memset(s.pinned, 0, bytes);
        ok(hipMemcpy(s.a.get(), s.pinned, bytes, hipMemcpyHostToDevice));
        s.copy_a_to_b(s.first);
      },
      "");
}

TEST(blocking_streams, pass_on_a_wait_for_the_null_stream_only_in_cuda) {
  const auto wait_for_another = [](const two_streams& s) {
    hipLaunchKernelGGL(fill, 1, threads, 0, nullptr, s.pinned);
    ok(hipStreamSynchronize(s.first));
    EXPECT_EQ(s.pinned[1], 1U);
  };
  expect_by_vendor(wait_for_another, race, "", hipStreamDefault);
}

TEST(blocking_streams, are_not_ordered_by_being_destroyed) {
  const auto after_destroying = [](bool in_null_stream) {
    return [=](const two_streams& s) {
      hipStream_t brief = nullptr;
      ok(hipStreamCreate(&brief));
      s.fill_a(brief);
      ok(hipStreamDestroy(brief));
      s.copy_a_to_b(in_null_stream ? nullptr : s.second);
    };
  };
  expect_by_vendor(after_destroying(false), race, race, hipStreamDefault);
  expect_by_vendor(after_destroying(true), "", "", hipStreamDefault);
}

TEST(queries, are_a_wait_only_once_they_say_ready) {
  const std::array<hipError_t (*)(const two_streams&), 4> queries{
      [](const two_streams& s) { return hipStreamQuery(s.first); },
      [](const two_streams& /*s*/) { return hipStreamQuery(nullptr); },
      [](const two_streams& s) { return hipEventQuery(s.event); },
      [](const two_streams& s) {
        float milliseconds = 0;
        return hipEventElapsedTime(&milliseconds, s.event, s.event);
      }};
  for (const auto query : queries) {
    for (const bool polls : {false, true}) {
      const auto ask = [&](const two_streams& s) {
        static_cast<void>(hipGetLastError());
        s.fill_a(s.first);
        ok(hipEventRecord(s.event, s.first));
        EXPECT_EQ(query(s), hipErrorNotReady);
        while (polls && query(s) == hipErrorNotReady) {
        }
        ok(hipGetLastError());
        s.copy_a_to_b(s.second);
      };
      expect_by_vendor(ask, polls ? "" : race, polls ? "" : race, hipStreamDefault);
    }
  }
}

TEST(queries, start_afresh_for_newer_work_and_still_end_a_loop_that_adds_it) {
  for (const bool polls : {false, true}) {
    const auto ask = [&](const two_streams& s) {
      hipError_t answer = hipErrorNotReady;
      for (int round = 0; polls ? answer == hipErrorNotReady : round < 4; ++round) {
        hipLaunchKernelGGL(fill, 1, 1, 0, s.first, s.pinned);
        answer = hipStreamQuery(s.first);
      }
      EXPECT_EQ(s.pinned[0], 0U);
    };
    EXPECT_TRUE(finds(with_streams(ask), polls ? "" : race));
  }
}

TEST(queries, say_ready_at_once_for_what_the_host_has_waited_for_by_any_route) {
  const sim::scope run({.checks = false});
  with_streams([](const two_streams& s) {
    ok(hipStreamQuery(s.first));
    ok(hipEventQuery(s.event));
    s.fill_a(nullptr);
    s.fill_a(s.first);
    make_wait(s, s.second, s.first);
    ok(hipStreamSynchronize(s.second));
    ok(hipEventQuery(s.event));
    ok(hipStreamQuery(s.first));
    EXPECT_EQ(hipStreamQuery(nullptr), hipErrorNotReady);
  })();
}

TEST(registered_memory, races_only_where_it_is_registered) {
  for (const std::size_t cleared : {sizeof(unsigned), 2 * bytes}) {
    const auto clear_early = [&](const two_streams& s) {
      std::vector<unsigned> host(std::size_t{2} * threads);
      ok(hipHostRegister(&host[1], bytes, hipHostRegisterDefault));
      ok(hipMemcpyAsync(s.a.get(), &host[1], bytes, hipMemcpyHostToDevice, s.first));
      std::memset(host.data(), 0, cleared);
      ok(hipHostUnregister(&host[1]));
    };
    expect_everywhere(clear_early, cleared > bytes ? race : "");
  }
}

__managed__ unsigned managed_total;
__global__ void set_total() { managed_total = 7; }

TEST(managed_variables, need_a_wait_before_the_host_reads_them) {
  for (const bool waits : {false, true}) {
    const auto read = [&](const two_streams& s) {
      hipLaunchKernelGGL(set_total, 1, 1, 0, s.first);
      if (waits) ok(hipStreamSynchronize(s.first));
      EXPECT_EQ(managed_total, 7U);
    };
    expect_everywhere(read, waits ? "" : race);
  }
}

void clear_first(void* items) { *static_cast<unsigned*>(items) = 0; }

TEST(stream_callbacks, are_work_of_their_stream) {
  for (const bool same_stream : {false, true}) {
    const auto before = [&](const two_streams& s) {
      ok(hipLaunchHostFunc(same_stream ? s.first : s.second, clear_first, s.pinned));
      hipLaunchKernelGGL(fill, 1, threads, 0, s.first, s.pinned);
    };
    const auto after = [&](const two_streams& s) {
      hipLaunchKernelGGL(fill, 1, threads, 0, s.first, s.pinned);
      ok(hipLaunchHostFunc(same_stream ? s.first : s.second, clear_first, s.pinned));
    };
    expect_everywhere(before, same_stream ? "" : race);
    expect_everywhere(after, same_stream ? "" : race);
  }
}

TEST(stream_callbacks, may_tell_the_host_through_a_flag) {
  for (const bool looks : {false, true}) {
    const auto signal = [&](const two_streams& s) {
      std::atomic<bool> done = false;
      hipLaunchKernelGGL(fill, 1, threads, 0, s.first, s.pinned);
      ok(hipLaunchHostFunc(s.first, [](void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; }, &done));
      while (looks && !done) {
      }
      EXPECT_EQ(s.pinned[1], 1U);
    };
    expect_everywhere(signal, looks ? "" : race);
  }
}

struct guarded_flag {
  std::mutex mutex;
  std::condition_variable changed;
  bool done = false;
};

void raise_flag(void* raised) {
  auto& flag = *static_cast<guarded_flag*>(raised);
  const std::scoped_lock lock(flag.mutex);
  flag.done = true;
  flag.changed.notify_one();
}

TEST(stream_callbacks, may_tell_the_host_through_a_condition_variable) {
  for (const bool waits : {false, true}) {
    const auto signal = [&](const two_streams& s) {
      guarded_flag flag;
      hipLaunchKernelGGL(fill, 1, threads, 0, s.first, s.pinned);
      ok(hipLaunchHostFunc(s.first, clear_first, s.pinned));
      ok(hipLaunchHostFunc(s.first, raise_flag, &flag));
      std::unique_lock lock(flag.mutex);
      if (waits) flag.changed.wait(lock, [&] { return flag.done; });
      EXPECT_EQ(s.pinned[1], 1U);
      EXPECT_EQ(s.pinned[0], 0U);
    };
    expect_everywhere(signal, waits ? "" : race);
  }
}

TEST(stream_callbacks, may_hand_their_memory_to_the_host_by_means_that_are_not_seen) {
  const auto signal = [](const two_streams& s) {
    sem_t done;
    ASSERT_EQ(sem_init(&done, 0, 0), 0);
    ok(hipLaunchHostFunc(s.first, clear_first, s.pinned));
    ok(hipLaunchHostFunc(s.first, [](void* semaphore) { sem_post(static_cast<sem_t*>(semaphore)); }, &done));
    ASSERT_EQ(sem_wait(&done), 0);
    s.pinned[0] = 1;
    sem_destroy(&done);
  };
  expect_everywhere(signal, "");
}

struct call_in_capture {
  hipStreamCaptureMode mode;
  hipError_t amd;
  hipError_t nvidia;
  hipError_t (*call)(const two_streams&);
};

hipError_t allocate_and_free(const two_streams& /*s*/) {
  void* memory = nullptr;
  const hipError_t error = hipMalloc(&memory, 4);
  return error != hipSuccess ? error : hipFree(memory);
}

hipError_t allocate_in_another_thread(const two_streams& s) {
  hipError_t error = hipSuccess;
  std::thread([&] { error = allocate_and_free(s); }).join();
  return error;
}

hipError_t allocate_relaxed(const two_streams& s) {
  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
  ok(hipThreadExchangeStreamCaptureMode(&mode));
  const hipError_t error = allocate_and_free(s);
  ok(hipThreadExchangeStreamCaptureMode(&mode));
  return error;
}

TEST(captures, are_spoilt_by_the_calls_that_they_forbid) {
  constexpr auto global = hipStreamCaptureModeGlobal;
  constexpr auto relaxed = hipStreamCaptureModeRelaxed;
  constexpr auto unsupported = hipErrorStreamCaptureUnsupported;
  const std::vector<call_in_capture> calls{
      {global, unsupported, unsupported, allocate_and_free},
      {relaxed, hipSuccess, hipSuccess, allocate_and_free},
      {global, hipSuccess, hipSuccess, allocate_relaxed},
      {global, unsupported, unsupported, allocate_in_another_thread},
      {hipStreamCaptureModeThreadLocal, hipSuccess, hipSuccess, allocate_in_another_thread},
      {global, unsupported, unsupported, [](const two_streams& s) { return hipStreamSynchronize(s.second); }},
      {relaxed, unsupported, unsupported, [](const two_streams& s) { return hipStreamQuery(s.first); }},
      {relaxed, unsupported, unsupported, [](const two_streams& /*s*/) { return hipDeviceSynchronize(); }},
      {relaxed, hipErrorStreamCaptureImplicit, hipSuccess,
       [](const two_streams& s) { return hipMemset(s.a.get(), 0, 4); }},
      {relaxed, hipErrorCapturedEvent, hipErrorCapturedEvent,
       [](const two_streams& s) {
         ok(hipEventRecord(s.event, s.first));
         return hipEventQuery(s.event);
       }},
  };
  for (const call_in_capture& each : calls) {
    SCOPED_TRACE(&each - calls.data());
    const auto call = [&](const two_streams& s) {
      const hipError_t expected = on_nvidia() ? each.nvidia : each.amd;
      hipGraph_t graph = nullptr;
      ok(hipStreamBeginCapture(s.first, each.mode));
      EXPECT_EQ(each.call(s), expected);
      EXPECT_EQ(hipStreamEndCapture(s.first, &graph),
                expected == hipSuccess ? hipSuccess : hipErrorStreamCaptureInvalidated);
    };
    expect_everywhere(call, "");
  }
}

TEST(captures, end_only_in_their_own_thread_with_every_fork_joined) {
  expect_everywhere(
      [](const two_streams& s) {
        hipGraph_t graph = nullptr;
        ok(hipStreamBeginCapture(s.first, hipStreamCaptureModeThreadLocal));
        make_wait(s, s.second, s.first);
        make_wait(s, s.first, s.second);
        s.fill_a(s.second);
        std::thread([&] { EXPECT_EQ(hipStreamEndCapture(s.first, &graph), hipErrorStreamCaptureWrongThread); }).join();
        EXPECT_EQ(hipStreamEndCapture(s.first, &graph), hipErrorStreamCaptureUnjoined);
        EXPECT_EQ(graph, nullptr);
      },
      "");
}

TEST(frees, must_match_their_allocation_in_cuda) {
  const sim::scope run({.target = target::sm_90});
  with_streams([](const two_streams& s) {
    EXPECT_EQ(hipFree(s.pinned), hipErrorInvalidValue);
    EXPECT_EQ(hipHostFree(s.a.get()), hipErrorInvalidValue);
  })();
}

/// The steps that clocks take for three rounds of work in each of `count` streams, each followed by `then(stream)`.
std::uint64_t steps_with_streams(std::size_t count, void (*then)(hipStream_t)) {
  using sim::detail::race::vector_clock;
  const sim::scope run;
  const buffer items(count + 1);
  std::vector<hipStream_t> streams(count + 1);
  ok(hipStreamCreateWithFlags(&streams[count], hipStreamNonBlocking));
  ok(hipMemsetAsync(items.get() + count, 0, 4, streams[count]));  // With this pending, nothing is ever forgotten.
  const std::uint64_t before = vector_clock::steps_taken();
  for (int round = 0; round < 3; ++round) {
    for (std::size_t index = 0; index < count; ++index) {
      if (round == 0) ok(hipStreamCreate(&streams[index]));
      ok(hipMemsetAsync(items.get() + index, 0, 4, streams[index]));
      if (round == 1) hipLaunchKernelGGL(fill, 1, 1, 0, streams[index], items.get() + index);
      then(streams[index]);
    }
  }
  for (hipStream_t stream : streams) ok(hipStreamDestroy(stream));
  ok(hipDeviceSynchronize());
  EXPECT_TRUE(run.findings().empty());
  return vector_clock::steps_taken() - before;
}

TEST(many_streams, cost_in_proportion_to_their_number) {
  const std::array<void (*)(hipStream_t), 3> patterns{
      [](hipStream_t /*stream*/) {}, [](hipStream_t stream) { ok(hipStreamSynchronize(stream)); },
      [](hipStream_t /*stream*/) { ok(hipLaunchHostFunc(nullptr, [](void* /*data*/) {}, nullptr)); }};
  for (const auto then : patterns) {
    // A clock's tree is deeper by a third.
    EXPECT_LT(steps_with_streams(10'000, then), 15 * steps_with_streams(1'000, then));
  }
}

}  // namespace
}  // namespace race_test
