// Asynchronous copies, mbarriers, named barriers, dependent launches and matrices. `waits SCENE` has that scene's fault,
// and comments name the scenes that report their line. With no argument, every scene runs without its fault.
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_pipeline.h>
#include <mma.h>
// The library too must compile beside `__shared__ alignas`.
#include <lanewise/grid/tile_slots.hpp>

#include <string>

namespace groups = cooperative_groups;
namespace wmma = nvcuda::wmma;

#define EXPECT(holds) \
  if (!(holds)) printf("line %d, thread %u\n", __LINE__, threadIdx.x)

__device__ unsigned shared_address(const void* pointer) { return __cvta_generic_to_shared(pointer); }

// Two stages: one is read while the other is filled.
__global__ void pipeline(const int* in, int pending, bool waits_for_readers, bool commits) {
  __shared__ int stages[2][64];
  const int t = threadIdx.x;
  for (int round = 0; round < 4; ++round) {
    __pipeline_memcpy_async(&stages[round % 2][t], &in[round * 64 + t], 4);  // deep refill uncommitted
    if (commits) __pipeline_commit();
    if (round == 0) continue;
    __pipeline_wait_prior(pending);
    __syncthreads();
    EXPECT(stages[(round - 1) % 2][63 - t] == round * 64 - 1 - t);  // deep refill uncommitted
    if (waits_for_readers) __syncthreads();
  }
}

__global__ void own_copy(const int* in, bool waits, int offset, int size) {
  __shared__ int4 item;
  __pipeline_memcpy_async(&item, in + offset, size, 4);  // own crooked odd
  if (waits) asm volatile("cp.async.wait_all;");
  EXPECT(item.y == 1 && item.w == 0);  // own
}

// Each thread waits, but the barrier comes too early to pass that on.
__global__ void late_wait(const int* in, bool has_barrier) {
  alignas(16) __shared__ int items[256];
  const groups::thread_block block = groups::this_thread_block();
  groups::memcpy_async(block, items, in, sizeof items);  // late
  block.sync();
  has_barrier ? groups::wait(block) : __pipeline_wait_prior(0);
  EXPECT(items[(threadIdx.x ^ 32) * 4] == (threadIdx.x ^ 32) * 4);  // late
}

__global__ void bulk(int* items, int expected_bytes, bool all_wait, bool awaits_store) {
  __shared__ alignas(16) int tile[64];
  __shared__ __mbarrier_t filled;
  if (threadIdx.x == 0) {
    __mbarrier_init(&filled, 1);
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" : : "r"(shared_address(&filled)), "r"(expected_bytes));
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], 256, [%2];"  // bulk
                 : : "r"(shared_address(tile)), "l"(items), "r"(shared_address(&filled)));
  }
  __syncthreads();
  while ((all_wait || threadIdx.x < 32) && !__mbarrier_test_wait_parity(&filled, false)) {}  // short
  EXPECT(tile[threadIdx.x] == threadIdx.x);  // bulk
  __syncthreads();
  if (threadIdx.x != 0) return;
  asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 256; cp.async.bulk.commit_group;"  // store
               : : "l"(items), "r"(shared_address(tile)));
  EXPECT(tile[1] == 1);
  if (awaits_store) asm volatile("cp.async.bulk.wait_group.read 0;");
  tile[1] = 0;  // store
}

__global__ void phases(const int* in, bool stores_first, bool attaches, int count) {
  __shared__ int items[64], copied[64];
  __shared__ __mbarrier_t barrier;
  const int t = threadIdx.x;
  if (t == 0) __mbarrier_init(&barrier, count);  // empty
  __syncthreads();
  __pipeline_memcpy_async(&copied[t], &in[t], 4);  // unattached
  if (attaches) __pipeline_arrive_on(&barrier);
  if (stores_first) items[t] = t;
  const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
  if (!stores_first) items[t] = t;  // after
  while (!__mbarrier_test_wait(&barrier, token)) {}
  EXPECT(items[t ^ 32] == (t ^ 32));  // after
  EXPECT(copied[t ^ 32] == (t ^ 32));  // unattached
}

__global__ void too_many_arrivals() {
  __shared__ __mbarrier_t barrier;
  __mbarrier_init(&barrier, 1);
  asm volatile("mbarrier.arrive.shared.b64 _, [%0], 2;" : : "r"(shared_address(&barrier)));  // crowded
}

// The first warp hands the second a value in each round, and the third takes no part.
__global__ void hand_over(bool reads_first, int threads) {
  __shared__ int items[32];
  const int lane = threadIdx.x % 32;
  for (int round = 0; round < 2 && threadIdx.x < 64; ++round) {
    if (threadIdx.x < 32) {
      items[lane] = round;  // named
      asm volatile("bar.arrive 1, %0;" : : "r"(threads));  // ragged
      asm volatile("bar.sync 2, 64;");
    } else {
      asm volatile("bar.sync 1, %0;" : : "r"(threads));  // absent
      if (!reads_first) asm volatile("bar.arrive 2, 64;");
      EXPECT(items[31 - lane] == round);  // named
      if (reads_first) asm volatile("bar.arrive 2, 64;");
    }
  }
}

// With no count, a barrier excuses the warps that exit, also those that exit after the others have come.
__global__ void all_that_are_left() {
  __shared__ int item;
  if (threadIdx.x >= 64) return __nanosleep(1);
  if (threadIdx.x == 0) item = 5;
  __barrier_sync(3);
  EXPECT(item == 5);
}

__global__ void wide_tiles() {
  const auto tile = groups::tiled_partition<128>(groups::this_thread_block());
  const int rank = tile.thread_rank(), first = tile.meta_group_rank() * 128;
  EXPECT(groups::reduce(tile, int(threadIdx.x), groups::greater<int>()) == first + 127);
  EXPECT(groups::exclusive_scan(tile, rank) == rank * (rank - 1) / 2);
  EXPECT(tile.shfl(threadIdx.x, 70) == first + 70 && tile.any(threadIdx.x == 200) == (first != 0) && !tile.all(rank));
  EXPECT(groups::invoke_one_broadcast(tile, [] { return threadIdx.x; }) == first);
}

__global__ void produce(int* out) {
  out[threadIdx.x] = 7;  // early
  cudaTriggerProgrammaticLaunchCompletion();
}

__global__ void consume(const int* produced, const int* older, bool waits_first) {
  EXPECT(older[1] == 1);
  if (waits_first && threadIdx.x == 0) cudaGridDependencySynchronize();
  __syncthreads();
  EXPECT(produced[threadIdx.x] == 7);  // early
  cudaGridDependencySynchronize();
}

__global__ void multiply(int lanes, bool has_barrier, int stride) {
  __shared__ alignas(32) half tile[256];
  for (int index = threadIdx.x; threadIdx.x >= 32 && index < 288; index += 32) tile[index - 32] = 1;  // tile
  if (has_barrier) __syncthreads();
  if (threadIdx.x >= 32) return;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::load_matrix_sync(a, tile, stride);  // tile stride
  wmma::fill_fragment(b, 2);
  wmma::fill_fragment(sum, 1);
  if (threadIdx.x >= lanes) return;
  wmma::mma_sync(sum, a, b, sum);  // partial
  EXPECT(sum.x[7] == 33);
}

int main(int count, char** arguments) {
  const std::string scene = count > 1 ? arguments[1] : "";
  const auto runs = [&](auto... names) { return scene.empty() || ((scene == names) || ...); };
  int *in, *out;
  cudaMallocManaged(&in, 1024);
  cudaMalloc(&out, 256);
  cudaMemset(out, 0, 256);
  for (int index = 0; index < 256; ++index) in[index] = index;

  if (runs("deep", "refill", "uncommitted")) pipeline<<<2, 64>>>(in, scene == "deep" ? 2 : 1, scene != "refill", scene != "uncommitted");
  if (runs("own", "crooked", "odd")) own_copy<<<1, 1>>>(in, scene != "own", scene == "crooked", scene == "odd" ? 12 : 16);
  if (runs("late")) late_wait<<<1, 64>>>(in, scene != "late");
  if (runs("bulk", "short", "store")) bulk<<<1, 64>>>(in, scene == "short" ? 512 : 256, scene != "bulk", scene != "store");
  if (runs("after", "unattached", "empty")) phases<<<2, 64>>>(in, scene != "after", scene != "unattached", scene == "empty" ? 0 : 64);
  if (scene == "crowded") too_many_arrivals<<<1, 1>>>();
  if (runs("named", "absent", "ragged", "search")) hand_over<<<1, 96>>>(scene != "named", scene == "absent" ? 96 : scene == "ragged" ? 48 : 64);
  if (runs("search")) all_that_are_left<<<1, 96>>>();
  if (scene.empty()) wide_tiles<<<2, 256>>>();
  if (runs("early")) {
    produce<<<1, 64>>>(out);
    cudaLaunchAttribute overlap{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
    overlap.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config{.gridDim = 1, .blockDim = 64, .attrs = &overlap, .numAttrs = 1};
    cudaLaunchKernelEx(&config, consume, out, in, scene != "early");
  }
  if (runs("tile", "stride", "partial")) multiply<<<1, 64>>>(scene == "partial" ? 16 : 32, scene != "tile", scene == "stride" ? 4 : 16);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
