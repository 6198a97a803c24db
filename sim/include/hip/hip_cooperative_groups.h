#pragma once

// Cooperative groups: the grid, the block, tiles of several waves, and groups of lanes within one wave.

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdint>
#include <utility>

LANEWISE_SIM_BEGIN_HOST_DEVICE

#include <lanewise/sim/hip/split_barriers.hpp>

namespace lanewise::sim::detail {

inline unsigned rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
inline unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }
inline unsigned rank_of_block() { return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
inline unsigned blocks_in_grid() { return gridDim.x * gridDim.y * gridDim.z; }

#ifdef LANEWISE_SIM_TARGET
inline constexpr unsigned widest_wave = warpSize;
#else
inline constexpr unsigned widest_wave = 64;
#endif

/// `members` without its lowest `count` lanes.
inline std::uint64_t lanes_from(std::uint64_t members, unsigned count) {
  for (; count != 0 && members != 0; --count) members &= members - 1;
  return members;
}

LANEWISE_SIM_WRAPPER wave_group cooperative_lanes(std::uint64_t members) {
  return {.formed = wave_group::kind::masked, .is_cooperative = true, .members = members};
}

/// One thread of each block waits here for all the other blocks.
inline void wait_for_grid() {
  unsigned long long* const arrivals = grid_arrivals();
  if (arrivals == nullptr) reject_call("a grid-wide sync", "it needs a launch by hipLaunchCooperativeKernel");
  const unsigned long long earlier = __hip_atomic_fetch_add(arrivals, 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
  const unsigned long long goal = (earlier / blocks_in_grid() + 1) * blocks_in_grid();
  while (__hip_atomic_load(arrivals, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT) < goal) sleep_briefly();
}

}  // namespace lanewise::sim::detail

namespace cooperative_groups {

class coalesced_group;

/// Any group. The others convert to it.
class thread_group {
 public:
  [[nodiscard]] unsigned size() const { return size_; }
  [[nodiscard]] unsigned num_threads() const { return size_; }
  [[nodiscard]] unsigned thread_rank() const { return rank_; }
  [[nodiscard]] bool is_valid() const { return !is_grid_ || lanewise::sim::detail::grid_arrivals() != nullptr; }

  [[gnu::always_inline]] void sync(std::source_location where = std::source_location::current()) const {
    if (lanes_ != 0) {
      lanewise::sim::detail::resume(
          lanewise::sim::detail::wave_synchronise(lanewise::sim::detail::cooperative_lanes(lanes_)));
      return;
    }
    if (named_barrier_ != 0) {
      lanewise::sim::detail::meet_at_named_barrier(named_barrier_, size_, true, false);
      return;
    }
    lanewise::sim::detail::resume(lanewise::sim::detail::wait_at_barrier(where));
    if (!is_grid_) return;
    if (lanewise::sim::detail::rank_in_block() == 0) lanewise::sim::detail::wait_for_grid();
    lanewise::sim::detail::resume(lanewise::sim::detail::wait_at_barrier(where));
  }

 protected:
  thread_group(unsigned size, unsigned rank, bool is_grid, unsigned named_barrier = 0)
      : size_(size), rank_(rank), is_grid_(is_grid), named_barrier_(named_barrier) {}
  explicit thread_group(std::uint64_t lanes)
      : size_(__popcll(lanes)), rank_(__popcll(lanes & __lanemask_lt())), lanes_(lanes) {}

 private:
  friend class coalesced_group;

  unsigned size_;
  unsigned rank_;
  bool is_grid_ = false;
  unsigned named_barrier_ = 0;  ///< Of a tile of several waves.
  std::uint64_t lanes_ = 0;     ///< Of a group within one wave.
};

class thread_block : public thread_group {
 public:
  thread_block()
      : thread_group(lanewise::sim::detail::threads_in_block(), lanewise::sim::detail::rank_in_block(), false) {}

  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }
};

class grid_group : public thread_group {
 public:
  grid_group()
      : thread_group(num_blocks() * thread_block().size(),
                     block_rank() * thread_block().size() + thread_block().thread_rank(), true) {}

  static unsigned block_rank() { return lanewise::sim::detail::rank_of_block(); }
  static unsigned num_blocks() { return lanewise::sim::detail::blocks_in_grid(); }
  static dim3 block_index() { return blockIdx; }
  static dim3 group_dim() { return gridDim; }
  static dim3 dim_blocks() { return gridDim; }
  static dim3 dim_threads() { return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z}; }
  static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
};

/// Some lanes of one wave. Its shuffles and masks count in ranks.
class coalesced_group : public thread_group {
  using mask = lanewise::sim::detail::sync_mask;

 public:
  explicit coalesced_group(std::uint64_t lanes) : thread_group(lanes) {}

  /// The caller's run of `size` threads in `parent`.
  coalesced_group(const thread_group& parent, unsigned size)
      : thread_group(tile_of(parent, size)),
        meta_rank_(parent.thread_rank() / size),
        meta_size_((parent.size() + size - 1) / size) {}

  [[nodiscard]] unsigned meta_group_rank() const { return meta_rank_; }
  [[nodiscard]] unsigned meta_group_size() const { return meta_size_; }

  template <class Item, class Rank>
  [[gnu::always_inline]] Item shfl(Item value, Rank rank) const {
    const int lane = __builtin_ctzll(lanewise::sim::detail::lanes_from(lanes_, static_cast<unsigned>(rank) % size()));
    return lanewise::sim::detail::shuffled(members(), value, lanewise::sim::detail::lane_in_segment(lane, warpSize));
  }
  template <class Item>
  [[gnu::always_inline]] Item shfl_up(Item value, unsigned distance) const {
    return shfl(value, distance > rank_ ? rank_ : rank_ - distance);
  }
  template <class Item>
  [[gnu::always_inline]] Item shfl_down(Item value, unsigned distance) const {
    return shfl(value, distance >= size_ - rank_ ? rank_ : rank_ + distance);
  }
  template <class Item>
  [[gnu::always_inline]] Item shfl_xor(Item value, unsigned flipped) const {
    return shfl(value, (rank_ ^ flipped) >= size_ ? rank_ : rank_ ^ flipped);
  }

  [[gnu::always_inline]] int any(int vote) const { return ayes(vote != 0) != 0 ? 1 : 0; }
  [[gnu::always_inline]] int all(int vote) const { return ayes(vote == 0) == 0 ? 1 : 0; }
  [[gnu::always_inline]] mask ballot(int vote) const { return as_ranks(ayes(vote != 0)); }
  template <class Item>
  [[gnu::always_inline]] mask match_any(Item value) const {
    return as_ranks(gather(value).matches());
  }
  template <class Item>
  [[gnu::always_inline]] mask match_all(Item value, int& all_match) const {
    return as_ranks(lanewise::sim::detail::match_all(gather(value), &all_match));
  }

 private:
  template <class Item>
  friend coalesced_group labeled_partition(const coalesced_group& parent, Item label);
  template <class Item, class Combine>
  friend Item reduce(const coalesced_group& group, Item value, Combine combine);
  template <class Item, class Combine>
  friend Item inclusive_scan(const coalesced_group& group, Item value, Combine combine);

  static std::uint64_t tile_of(const thread_group& parent, unsigned size) {
    namespace detail = lanewise::sim::detail;
    if (__builtin_popcount(size) != 1) detail::reject_call("tiled_partition", "a tile's size must be a power of two");
    if (const auto width = static_cast<unsigned>(warpSize); size > width)
      detail::reject_feature("tiled_partition",
                             "tiles that are wider than a wave, unless their size is a template argument");
    const bool is_in_wave = parent.lanes_ != 0;
    const std::uint64_t onwards = detail::lanes_from(is_in_wave ? parent.lanes_ : ~std::uint64_t{0},
                                                     (is_in_wave ? parent.rank_ : __lane_id()) / size * size);
    return onwards & ~detail::lanes_from(onwards, size);
  }

  [[gnu::always_inline]] lanewise::sim::detail::wave_group members() const {
    return lanewise::sim::detail::cooperative_lanes(lanes_);
  }

  [[gnu::always_inline]] std::uint64_t ayes(bool vote) const {
    return lanewise::sim::detail::resume_with_wave_votes(lanewise::sim::detail::wave_vote(members(), vote)).ayes;
  }

  template <class Item>
  [[gnu::always_inline]] lanewise::sim::detail::wave_values<Item> gather(Item value) const {
    return {members(), value};
  }

  [[nodiscard]] mask as_ranks(std::uint64_t lanes) const {
    mask ranks = 0;
    for (; lanes != 0; lanes &= lanes - 1) ranks |= mask{1} << __builtin_popcountll(lanes_ & (lanes - 1) & ~lanes);
    return ranks;
  }

  unsigned meta_rank_ = 0;
  unsigned meta_size_ = 1;
};

template <unsigned Size, class Parent = void, bool SpansWaves = (Size > lanewise::sim::detail::widest_wave)>
class thread_block_tile : public coalesced_group {
 public:
  explicit thread_block_tile(const thread_group& parent) : coalesced_group(parent, Size) {}
  template <class Other>
  thread_block_tile(const thread_block_tile<Size, Other>& same) : coalesced_group(same) {}

  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};

/// Several whole waves, which exchange values through shared memory.
template <unsigned Size, class Parent>
class thread_block_tile<Size, Parent, true> : public thread_group {
  static_assert(__builtin_popcount(Size) == 1 && Size <= 1024,
                "a tile's size must be a power of two, and fit in a block");

 public:
  explicit thread_block_tile(const thread_group& parent)
      : thread_group(Size, thread() % Size, false,
                     lanewise::sim::detail::ptx_named_barriers + (1024 + thread()) / Size),
        meta_rank_(parent.thread_rank() / Size),
        meta_size_(parent.size() / Size) {}

  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
  [[nodiscard]] unsigned meta_group_rank() const { return meta_rank_; }
  [[nodiscard]] unsigned meta_group_size() const { return meta_size_; }

  template <class Item>
  Item shfl(Item value, unsigned rank) const {
    const unsigned wave = rank % Size / wave_size();
    return fold_waves(own_wave().shfl(value, rank), wave, wave + 1, [](Item only, Item /*none*/) { return only; });
  }
  int any(int vote) const {
    return fold_waves(own_wave().any(vote), 0, Size / wave_size(), [](int a, int b) { return a | b; });
  }
  int all(int vote) const { return any(vote == 0 ? 1 : 0) == 0 ? 1 : 0; }

  /// Combines what the last lanes of the tile's waves pass, from wave `first` up to `past`, but at least one.
  template <class Item, class Combine>
  Item fold_waves(Item value, unsigned first, unsigned past, Combine combine) const {
    __shared__ unsigned char bytes[32][sizeof(Item)];
    if (__lane_id() == wave_size() - 1) __builtin_memcpy(bytes[thread() / wave_size()], &value, sizeof(Item));
    sync();
    auto* const own = &bytes[(thread() - thread_rank()) / wave_size()];
    Item total = __builtin_bit_cast(Item, own[first]);
    while (++first < past) total = combine(total, __builtin_bit_cast(Item, own[first]));
    sync();
    return total;
  }

  static unsigned wave_size() { return static_cast<unsigned>(warpSize); }
  static coalesced_group own_wave() { return {thread_block(), wave_size()}; }

 private:
  static unsigned thread() { return lanewise::sim::detail::rank_in_block(); }

  unsigned meta_rank_;
  unsigned meta_size_;
};

/// Older GPUs need this room for such tiles.
template <unsigned Threads = 1024>
struct block_tile_memory {};

inline thread_block this_thread_block() { return {}; }
template <unsigned Threads>
thread_block this_thread_block(block_tile_memory<Threads>& /*room*/) {
  return {};
}
inline grid_group this_grid() { return {}; }
inline thread_block_tile<1> this_thread() { return thread_block_tile<1>(thread_block()); }
LANEWISE_SIM_WRAPPER coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

inline coalesced_group tiled_partition(const thread_group& parent, unsigned size) { return {parent, size}; }

template <unsigned Size>
thread_block_tile<Size> tiled_partition(const thread_group& parent) {
  return thread_block_tile<Size>(parent);
}

template <class Item>
coalesced_group labeled_partition(const coalesced_group& parent, Item label) {
  return coalesced_group(parent.gather(label).matches());
}

inline coalesced_group binary_partition(const coalesced_group& parent, bool side) {
  return labeled_partition(parent, side);
}

LANEWISE_SIM_WRAPPER void sync(const thread_group& group,
                               std::source_location where = std::source_location::current()) {
  group.sync(where);
}
inline unsigned group_size(const thread_group& group) { return group.size(); }
inline unsigned thread_rank(const thread_group& group) { return group.thread_rank(); }

#define LANEWISE_SIM_COMBINATION(name, ...)                                          \
  template <class Item>                                                              \
  struct name {                                                                      \
    Item operator()(Item a, Item b) const { return static_cast<Item>(__VA_ARGS__); } \
  };
LANEWISE_SIM_COMBINATION(plus, a + b)
LANEWISE_SIM_COMBINATION(less, std::min(a, b))
LANEWISE_SIM_COMBINATION(greater, std::max(a, b))
LANEWISE_SIM_COMBINATION(bit_and, (a & b))
LANEWISE_SIM_COMBINATION(bit_or, a | b)
LANEWISE_SIM_COMBINATION(bit_xor, a ^ b)
#undef LANEWISE_SIM_COMBINATION

template <class Item, class Combine>
Item reduce(const coalesced_group& group, Item value, Combine combine) {
  const auto values = group.gather(value);
  return values.fold(values.members(), combine);
}

template <class Item, class Combine>
Item inclusive_scan(const coalesced_group& group, Item value, Combine combine) {
  const auto values = group.gather(value);
  return values.fold(values.members() & ~__lanemask_gt(), combine);
}

template <unsigned Size, class Parent, class Item, class Combine>
Item reduce(const thread_block_tile<Size, Parent, true>& tile, Item value, Combine combine) {
  return tile.fold_waves(reduce(tile.own_wave(), value, combine), 0, Size / tile.wave_size(), combine);
}

template <unsigned Size, class Parent, class Item, class Combine>
Item inclusive_scan(const thread_block_tile<Size, Parent, true>& tile, Item value, Combine combine) {
  const Item in_wave = inclusive_scan(tile.own_wave(), value, combine);
  const unsigned wave = tile.thread_rank() / tile.wave_size();
  const Item earlier = tile.fold_waves(in_wave, 0, wave, combine);
  return wave == 0 ? in_wave : combine(earlier, in_wave);
}

/// The first thread gets `Item{}`.
template <class Item, class Combine = plus<Item>>
Item exclusive_scan(const coalesced_group& group, Item value, Combine combine = {}) {
  const Item earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? Item{} : earlier;
}

template <unsigned Size, class Parent, class Item, class Combine = plus<Item>>
Item exclusive_scan(const thread_block_tile<Size, Parent, true>& tile, Item value, Combine combine = {}) {
  const Item inclusive = inclusive_scan(tile, value, combine);
  const unsigned wave = tile.thread_rank() / tile.wave_size();
  const Item before_wave = tile.fold_waves(inclusive, 0, wave, [](Item /*earlier*/, Item latest) { return latest; });
  const Item before_lane = tile.own_wave().shfl_up(inclusive, 1);
  return tile.thread_rank() == 0 ? Item{} : __lane_id() == 0 ? before_wave : before_lane;
}

template <class Group, class Item>
Item inclusive_scan(const Group& group, Item value) {
  return inclusive_scan(group, value, plus<Item>{});
}

template <class Group, class Function, class... Arguments>
void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) std::forward<Function>(function)(std::forward<Arguments>(arguments)...);
}

template <class Group, class Function, class... Arguments>
auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments) {
  std::decay_t<decltype(function(std::forward<Arguments>(arguments)...))> result{};
  if (group.thread_rank() == 0) result = std::forward<Function>(function)(std::forward<Arguments>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups

LANEWISE_SIM_END_HOST_DEVICE
