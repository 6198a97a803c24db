#include <lanewise/sim/hip/launch.hpp>

#include <fmt/format.h>

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "debuginfo/symbols.hpp"
#include "engine/diagnosis.hpp"
#include "engine/grid.hpp"
#include "engine/worker.hpp"
#include "events/unwinding.hpp"
#include "runtime/device.hpp"
#include "runtime/device_variables.hpp"
#include "runtime/limits.hpp"

namespace lanewise::sim::detail {
namespace {

/// How many blocks have reached a grid barrier, if the running launch is cooperative.
constinit std::optional<unsigned long long> arrivals;

struct launch_refusal {
  std::string message;
  std::string cause;
};

std::string text(dim3 size) {
  if (size.y == 1 && size.z == 1) return fmt::format("{}", size.x);
  return fmt::format("{} x {} x {}", size.x, size.y, size.z);
}

__uint128_t volume(dim3 size) { return __uint128_t{size.x} * size.y * size.z; }
bool exceeds(dim3 size, dim3 limit) { return size.x > limit.x || size.y > limit.y || size.z > limit.z; }

/// AMD's dispatch packet counts the threads of each dimension in 32 bits.
bool overflows_dispatch(dim3 grid, dim3 block) {
  constexpr unsigned most = std::numeric_limits<unsigned>::max();
  return exceeds(grid, {most / block.x, most / block.y, most / block.z});
}

/// A launch by a host compiler's code does not say which kernel it is, so any kernel's opt-in serves it.
std::optional<std::size_t> opted_in_bytes(const launch_request& request) {
  device& gpu = locked_device();
  if (!gpu.is_nvidia() || gpu.shared_opt_ins.empty()) return std::nullopt;
  if (request.handle != nullptr) {
    const auto found = gpu.shared_opt_ins.find(request.handle);
    return found == gpu.shared_opt_ins.end() ? std::nullopt : std::optional(found->second);
  }
  std::size_t most = gpu.current().gpu().shared_bytes;
  for (const auto& [kernel, bytes] : gpu.shared_opt_ins) most = std::max(most, bytes);
  return most;
}

std::string advise_opt_in(std::size_t limit, const lanewise::detail::gpu_description& gpu) {
  if (limit >= gpu.most_shared_bytes) return "";
  return fmt::format(
      ", or {} once cudaFuncSetAttribute has raised the kernel's cudaFuncAttributeMaxDynamicSharedMemorySize",
      gpu.most_shared_bytes);
}

std::string explain_dynamic_limit(const launch_request& request, const lanewise::detail::gpu_description& gpu) {
  if (const std::optional<std::size_t> asked = opted_in_bytes(request))
    return fmt::format("the kernel's cudaFuncAttributeMaxDynamicSharedMemorySize is {}", *asked);
  return fmt::format("{} allows {}{}", gpu.name, gpu.shared_bytes, advise_opt_in(gpu.shared_bytes, gpu));
}

std::string explain_shared_limit(std::size_t limit) {
  const lanewise::detail::gpu_description& gpu = locked_device().current().gpu();
  return fmt::format("{} allows {} in all{}", gpu.name, limit, advise_opt_in(limit, gpu));
}

std::optional<launch_refusal> check_limits(const launch_request& request,
                                           const lanewise::detail::gpu_description& gpu) {
  const auto block = [&] { return fmt::format("a block of {} threads", text(request.block)); };
  const auto grid = [&] { return fmt::format("a grid of {} blocks", text(request.grid)); };
  const auto allows = [&](const auto& limit) { return fmt::format("{} allows {}", gpu.name, limit); };

  if (volume(request.grid) == 0)
    return launch_refusal{grid(), "a launch needs at least one block; skip it when there is no work"};
  if (volume(request.block) == 0) return launch_refusal{block(), "a block needs at least one thread"};
  if (volume(request.block) > lanewise::detail::max_block_threads)
    return launch_refusal{block(), allows(lanewise::detail::max_block_threads)};
  if (exceeds(request.block, max_block_size(gpu.family)))
    return launch_refusal{block(), allows(text(max_block_size(gpu.family)))};
  if (exceeds(request.grid, max_grid_size(gpu.family)))
    return launch_refusal{grid(), allows(text(max_grid_size(gpu.family)))};
  if (volume(request.grid) > std::numeric_limits<std::int64_t>::max())
    return launch_refusal{grid(), "the simulator counts blocks in 63 bits"};
  if (gpu.family != target::sm_90 && overflows_dispatch(request.grid, request.block)) {
    return launch_refusal{fmt::format("{} of {} threads", grid(), text(request.block)),
                          allows("fewer than 2^32 threads in each dimension")};
  }
  if (request.shared_bytes > opted_in_bytes(request).value_or(gpu.shared_bytes)) {
    return launch_refusal{fmt::format("{} bytes of dynamic shared memory", request.shared_bytes),
                          explain_dynamic_limit(request, gpu)};
  }
  if (request.most_threads != 0 && volume(request.block) > request.most_threads) {
    return launch_refusal{fmt::format("a block of {} threads", volume(request.block)),
                          fmt::format("the kernel's __launch_bounds__ allow {}", request.most_threads)};
  }
  if (request.wave_size != 0 && request.wave_size != gpu.wave_size) {
    return launch_refusal{fmt::format("a kernel built for waves of {} lanes", request.wave_size),
                          fmt::format("{} has waves of {}", gpu.name, gpu.wave_size)};
  }
  return std::nullopt;
}

/// Says which kernel findings are about while it lives, and then has them printed.
class kernel_findings {
 public:
  kernel_findings(session& run, const launch_request& request) : run_(&run) {
    run.set_kernel(request.name, request.written);
  }
  kernel_findings(const kernel_findings&) = delete;
  kernel_findings(kernel_findings&&) = delete;
  kernel_findings& operator=(const kernel_findings&) = delete;
  kernel_findings& operator=(kernel_findings&&) = delete;
  ~kernel_findings() { run_->leave_kernel(); }

 private:
  session* run_;
};

std::optional<launch_refusal> check_cooperative_limits(const launch_request& request) {
  const auto most = std::min<__uint128_t>(max_resident, max_resident_lanes / volume(request.block));
  if (volume(request.grid) <= most) return std::nullopt;
  return launch_refusal{fmt::format("a cooperative grid of {} blocks", text(request.grid)),
                        fmt::format("the simulator holds at most {} blocks of this size at once", most)};
}

hipError_t validate(session& run, const launch_request& request, call_site site) {
  std::optional<launch_refusal> fault = check_limits(request, run.gpu());
  const hipError_t error = fault ? hipErrorInvalidConfiguration : hipErrorCooperativeLaunchTooLarge;
  if (!fault && request.cooperative) fault = check_cooperative_limits(request);
  if (!fault) return hipSuccess;
  const kernel_findings findings(run, request);
  run.report(diagnose_launch(site, std::move(fault->message), std::move(fault->cause)));
  return error;
}

/// A launch with its own copy of the arguments, which can outlive the call.
struct lasting_request {
  explicit lasting_request(const launch_request& original)
      : request(original), arguments(original.body.clone(original.body.closure), original.body.destroy) {
    request.body.closure = arguments.get();
  }

  launch_request request;
  std::shared_ptr<const void> arguments;
};

/// All that the engine refers to while a launch runs.
struct started_launch {
  lasting_request lasting;
  launch_info info{};
  std::optional<grid> blocks{};
};

/// Returns the launch's own error. A GPU would still be running, so the host learns of a fault in the kernel when it
/// next waits.
hipError_t conclude(hipError_t error) {
  if (error == hipErrorInvalidConfiguration || error == hipErrorLaunchOutOfResources) return error;
  locked_device().kernel_error = error;
  return hipSuccess;
}

void let_wait(const std::shared_ptr<started_launch>& launch) {
  device& gpu = locked_device();
  gpu.let_launch_wait([launch, &gpu, id = gpu.peers.running](bool may_wait) {
    const kernel_findings findings(gpu.current(), launch->lasting.request);
    gpu.current().reporter().note_running(&launch->info);
    gpu.peers.running = id;
    const hipError_t error = launch->blocks->resume(may_wait);
    if (error != hipErrorNotReady) gpu.kernel_error = error;
    return error != hipErrorNotReady;
  });
}

hipError_t execute(const lasting_request& wanted, queue_id stream, call_site site, bool may_wait) {
  device& gpu = locked_device();
  if (gpu.kernel_error != hipSuccess) return hipSuccess;
  session& run = gpu.current();
  const auto launch = std::make_shared<started_launch>(wanted);
  launch_request& request = launch->lasting.request;
  request.shared_limit = opted_in_bytes(request) ? run.gpu().most_shared_bytes : run.gpu().shared_bytes;
  const launch_info& info =
      launch->info = {.id = ++gpu.launches,
                      .kernel = request.name,
                      .target = *run.chosen().target,
                      .wave_size = run.gpu().wave_size,
                      .blocks = static_cast<std::uint64_t>(volume(request.grid)),
                      .threads = static_cast<unsigned>(volume(request.block)),
                      .dynamic_shared_bytes = request.shared_bytes,
                      .arguments = {static_cast<const std::byte*>(request.body.closure), request.body.size},
                      .stream = stream,
                      .site = site,
                      .grid = {request.grid.x, request.grid.y, request.grid.z},
                      .block = {request.block.x, request.block.y, request.block.z},
                      .overlaps_previous = request.overlaps_previous};
  use_variables_of(gpu.peers.running);
  gpu.peers.is_host_compiled = request.handle == nullptr && request.run_grid == nullptr;
  if (gpu.peers.is_host_compiled && (run.chosen().checks || gpu.peers.running != 0)) run.watch_variables(gpu.peers);
  gpu.nanoseconds += 1000 + info.blocks * info.threads;

  const kernel_findings findings(run, request);
  run.reporter().note_running(&info);
  if (!request.is_deterministic) run.note_schedule_matters();
  launch_environment environment = run.environment();
  environment.explain_shared_limit = explain_shared_limit;
  if (request.cooperative) environment.resident = static_cast<unsigned>(info.blocks);
  arrivals = request.cooperative ? std::optional{0ULL} : std::nullopt;
  if (request.run_grid) return conclude(request.run_grid(request, info, environment));
  const hipError_t error = launch->blocks.emplace(request, info, environment).run(may_wait);
  if (error != hipErrorNotReady) return conclude(error);
  let_wait(launch);
  return hipSuccess;
}

/// It stays with its device, whichever stream the graph is launched in.
later_work as_later_work(launch_request request, call_site site, const ihipStream_t& named) {
  const bool is_dependent = request.overlaps_previous;
  // In a graph the edges decide, and they outlast a change of the node's parameters. Only one that allows an overlap
  // leaves a kernel unfinished in the node's queue.
  if (named.capture) request.overlaps_previous = true;
  const auto run = [lasting = lasting_request(request), site, id = named.device](queue_id stream) {
    // The graph may be launched under another target than it was captured under.
    device& gpu = locked_device();
    if (const hipError_t error = validate(gpu.current(), lasting.request, site); error != hipSuccess) return error;
    const int outer = std::exchange(gpu.peers.running, id);
    const hipError_t error = execute(lasting, stream, site, false);
    gpu.peers.running = outer;
    return error;
  };
  return {.type = hipGraphNodeTypeKernel, .run = run, .is_dependent_launch = is_dependent};
}

}  // namespace

unsigned long long* grid_arrivals() { return arrivals ? &*arrivals : nullptr; }

std::string_view name_of_kernel(const void* kernel) {
  const device_lock gpu;
  const std::vector<source_frame>& frames = resolve(reinterpret_cast<std::uintptr_t>(kernel) + 1);
  return frames.empty() ? std::string_view("a kernel") : frames.back().function;
}

hipError_t submit_launch(const launch_request& request, hipStream_t stream) {
  return host_call([&, caller = __builtin_return_address(0)](device& gpu) {
    const call_site site = unwind_to(caller);
    if (const hipError_t error = validate(gpu.current(), request, site); error != hipSuccess) return error;
    // CUDA refuses a launch on another device's stream, where HIP follows the stream.
    const ihipStream_t* const named = gpu.find_stream(stream);
    if (named == nullptr || (gpu.is_nvidia() && named->device != gpu.current_id())) return hipErrorInvalidHandle;
    return gpu.enqueue(
        stream, [&](queue_id queue) { return execute(lasting_request(request), queue, site, true); },
        [&] { return as_later_work(request, site, *named); });
  });
}

}  // namespace lanewise::sim::detail
