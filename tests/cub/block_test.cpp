#include "support.hpp"

namespace cub_test {
namespace {

constexpr int threads = 128;
constexpr int each = 3;
constexpr int tile = threads * each;

/// Row `row` of a kernel's output.
ints row_of(const device_ints& out, int row, int size = tile) {
  const ints all = out.read();
  return {all.begin() + (row * size), all.begin() + ((row + 1) * size)};
}

__device__ int rank() { return static_cast<int>(threadIdx.x); }
__device__ void put(int* out, int row, int (&items)[each]) {
  cub::StoreDirectBlocked(rank(), out + (row * tile), items);
}

struct running_total {
  int total;
  __device__ int operator()(int aggregate) {
    const int before = total;
    total += aggregate;
    return before;
  }
};

__global__ void scan_tiles(const int* in, int* out, int size) {
  using load = cub::BlockLoad<int, threads, each, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using scan = cub::BlockScan<int, threads, cub::BLOCK_SCAN_WARP_SCANS>;
  using store = cub::BlockStore<int, threads, each, cub::BLOCK_STORE_TRANSPOSE>;
  __shared__ union {
    load::TempStorage loading;
    scan::TempStorage scanning;
    store::TempStorage storing;
  } storage;
  running_total prefix{7};
  for (int first = 0; first < size; first += tile) {
    int items[each];
    load(storage.loading).Load(in + first, items, size - first, 0);
    __syncthreads();
    scan(storage.scanning).ExclusiveSum(items, items, prefix);
    __syncthreads();
    store(storage.storing).Store(out + first, items, size - first);
    __syncthreads();
  }
}

TEST(cub_block, scans_tiles_with_a_prefix_callback_and_storage_in_a_union) {
  const ints in = scrambled(1000, 50);
  const device_ints input(in);
  const device_ints out(1001);
  LAUNCH(scan_tiles, threads, +input, +out, 1000);
  EXPECT_EQ(out.read(), tabulate(1001, [&](int i) { return i < 1000 ? 7 + sum_of(in, 0, i) : 0; }));
}

__global__ void scan_forms(const int* in, int* out) {
  using scan = cub::BlockScan<int, 10, cub::BLOCK_SCAN_RAKING, 10>;
  __shared__ scan::TempStorage storage;
  const unsigned me = (threadIdx.y * 10) + threadIdx.x;
  int pair[2] = {in[2 * me], in[(2 * me) + 1]};
  int result[2];
  int* const mine = out + me;
  scan(storage).InclusiveSum(in[me], mine[0], mine[100]);
  __syncthreads();
  scan(storage).ExclusiveScan(in[me], mine[200], 9, last_nonzero());
  __syncthreads();
  scan(storage).InclusiveScan(pair, result, 5, add(), mine[300]);
  mine[400] = result[1];
  scan().ExclusiveScan(pair, result, add());
  mine[500] = me > 0 ? result[0] : 0;
  mine[600] = result[1];
}

TEST(cub_block, scans_in_each_form_in_a_ragged_2d_block) {
  const ints in = scrambled(200, 3);
  const device_ints input(in);
  const device_ints out(700);
  LAUNCH(scan_forms, dim3(10, 10), +input, +out);
  EXPECT_EQ(row_of(out, 0, 100), tabulate(100, [&](int i) { return sum_of(in, 0, i + 1); }));
  EXPECT_EQ(row_of(out, 1, 100), ints(100, sum_of(in, 0, 100)));
  EXPECT_EQ(row_of(out, 2, 100),
            tabulate(100, [&](int i) { return std::accumulate(in.begin(), in.begin() + i, 9, last_nonzero()); }));
  EXPECT_EQ(row_of(out, 3, 100), ints(100, sum_of(in, 0, 200)));
  EXPECT_EQ(row_of(out, 4, 100), tabulate(100, [&](int i) { return 5 + sum_of(in, 0, (2 * i) + 2); }));
  EXPECT_EQ(row_of(out, 5, 100), tabulate(100, [&](int i) { return sum_of(in, 0, 2 * i); }));
  EXPECT_EQ(row_of(out, 6, 100), tabulate(100, [&](int i) { return sum_of(in, 0, (2 * i) + 1); }));
}

__global__ void scan_twice(int* out) {
  using scan = cub::BlockScan<int, 128>;
  __shared__ scan::TempStorage storage;
  scan(storage).ExclusiveSum(1, out[threadIdx.x]);
  scan(storage).ExclusiveSum(1000, out[128 + threadIdx.x]);
}

TEST(cub_block, rakes_twice_with_no_barrier_between) {
  const device_ints out(256);
  LAUNCH(scan_twice, 128, +out);
  EXPECT_EQ(out.read(), tabulate(256, [](int i) { return i < 128 ? i : (i - 128) * 1000; }));
}

__global__ void reduce_some(const int* in, int* out, int valid) {
  using reduce = cub::BlockReduce<float, 1024>;
  __shared__ reduce::TempStorage storage;
  const float total = reduce(storage).Sum(static_cast<float>(in[rank()]), valid);
  if (rank() == 0) *out = static_cast<int>(total);
}

TEST(cub_block, reduces_with_fewer_threads_than_it_names) {
  const ints in = scrambled(1024, 50);
  const device_ints input(in);
  const device_ints out(1);
  for (const auto& [launched, valid] : {std::pair{32U, 1}, {64U, 64}, {96U, 70}, {128U, 128}, {1024U, 1000}}) {
    LAUNCH(reduce_some, launched, +input, +out, valid);
    EXPECT_EQ(out.first(), sum_of(in, 0, valid)) << launched << " threads";
  }
}

template <int Threads>
__global__ void reduce_forms(const int* in, int* out) {
  using pair = cub::KeyValuePair<int, int>;
  int items[each];
  cub::LoadDirectBlocked(rank(), in, items);
  const int total = cub::BlockReduce<int, Threads>().Sum(items);
  const int last = cub::BlockReduce<int, Threads, cub::BLOCK_REDUCE_RAKING>().Reduce(in[rank()], last_nonzero());
  const pair best = cub::BlockReduce<pair, Threads>().Reduce(pair(rank(), in[rank()]), cub::ArgMax());
  int results[each] = {total, last, best.key};
  if (rank() == 0) put(out, 0, results);
}

TEST(cub_block, reduces_arrays_in_order_and_to_the_first_largest) {
  const ints in = scrambled(tile, 20);
  const device_ints input(in);
  const device_ints out(3);
  const auto wanted = [&](int size) {
    const auto end = in.begin() + size;
    return ints{sum_of(in, 0, size * each), std::accumulate(in.begin(), end, 0, last_nonzero()),
                static_cast<int>(std::max_element(in.begin(), end) - in.begin())};
  };
  LAUNCH(reduce_forms<threads>, threads, +input, +out);
  EXPECT_EQ(out.read(), wanted(threads));
  LAUNCH(reduce_forms<75>, 75, +input, +out);
  EXPECT_EQ(out.read(), wanted(75));
}

__global__ void move_items(const int* in, int* out) {
  using exchange = cub::BlockExchange<int, threads, each>;
  __shared__ exchange::TempStorage storage;
  int items[each] = {-1, -1, -1};
  cub::BlockLoad<int, threads, each>().Load(in, items, 100);
  put(out, 0, items);
  cub::BlockLoad<int, threads, each, cub::BLOCK_LOAD_STRIPED>().Load(in, items);
  exchange(storage).StripedToBlocked(items, items);
  cub::BlockStore<int, threads, each, cub::BLOCK_STORE_VECTORIZE>().Store(out + tile, items);
  __syncthreads();
  exchange(storage).BlockedToWarpStriped(items);
  cub::StoreDirectWarpStriped(rank(), out + (2 * tile), items);
  __syncthreads();
  cub::BlockLoad<int, threads, each, cub::BLOCK_LOAD_VECTORIZE>().Load(in, items);
  int ranks[each];
  for (int i = 0; i < each; ++i) ranks[i] = tile - 1 - ((rank() * each) + i);
  int moved[each];
  exchange(storage).ScatterToBlocked(items, moved, ranks);
  put(out, 3, moved);
  __syncthreads();
  for (int& place : ranks) place -= 10;
  exchange(storage).ScatterToStripedGuarded(items, ranks);
  cub::BlockStore<int, threads, each, cub::BLOCK_STORE_STRIPED>().Store(out + (4 * tile), items, tile - 10);
}

TEST(cub_block, loads_exchanges_and_stores) {
  const ints in = scrambled(tile, 1000);
  const device_ints input(in);
  const device_ints out(5 * tile);
  LAUNCH(move_items, threads, +input, +out);
  EXPECT_EQ(row_of(out, 0), tabulate(tile, [&](int i) { return i < 100 ? at(in, i) : -1; }));
  EXPECT_EQ(row_of(out, 1), in);
  EXPECT_EQ(row_of(out, 2), in);
  EXPECT_EQ(row_of(out, 3), ints(in.rbegin(), in.rend()));
  EXPECT_EQ(row_of(out, 4), tabulate(tile, [&](int i) { return i < tile - 10 ? at(in, tile - 11 - i) : 0; }));
}

template <int Threads>
__global__ void sort_by_digits(const int* in, int* out) {
  using sort = cub::BlockRadixSort<int, Threads, each, int>;
  __shared__ typename sort::TempStorage storage;
  int keys[each];
  int values[each] = {rank() * each, (rank() * each) + 1, (rank() * each) + 2};
  cub::LoadDirectBlocked(rank(), in, keys);
  sort(storage).SortDescendingBlockedToStriped(keys, values, 1, 5);
  cub::StoreDirectStriped<Threads>(rank(), out, values);
  __syncthreads();
  cub::BlockRadixSort<int, Threads, each>().Sort(keys);
  cub::StoreDirectBlocked(rank(), out + (Threads * each), keys);
}

template <int Threads>
void expect_sorted_by_digits() {
  constexpr int size = Threads * each;
  ints in = scrambled(size, 100000);
  for (int& key : in) key -= 50000;
  const device_ints input(in);
  const device_ints out(2 * size);
  LAUNCH(sort_by_digits<Threads>, Threads, +input, +out);
  EXPECT_EQ(row_of(out, 0, size), sorted_order(in, true, 0x1E));
  EXPECT_EQ(row_of(out, 1, size), gathered(in, sorted_order(in)));
}

TEST(cub_block, radix_sorts_in_whole_waves) { expect_sorted_by_digits<threads>(); }
TEST(cub_block, radix_sorts_in_a_ragged_block) { expect_sorted_by_digits<40>(); }

__global__ void sort_by_comparing(const int* in, int* out, int valid) {
  using sort = cub::BlockMergeSort<int, threads, each, int>;
  __shared__ sort::TempStorage storage;
  int keys[each];
  int values[each] = {rank() * each, (rank() * each) + 1, (rank() * each) + 2};
  cub::LoadDirectBlocked(rank(), in, keys, valid, -1);
  sort(storage).StableSort(keys, values, larger_first(), valid, -1);
  cub::StoreDirectBlocked(rank(), out, values, valid);
}

TEST(cub_block, merge_sorts_part_of_a_tile) {
  const ints in = scrambled(301, 40);
  const device_ints input(in);
  const device_ints out(301);
  LAUNCH(sort_by_comparing, threads, +input, +out, 301);
  EXPECT_EQ(out.read(), sorted_order(in, true));
}

struct differs_or_fifth {
  __device__ bool operator()(const int& a, const int& b, int position) const { return a != b || position % 5 == 1; }
};

__global__ void flag_and_count(const int* in, int* out, int* counts) {
  using flags = cub::BlockDiscontinuity<int, threads>;
  __shared__ flags::TempStorage storage;
  __shared__ int bins[3];
  int items[each];
  int heads[each];
  int tails[each];
  cub::LoadDirectBlocked(rank(), in, items);
  flags(storage).FlagHeadsAndTails(heads, tails, items, larger_first());
  put(out, 0, heads);
  put(out, 1, tails);
  __syncthreads();
  flags(storage).FlagHeadsAndTails(heads, in[0], tails, in[tile - 1], items, differs_or_fifth());
  put(out, 2, heads);
  put(out, 3, tails);

  cub::BlockHistogram<int, threads, each, 3, cub::BLOCK_HISTO_ATOMIC>().Histogram(items, bins);
  __syncthreads();
  cub::BlockHistogram<int, threads, each, 3>().Composite(items, bins);
  __syncthreads();
  if (rank() < 3) counts[rank()] = bins[rank()];
}

TEST(cub_block, flags_discontinuities_and_counts_bins) {
  const ints in = scrambled(tile, 3);
  const device_ints input(in);
  const device_ints out(4 * tile);
  const device_ints counts(3);
  LAUNCH(flag_and_count, threads, +input, +out, +counts);
  const auto falls = [&](int i) { return i == 0 || i == tile || at(in, i - 1) > at(in, i) ? 1 : 0; };
  const auto changes = [&](int i) { return i > 0 && i < tile && (at(in, i - 1) != at(in, i) || i % 5 == 1) ? 1 : 0; };
  EXPECT_EQ(row_of(out, 0), tabulate(tile, falls));
  EXPECT_EQ(row_of(out, 1), tabulate(tile, [&](int i) { return falls(i + 1); }));
  EXPECT_EQ(row_of(out, 2), tabulate(tile, changes));
  EXPECT_EQ(row_of(out, 3), tabulate(tile, [&](int i) { return changes(i + 1); }));
  EXPECT_EQ(counts.read(), tabulate(3, [&](int bin) { return 2 * static_cast<int>(std::ranges::count(in, bin)); }));
}

template <int Size>
__global__ void use_warps(const int* in, int* out) {
  using scan = cub::WarpScan<int, Size>;
  using reduce = cub::WarpReduce<int, Size>;
  __shared__ typename scan::TempStorage scanning[2];
  __shared__ typename reduce::TempStorage reducing[3][2];
  const int warp = rank() / Size;
  const int lane = rank() % Size;
  const int size = static_cast<int>(blockDim.x);
  const int value = in[rank()];
  int* const mine = out + rank();
  scan(scanning[warp]).ExclusiveScan(value, mine[0], 4, add(), mine[size]);
  const int total = reduce(reducing[0][warp]).Sum(value, Size - 2);
  const int from_head = reduce(reducing[1][warp]).HeadSegmentedSum(value, lane % 4 == 0);
  const int to_tail = reduce(reducing[2][warp]).TailSegmentedSum(value, lane % 4 == 3);
  mine[2 * size] = lane == 0 ? total : 0;
  mine[3 * size] = lane % 4 == 0 ? from_head : 0;
  mine[4 * size] = lane % 4 == 0 ? to_tail : 0;
}

template <int Size>
void expect_warp_results(int size) {
  const ints in = scrambled(size, 50);
  const device_ints input(in);
  const device_ints out(static_cast<std::size_t>(5 * size));
  LAUNCH(use_warps<Size>, static_cast<unsigned>(size), +input, +out);
  const auto first = [](int i) { return i / Size * Size; };
  EXPECT_EQ(row_of(out, 0, size), tabulate(size, [&](int i) { return 4 + sum_of(in, first(i), i); }));
  EXPECT_EQ(row_of(out, 1, size), tabulate(size, [&](int i) { return sum_of(in, first(i), first(i) + Size); }));
  EXPECT_EQ(row_of(out, 2, size),
            tabulate(size, [&](int i) { return i == first(i) ? sum_of(in, i, i + Size - 2) : 0; }));
  EXPECT_EQ(row_of(out, 3, size), tabulate(size, [&](int i) { return i % 4 == 0 ? sum_of(in, i, i + 4) : 0; }));
  EXPECT_EQ(row_of(out, 4, size), row_of(out, 3, size));
}

TEST(cub_warp, scans_and_reduces_in_logical_warps) { expect_warp_results<16>(32); }
TEST(cub_warp, scans_and_reduces_in_a_warp_that_is_no_power_of_two) { expect_warp_results<12>(12); }

}  // namespace
}  // namespace cub_test
