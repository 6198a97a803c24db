#pragma once

// A config is the optional first template argument of a device-level call. These serve every call; a family's own
// config comes with its header.

#include <lanewise/device/detail/tuning.hpp>

#include <cstdint>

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

/// Replaces a row of one of the tables in `lanewise::tables`, for exactly its target and item size.
template <class Table, tuning_row Row>
  requires(Table::accepts(Row.tuned))
struct tuned_row {
  using detail_table = Table;
  static constexpr tuning_row detail_row = Row;
};

/// Takes the tuned_rows where they apply, and the library's rows elsewhere. The tuner prints such a config.
template <class... Rows>
  requires(requires { Rows::detail_row; } && ...)
struct tuned_config {
  template <class Family>
  static constexpr bool detail_serves = true;

  template <class Table>
  static constexpr detail::tuning detail_tuning(target gpu, std::size_t item_bytes) {
    detail::tuning chosen = detail::look_up(Table::rows, gpu, item_bytes);
    ((chosen = std::same_as<Table, typename Rows::detail_table> && Rows::detail_row.gpu == gpu &&
                       Rows::detail_row.item_bytes == item_bytes
                   ? Rows::detail_row.tuned
                   : chosen),
     ...);
    return chosen;
  }
};

/// Takes the library's row for the stream's device and the item size.
struct default_config : tuned_config<> {};

namespace detail {

/// One tuning for all of a family's kernels, on every target.
template <class Family, tuning Tuning>
  requires(Family::accepts(Tuning))
struct fixed_config {
  template <class Other>
  static constexpr bool detail_serves = std::same_as<Other, Family>;

  template <class Table>
  static consteval tuning detail_tuning(target /*gpu*/, std::size_t /*item_bytes*/) {
    return Tuning;
  }
};

template <class Config, class Family>
concept config_of = Config::template detail_serves<Family>;

template <class Config, class Table>
consteval tuning tuning_for(target gpu, std::size_t item_bytes) {
  return Config::template detail_tuning<Table>(gpu, item_bytes);
}

/// A thread keeps a bit for each of its items in one word, and positions in a tile have 16 bits.
struct tile_family {
  static consteval bool accepts(const tuning& tuned) { return tuned.is_valid() && tuned.items <= 32; }
};

}  // namespace detail

template <class Config>
concept tile_configuration = detail::config_of<Config, detail::tile_family>;

/// For every call that has no config of its own. A thread holds at most 32 items.
template <unsigned BlockSize, unsigned ItemsPerThread, std::size_t SizeLimit = detail::no_size_limit,
          unsigned LookBackWindow = look_back_config{}.window, unsigned Blocks = detail::tuning{}.blocks>
struct tile_config
    : detail::fixed_config<detail::tile_family, detail::tuning{.threads = BlockSize,
                                                               .items = ItemsPerThread,
                                                               .size_limit = SizeLimit,
                                                               .window = LookBackWindow,
                                                               .radix_bits = 4,
                                                               .blocks = Blocks,
                                                               .rank = block_radix_rank_algorithm::basic}> {};

}  // namespace lanewise
