#include <lanewise/sim/hip/launch.hpp>

#include <fmt/format.h>

#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "debuginfo/symbols.hpp"
#include "engine/diagnosis.hpp"
#include "engine/grid.hpp"
#include "engine/worker.hpp"
#include "events/unwinding.hpp"
#include "runtime/device.hpp"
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

std::optional<launch_refusal> check_limits(const launch_request& request,
                                           const lanewise::detail::target_description& gpu) {
  const auto block = [&] { return fmt::format("a block of {} threads", text(request.block)); };
  const auto grid = [&] { return fmt::format("a grid of {} blocks", text(request.grid)); };
  const auto allows = [&](const auto& limit) { return fmt::format("{} allows {}", gpu.name, limit); };

  if (volume(request.grid) == 0)
    return launch_refusal{grid(), "a launch needs at least one block; skip it when there is no work"};
  if (volume(request.block) == 0) return launch_refusal{block(), "a block needs at least one thread"};
  if (volume(request.block) > lanewise::detail::max_block_threads)
    return launch_refusal{block(), allows(lanewise::detail::max_block_threads)};
  if (exceeds(request.block, max_block_size(gpu.id)))
    return launch_refusal{block(), allows(text(max_block_size(gpu.id)))};
  if (exceeds(request.grid, max_grid_size(gpu.id))) return launch_refusal{grid(), allows(text(max_grid_size(gpu.id)))};
  if (volume(request.grid) > std::numeric_limits<std::int64_t>::max())
    return launch_refusal{grid(), "the simulator counts blocks in 63 bits"};
  if (gpu.id != target::sm_90 && overflows_dispatch(request.grid, request.block)) {
    return launch_refusal{fmt::format("{} of {} threads", grid(), text(request.block)),
                          allows("fewer than 2^32 threads in each dimension")};
  }
  if (request.shared_bytes > gpu.shared_bytes) {
    return launch_refusal{fmt::format("{} bytes of dynamic shared memory", request.shared_bytes),
                          allows(gpu.shared_bytes)};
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
  ~kernel_findings() {
    run_->set_kernel({});
    run_->reporter().note_running(nullptr);
    run_->reporter().flush();
  }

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
  std::optional<launch_refusal> fault = check_limits(request, lanewise::detail::describe(*run.chosen().target));
  const hipError_t error = fault ? hipErrorInvalidConfiguration : hipErrorCooperativeLaunchTooLarge;
  if (!fault && request.cooperative) fault = check_cooperative_limits(request);
  if (!fault) return hipSuccess;
  const kernel_findings findings(run, request);
  run.report(diagnose_launch(site, std::move(fault->message), std::move(fault->cause)));
  return error;
}

hipError_t execute(const launch_request& request, queue_id stream, call_site site) {
  device& gpu = locked_device();
  if (gpu.kernel_error != hipSuccess) return hipSuccess;
  session& run = gpu.current();
  const launch_info info{.id = ++gpu.launches,
                         .kernel = request.name,
                         .target = *run.chosen().target,
                         .wave_size = lanewise::detail::describe(*run.chosen().target).wave_size,
                         .blocks = static_cast<std::uint64_t>(volume(request.grid)),
                         .threads = static_cast<unsigned>(volume(request.block)),
                         .dynamic_shared_bytes = request.shared_bytes,
                         .arguments = {static_cast<const std::byte*>(request.body.closure), request.body.size},
                         .stream = stream,
                         .site = site,
                         .grid = {request.grid.x, request.grid.y, request.grid.z},
                         .block = {request.block.x, request.block.y, request.block.z}};
  gpu.nanoseconds += 1000 + info.blocks * info.threads;

  const kernel_findings findings(run, request);
  run.reporter().note_running(&info);
  if (!request.is_deterministic) run.note_schedule_matters();
  launch_environment environment = run.environment();
  if (request.cooperative) environment.resident = static_cast<unsigned>(info.blocks);
  arrivals = request.cooperative ? std::optional{0ULL} : std::nullopt;
  const hipError_t error =
      request.run_grid ? request.run_grid(request, info, environment) : grid(request, info, environment).run();
  if (error == hipErrorInvalidConfiguration || error == hipErrorLaunchOutOfResources) return error;
  // A GPU would still be running, so the host learns of a fault in the kernel when it next waits.
  gpu.kernel_error = error;
  return hipSuccess;
}

auto as_graph_node(launch_request request, call_site site) {
  const std::shared_ptr<const void> closure(request.body.clone(request.body.closure), request.body.destroy);
  request.body.closure = closure.get();
  return [request, closure, site](queue_id stream) {
    // The graph may be launched under another target than it was captured under.
    const hipError_t error = validate(locked_device().current(), request, site);
    return error != hipSuccess ? error : execute(request, stream, site);
  };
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
    return gpu.enqueue(
        stream, [&](queue_id queue) { return execute(request, queue, site); },
        [&] { return as_graph_node(request, site); });
  });
}

}  // namespace lanewise::sim::detail
