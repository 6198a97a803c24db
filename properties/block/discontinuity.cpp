#include <lanewise/block/discontinuity.hpp>
#include <lanewise/block/load.hpp>
#include <lanewise/block/store.hpp>
#include <lanewise/properties/suite.hpp>

#include "oracle/select.hpp"
#include "properties/block/tile.hpp"
#include "properties/support/arrays.hpp"
#include "properties/support/labels.hpp"

namespace lanewise::properties {
namespace {

enum class neighbours : std::uint8_t { none, given, optional };

/// The tile lies between its two neighbours in the input.
template <class T, class Tile, neighbours Kind>
struct flag_kernel {
  const T* input;
  unsigned* heads;
  unsigned* tails;
  same_label equal;
  bool present;
  drawn_extent valid;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    __shared__ discontinuity_scratch<Block, T> scratch;
    const valid_items held{valid.count};
    const auto items = lanewise::load<Tile::count, typename Tile::arrangement>(block, input + 1, held);
    const auto differs = [this](const T& earlier, const T& later) { return !equal(earlier, later); };
    valid.visit([&](auto extent) {
      lanewise::store(block, heads, lanewise::head_flags(block, items, differs, scratch, neighbour(0), extent));
      block.sync();  // The head flags have read the scratch before the tail flags write it.
      lanewise::store(block, tails,
                      lanewise::tail_flags(block, items, differs, scratch, neighbour(held.count + 1), extent));
    });
  }

  LANEWISE_DEVICE auto neighbour([[maybe_unused]] unsigned index) const {
    if constexpr (Kind == neighbours::none) {
      return no_neighbour{};
    } else if constexpr (Kind == neighbours::given) {
      return input[index];
    } else {
      return optional_item<T>{input[index], present};
    }
  }
};

/// The `count` flags from `first` on, and then false to the end of the tile.
std::vector<unsigned> tile_of(const std::vector<bool>& flags, unsigned first, unsigned count, unsigned capacity) {
  std::vector<unsigned> padded(capacity);
  std::copy_n(flags.begin() + first, count, padded.begin());
  return padded;
}

template <class T, class Tile, neighbours Kind>
void flags(trial& current) {
  const drawn_extent valid = Tile::draw_extent(current);
  const bool present = Kind == neighbours::optional ? current.flag("neighbours") : Kind == neighbours::given;
  const pattern run_heads(current, "heads", valid.count + 2, Tile::capacity);
  const std::vector<T> items = labelled_runs<T>(current.seed("data"), valid.count + 2, run_heads);
  const device_array<T> input(items);
  const device_array<unsigned> heads(Tile::capacity);
  const device_array<unsigned> tails(Tile::capacity);
  const device_flag misused;

  launch<typename Tile::block_shape>(
      current.wave_size(), 1,
      flag_kernel<T, Tile, Kind>{input.data(), heads.data(), tails.data(), {misused.data()}, present, valid});

  require(!misused.is_set(), "the predicate was given something other than an item and the next");
  const std::vector<T> compared = present ? items : std::vector<T>(items.begin() + 1, items.end() - 1);
  const unsigned first = present ? 1 : 0;
  expect_items("heads", tile_of(oracle::run_heads(compared, labels_match), first, valid.count, Tile::capacity),
               heads.read());
  expect_items("tails", tile_of(oracle::run_tails(compared, labels_match), first, valid.count, Tile::capacity),
               tails.read());
}

const suite registered{
    {"block/discontinuity/numbered_8_1x3", flags<numbered<8>, tile<shape<1>, 3>, neighbours::optional>},
    {"block/discontinuity/numbered_68_17x2_neighbours", flags<numbered<68>, tile<shape<17>, 2>, neighbours::given>},
    {"block/discontinuity/numbered_8_warp_striped_65x6",
     flags<numbered<8>, tile<shape<65>, 6, warp_striped<2>>, neighbours::optional>},
    {"block/discontinuity/u8_8x4x3x4_alone", flags<std::uint8_t, tile<shape<8, 4, 3>, 4>, neighbours::none>},
    {"block/discontinuity/numbered_8_1024x1", flags<numbered<8>, tile<shape<1024>, 1>, neighbours::optional>},
};

}  // namespace
}  // namespace lanewise::properties
