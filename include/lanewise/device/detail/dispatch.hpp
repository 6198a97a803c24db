#pragma once

// The way of every call from its job to its kernels: check the sizes, choose the tuning, lay out the scratch, check for
// overlaps, and run.

#include <lanewise/device/config.hpp>
#include <lanewise/device/detail/call_arrays.hpp>
#include <lanewise/device/detail/launcher.hpp>
#include <lanewise/device/detail/scratch_layout.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <utility>

namespace lanewise::detail {

/// One call's arguments, and what to do with them:
///   arrays()                         what it reads and writes
///   plan<Config, Gpu>()              its tuning, or a type that holds several and has `tile_items()`
///   run<Wave, Plan>(scratch, launch) takes its scratch and, unless that only measures, launches its kernels
template <class Job>
concept device_job = requires(const Job& job) {
  { job.size } -> std::convertible_to<std::size_t>;
  { job.arrays() } -> std::same_as<call_arrays>;
};

/// A job whose functions or iterators reach arrays that it does not know of, with a list that has them all.
template <device_job Job>
struct listed_job : Job {
  call_arrays listed;

  call_arrays arrays() const { return listed; }
};

/// The arguments that all calls have.
struct call_options {
  call_options(void* memory, std::size_t& bytes, hipStream_t stream, bool debug_synchronous)
      : scratch(memory), scratch_bytes(&bytes), launch{stream, debug_synchronous} {}
  /// For a short form.
  call_options(hipStream_t stream, bool debug_synchronous) : launch{stream, debug_synchronous} {}

  void* scratch = nullptr;
  std::size_t* scratch_bytes = nullptr;
  launcher launch;
};

/// Tickets count tiles in 32 bits.
inline constexpr std::size_t most_tiles = UINT32_MAX;

/// A type of job on one target. The type is erased so that the steps below are compiled once.
struct job_plan {
  std::size_t tile_items;
  hipError_t (*run)(const void* job, scratch_layout& scratch, const launcher& launch);
};

/// What the user must give for a measured layout. It is never 0, since allocating that may give the null pointer that
/// asks for the size.
inline std::size_t scratch_needed(const scratch_layout& measured) { return measured.bytes() + measured.alignment(); }

inline scratch_layout layout_in(void* memory, const scratch_layout& measured) {
  std::size_t space = scratch_needed(measured);
  return scratch_layout(memory ? std::align(measured.alignment(), measured.bytes(), memory, space) : nullptr);
}

/// Calls `run(scratch)` on stream-ordered memory.
template <class Run>
hipError_t with_stream_memory(const scratch_layout& measured, hipStream_t stream, Run run) {
  void* memory = nullptr;
  if (measured.bytes() > 0) {
    if (const hipError_t error = hipMallocAsync(&memory, scratch_needed(measured), stream); error != hipSuccess)
      return error;
  }
  scratch_layout scratch = layout_in(memory, measured);
  const hipError_t ran = run(scratch);
  const hipError_t freed = memory ? hipFreeAsync(memory, stream) : hipSuccess;
  return ran != hipSuccess ? ran : freed;
}

inline hipError_t run_plan(const job_plan& plan, const void* job, call_arrays& arrays, const call_options& call) {
  const auto run = [&](scratch_layout& scratch) { return plan.run(job, scratch, call.launch); };
  scratch_layout measured;
  if (const hipError_t error = run(measured); error != hipSuccess) return error;
  if (call.scratch_bytes == nullptr) {
    return arrays.clash() ? hipErrorInvalidValue : with_stream_memory(measured, call.launch.stream, run);
  }
  if (call.scratch == nullptr) {
    *call.scratch_bytes = scratch_needed(measured);
    return hipSuccess;
  }
  arrays.scratch({static_cast<std::byte*>(call.scratch), scratch_needed(measured)});
  if (*call.scratch_bytes < scratch_needed(measured) || arrays.clash()) return hipErrorInvalidValue;
  scratch_layout scratch = layout_in(call.scratch, measured);
  return run(scratch);
}

template <class Job, unsigned Wave, auto Plan>
hipError_t run_job(const void* job, scratch_layout& scratch, const launcher& launch) {
  return static_cast<const Job*>(job)->template run<Wave, Plan>(scratch, launch);
}

template <class Config, class Job, target Gpu>
consteval job_plan plan_on() {
  constexpr auto plan = Job::template plan<Config, Gpu>();
  return {plan.tile_items(), run_job<Job, describe(Gpu).wave_size, plan>};
}

/// `gpu` is one of the back end's targets.
inline std::size_t index_of(target gpu) {
  std::size_t index = 0;
  while (backend::targets[index] != gpu) ++index;
  return index;
}

/// `plans` has one for each of the back end's targets.
[[gnu::noinline]] inline hipError_t choose_and_run(const job_plan* plans, const void* job, std::size_t size,
                                                   call_arrays arrays, const call_options& call) {
  target gpu{};
  if (const hipError_t error = backend::stream_target(call.launch.stream, gpu); error != hipSuccess) return error;
  const job_plan& plan = plans[index_of(gpu)];
  if (!arrays.sizes_fit() || tile_count(size, plan.tile_items) > most_tiles) return hipErrorInvalidValue;
  return run_plan(plan, job, arrays, call);
}

template <class Config, class Job, std::size_t... Index>
consteval std::array<job_plan, sizeof...(Index)> plans_of(std::index_sequence<Index...> /*targets*/) {
  return {plan_on<Config, Job, backend::targets[Index]>()...};
}

template <class Config, device_job Job>
hipError_t dispatch(const Job& job, const call_options& call) {
  static constexpr auto plans = plans_of<Config, Job>(std::make_index_sequence<backend::targets.size()>{});
  return choose_and_run(plans.data(), &job, job.size, job.arrays(), call);
}

/// What a call returns in place of making its job, so that the user reads one sentence and no list of candidates.
template <class... Types>
hipError_t refuse_items() {
  static_assert(
      (item<Types> && ...),
      "lanewise moves items as plain bytes, so their type must be assignable and either trivially copyable or "
      "marked with lanewise::is_bitwise_copyable");
  return hipErrorInvalidValue;
}

}  // namespace lanewise::detail
