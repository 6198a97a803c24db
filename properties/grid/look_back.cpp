#include <lanewise/grid/look_back.hpp>
#include <lanewise/grid/tickets.hpp>
#include <lanewise/properties/expect.hpp>
#include <lanewise/properties/suite.hpp>

#include "properties/support/launch.hpp"
#include "properties/support/sequence.hpp"

namespace lanewise::properties {
namespace {

/// Tile t's total is item t + 1, and item 0 is the initial value.
template <class Algebra>
struct look_back_arguments {
  using T = item_of<Algebra>;

  const T* input;
  T* prefixes;        ///< One for each lane of each tile.
  unsigned* letters;  ///< Plain data, written before the look-back and read by a later tile after its own.
  unsigned* letters_read;
  unsigned letter_distance;
  tile_tickets tickets;
  void* states;
  op_of<Algebra> op;
};

struct variant {
  unsigned threads;
  look_back_config config;
  look_back_ordering ordering;
  bool has_initial;
};

constexpr unsigned no_letter = ~0U;

template <class Algebra, variant Variant>
struct look_back_kernel : look_back_arguments<Algebra> {
  using T = item_of<Algebra>;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    __shared__ ticket_scratch scratch;
    const unsigned tile = lanewise::claim_tile(block, this->tickets, scratch);
    if (block.wave_rank() > 0) return;
    const auto warp = block.wave();
    const unsigned slot = tile * warp.size() + warp.rank();
    this->letters[slot] = slot;

    this->prefixes[slot] = prefix_of(warp, tile);

    // The mirror lane's letter, so that the ordering must cover whole warps.
    const bool reads = Variant.ordering == look_back_ordering::release_acquire && tile >= this->letter_distance;
    this->letters_read[slot] =
        reads ? this->letters[(tile - this->letter_distance + 1) * warp.size() - 1 - warp.rank()] : no_letter;
  }

  /// The initial value stands for an absent prefix.
  template <class Warp>
  LANEWISE_DEVICE T prefix_of(Warp warp, unsigned tile) const {
    const tile_states<T, Variant.ordering> tiles(this->states, this->tickets.tiles);
    const T total = this->input[tile + 1];
    const T initial = this->input[0];
    if constexpr (Variant.has_initial) {
      return lanewise::look_back<Variant.config>(warp, tiles, tile, total, this->op, initial);
    } else {
      const optional_item<T> prefix = lanewise::look_back<Variant.config>(warp, tiles, tile, total, this->op);
      return prefix.present ? prefix.value : initial;
    }
  }
};

void expect_letters(const std::vector<unsigned>& found, unsigned tiles, unsigned lanes, unsigned distance) {
  for (unsigned tile = distance; tile < tiles; ++tile) {
    for (unsigned lane = 0; lane < lanes; ++lane) {
      expect_item("letter", tile * lanes + lane, (tile - distance + 1) * lanes - 1 - lane, found[tile * lanes + lane]);
    }
  }
}

template <class Algebra, variant Variant>
void looks_back(trial& current) {
  using T = item_of<Algebra>;
  const unsigned lanes = std::min(Variant.threads, current.wave_size());
  const unsigned window = std::min(Variant.config.window, lanes);
  const auto tiles = static_cast<unsigned>(1 + current.size("later_tiles", 2 * window + 12, {window}));
  const auto first_launch =
      static_cast<unsigned>(current.flag("two_launches") ? current.number("first_launch", tiles - 1) : 0);
  const auto distance = static_cast<unsigned>(1 + current.count("letter_gap", tiles, {window}));
  const sequence<Algebra> data(current);
  const device_array<T> input(data.items(0, tiles + 1));
  const device_array<T> prefixes(tiles * lanes);
  const device_array<unsigned> letters(tiles * lanes);
  const device_array<unsigned> letters_read(tiles * lanes);
  const device_array<unsigned> counter{std::vector<unsigned>{0}};
  detail::device_buffer states(tile_states<T, Variant.ordering>::bytes(tiles), 0,
                               detail::device_buffer::edges::guarded);
  states.fill(std::byte{0});

  const look_back_kernel<Algebra, Variant> kernel{{input.data(),
                                                   prefixes.data(),
                                                   letters.data(),
                                                   letters_read.data(),
                                                   distance,
                                                   {counter.data(), tiles},
                                                   states.data(),
                                                   data.op()}};
  if (first_launch > 0) launch<shape<Variant.threads>>(current.wave_size(), first_launch, kernel);
  launch<shape<Variant.threads>>(current.wave_size(), tiles - first_launch, kernel);

  data.check_operands();
  states.check_guards();
  auto expected = Variant.has_initial ? data.inclusive_with_initial(1, tiles - 1) : data.inclusive(1, tiles - 1);
  expected.insert(expected.begin(), data.total(0, 1));
  const std::vector<T> found = prefixes.read();
  for (unsigned slot = 0; slot < tiles * lanes; ++slot)
    expect_item("prefix", slot, expected[slot / lanes], found[slot]);
  if (Variant.ordering == look_back_ordering::release_acquire)
    expect_letters(letters_read.read(), tiles, lanes, distance);
}

constexpr auto relaxed = look_back_ordering::relaxed;
constexpr auto ordered = look_back_ordering::release_acquire;

const suite registered{
    {"grid/look_back/packed_4_window_1", looks_back<checked<4>, variant{1, {.window = 1}, relaxed, false}>},
    {"grid/look_back/packed_4_whole_wave", looks_back<checked<4>, variant{64, {}, relaxed, true}>},
    {"grid/look_back/packed_4_ordered_window_2", looks_back<checked<4>, variant{65, {.window = 2}, ordered, false}>},
    {"grid/look_back/packed_4_ordered_whole_wave", looks_back<checked<4>, variant{64, {}, ordered, true}>},
    {"grid/look_back/packed_16_window_3", looks_back<checked<16>, variant{17, {.window = 3}, relaxed, true}>},
    {"grid/look_back/packed_16_ordered_window_4", looks_back<checked<16>, variant{4, {}, ordered, false}>},
    {"grid/look_back/wide_20_window_2", looks_back<checked<20>, variant{32, {.window = 2}, relaxed, false}>},
    {"grid/look_back/wide_20_ordered_window_5", looks_back<checked<20>, variant{17, {.window = 5}, ordered, true}>},
    {"grid/look_back/deterministic_f32_window_2",
     looks_back<sequential_float_sum<float>, variant{4, {2, true}, relaxed, false}>},
    {"grid/look_back/deterministic_f64_whole_wave",
     looks_back<sequential_float_sum<double>, variant{64, {64, true}, relaxed, true}>},
    {"grid/look_back/deterministic_wide_20_ordered_window_3",
     looks_back<checked<20>, variant{5, {3, true}, ordered, false}>},
    {"grid/look_back/grouped_4_window_1",
     looks_back<checked<4>, variant{2, {.window = 1, .grouped = true}, relaxed, true}>},
    {"grid/look_back/grouped_16_ordered_whole_wave",
     looks_back<checked<16>, variant{64, {.grouped = true}, ordered, true}>},
    {"grid/look_back/grouped_wide_20_ordered_window_3",
     looks_back<checked<20>, variant{3, {.grouped = true}, ordered, false}>},
};

}  // namespace
}  // namespace lanewise::properties
