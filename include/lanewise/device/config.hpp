#pragma once

// The optional first template argument of each device-level call.

#include <lanewise/block/radix_rank.hpp>
#include <lanewise/block/scan.hpp>
#include <lanewise/block/tile_split.hpp>
#include <lanewise/grid/look_back.hpp>

#include <cstdint>
#include <limits>

namespace lanewise {

enum class block_load_method : std::uint8_t {
  block_load_direct,          ///< Blocked, item by item.
  block_load_vectorize,       ///< Blocked, in wide accesses.
  block_load_transpose,       ///< Striped, then exchanged.
  block_load_warp_transpose,  ///< Warp-striped, then exchanged.
  default_method,             ///< Warp-striped in wide accesses; exchanged only if the other methods need it.
};

enum class block_store_method : std::uint8_t {
  block_store_direct,
  block_store_vectorize,
  block_store_transpose,
  block_store_warp_transpose,
  default_method,
};

enum class block_reduce_algorithm : std::uint8_t { using_warp_reduce, default_algorithm = using_warp_reduce };

namespace detail {

inline constexpr std::size_t no_size_limit = std::numeric_limits<std::size_t>::max();

/// Loads and stores have the same methods, in the same order.
enum class access_method : std::uint8_t { direct, vectorize, transpose, warp_transpose, warp_vectors };

/// A config as a value. Kernels are keyed on it; each reads the fields that it has a use for.
struct tuning {
  unsigned threads = 256;
  unsigned items = 1;
  unsigned resident_blocks = 1;  ///< How many blocks the compiler should leave registers for on a multiprocessor.
  unsigned prefetch_tiles = 0;   ///< A block asks the cache for the input of the tile this many after its own, if any.
  access_method load = access_method::warp_vectors;
  access_method value_load = access_method::warp_vectors;
  access_method flag_load = access_method::warp_vectors;
  access_method store = access_method::warp_vectors;
  block_scan_algorithm scan = block_scan_algorithm::default_algorithm;
  std::size_t size_limit = no_size_limit;
  unsigned window = look_back_config{}.window;
  look_back_ordering ordering = look_back_ordering::relaxed;
  unsigned radix_bits = 8;
  unsigned slices = 1;  ///< A onesweep tile passes through shared memory in this many parts, and so may be larger.
  block_radix_rank_algorithm rank = block_radix_rank_algorithm::default_algorithm;

  constexpr unsigned tile_items() const { return threads * items; }
  constexpr unsigned slice_items() const { return (items + slices - 1) / slices; }
  /// Whole waves stay whole for as long as there are several.
  constexpr tuning halved(unsigned wave_size) const {
    tuning half = *this;
    (items > 1 ? half.items : half.threads) /= 2;
    if (items == 1 && half.threads > wave_size) half.threads -= half.threads % wave_size;
    return half;
  }
};

template <unsigned Threads, unsigned Items, std::size_t SizeLimit>
concept valid_tile = Threads > 0 && Threads <= max_block_threads&& Items > 0 && SizeLimit > 0;

}  // namespace detail

/// Takes the tuning table's row for the stream's device and the item size.
struct default_config {};

/// SizeLimit is the most items in one launch, rounded down to whole tiles but at least one.
template <unsigned BlockSize, unsigned ItemsPerThread, block_load_method Load = block_load_method::default_method,
          block_store_method Store = block_store_method::default_method,
          block_scan_algorithm Scan = block_scan_algorithm::default_algorithm,
          std::size_t SizeLimit = detail::no_size_limit, unsigned LookBackWindow = look_back_config{}.window,
          look_back_ordering Ordering = look_back_ordering::relaxed>
  requires(detail::valid_tile<BlockSize, ItemsPerThread, SizeLimit> && LookBackWindow > 0)
struct scan_config {
  static constexpr detail::tuning detail_scan{.threads = BlockSize,
                                              .items = ItemsPerThread,
                                              .load = static_cast<detail::access_method>(Load),
                                              .store = static_cast<detail::access_method>(Store),
                                              .scan = Scan,
                                              .size_limit = SizeLimit,
                                              .window = LookBackWindow,
                                              .ordering = Ordering};
};

/// A tile must hold at least two items, or nothing would get smaller.
template <unsigned BlockSize, unsigned ItemsPerThread,
          block_reduce_algorithm Reduce = block_reduce_algorithm::default_algorithm,
          std::size_t SizeLimit = detail::no_size_limit>
  requires(detail::valid_tile<BlockSize, ItemsPerThread, SizeLimit> && BlockSize * ItemsPerThread > 1)
struct reduce_config {
  static constexpr detail::tuning detail_reduce{.threads = BlockSize, .items = ItemsPerThread, .size_limit = SizeLimit};
};

template <unsigned BlockSize, unsigned ItemsPerThread, std::size_t SizeLimit = detail::no_size_limit>
  requires detail::valid_tile<BlockSize, ItemsPerThread, SizeLimit>
struct transform_config {
  static constexpr detail::tuning detail_transform{
      .threads = BlockSize, .items = ItemsPerThread, .size_limit = SizeLimit};
};

/// For select, unique and partition. A tile holds at most 65,535 items.
template <unsigned BlockSize, unsigned ItemsPerThread, block_load_method KeyLoad = block_load_method::default_method,
          block_load_method ValueLoad = KeyLoad, block_load_method FlagLoad = KeyLoad,
          block_scan_algorithm Scan = block_scan_algorithm::default_algorithm,
          std::size_t SizeLimit = detail::no_size_limit, unsigned LookBackWindow = look_back_config{}.window>
  requires(detail::valid_tile<BlockSize, ItemsPerThread, SizeLimit> && LookBackWindow > 0 &&
           BlockSize * ItemsPerThread <= detail::largest_split_tile)
struct select_config {
  static constexpr detail::tuning detail_select{.threads = BlockSize,
                                                .items = ItemsPerThread,
                                                .load = static_cast<detail::access_method>(KeyLoad),
                                                .value_load = static_cast<detail::access_method>(ValueLoad),
                                                .flag_load = static_cast<detail::access_method>(FlagLoad),
                                                .scan = Scan,
                                                .size_limit = SizeLimit,
                                                .window = LookBackWindow};
};

enum class radix_sort_path : std::uint8_t {
  automatic,  ///< One block for one tile, merged blocks for middling sizes, and onesweep for the rest.
  one_block,  ///< More than one tile of items is an invalid value.
  merge,      ///< So are more than 2^28 here.
  onesweep,
};

/// For radix sorts; segmented ones have no use for Path or LookBackWindow. A tile holds at most 65,535 items, and
/// ranking by match needs whole waves. SizeLimit is also the size of onesweep's batches.
template <unsigned BlockSize, unsigned ItemsPerThread, unsigned RadixBits = 8,
          block_radix_rank_algorithm Rank = block_radix_rank_algorithm::default_algorithm,
          radix_sort_path Path = radix_sort_path::automatic, std::size_t SizeLimit = detail::no_size_limit,
          unsigned LookBackWindow = 4>
  requires(detail::valid_tile<BlockSize, ItemsPerThread, SizeLimit> && RadixBits >= 1 && RadixBits <= 8 &&
           LookBackWindow > 0 && BlockSize * ItemsPerThread <= UINT16_MAX)
struct radix_sort_config {
  static constexpr radix_sort_path detail_path = Path;
  static constexpr detail::tuning detail_sort{.threads = BlockSize,
                                              .items = ItemsPerThread,
                                              .size_limit = SizeLimit,
                                              .window = LookBackWindow,
                                              .radix_bits = RadixBits,
                                              .rank = Rank};
};

template <class Config>
concept radix_sort_configuration = std::same_as<Config, default_config> || requires { Config::detail_sort; };

template <class Config>
concept select_configuration = std::same_as<Config, default_config> || requires { Config::detail_select; };

template <class Config>
concept scan_configuration = std::same_as<Config, default_config> || requires { Config::detail_scan; };

template <class Config>
concept reduce_configuration = std::same_as<Config, default_config> || requires { Config::detail_reduce; };

template <class Config>
concept transform_configuration = std::same_as<Config, default_config> || requires { Config::detail_transform; };

}  // namespace lanewise
