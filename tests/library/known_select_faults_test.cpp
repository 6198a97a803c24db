// Faults that shipped in other libraries' select, unique and partition. Those that need a GPU are the properties under
// large/.

#include <lanewise/lanewise.hpp>

#include <algorithm>

#include "properties/device/split_call.hpp"
#include "tests/library/simulated_test.hpp"

namespace lanewise::properties {
namespace {

class known_select_fault : public simulated_test {};

INSTANTIATE_TEST_SUITE_P(on, known_select_fault, both_widths(), target_name);

using item = numbered<12>;

constexpr std::size_t tile = 16;
using tiles = small_split<8, 2, 1000 * tile, 4>;

std::vector<item> items_labelled(std::size_t size, unsigned (*label)(std::size_t index)) {
  std::vector<item> items;
  for (std::size_t index = 0; index < size; ++index) items.push_back(labelled<item>(0, index, label(index)));
  return items;
}

/// Had the second tile not waited for the first one's loads, that would be a global-race whichever ran first.
TEST_P(known_select_fault, unique_by_key_with_values_in_place_and_the_first_tile_stalled) {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    simulate({.schedule = sim::schedule::stall, .seed = seed, .resident = 2}, [] {
      const std::vector<item> keys =
          items_labelled(2 * tile, [](std::size_t index) { return 1U + (index / 4 % 2 == 0 ? 0U : 1U); });
      const device_array<item> input(keys);
      const device_array<item> output(keys.size());
      const device_array<item> values(keys);
      const device_array<std::size_t> count(1);
      const device_flag misused;
      ASSERT_EQ(lanewise::unique_by_key<tiles>(input.data(), values.data(), output.data(), values.data(), count.data(),
                                               keys.size(), same_label{misused.data()}),
                hipSuccess);
      const std::vector<item> firsts = oracle::select(keys, oracle::run_heads(keys, labels_match));
      EXPECT_EQ(count.read().front(), 8U);
      expect_output("keys", firsts, output);
      expect_items("values", firsts, values.read());
    });
  }
}

/// Selects in place on poisoned scratch, with a predicate that checks what it is given.
void expect_as_remove_if(std::vector<item> items) {
  const device_array<item> array(items);
  const device_array<unsigned> count(1);
  const device_flag misused;
  call_with_scratch([&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::select<tiles>(scratch, bytes, array.data(), array.data(), count.data(), items.size(),
                                   has_label{1, misused.data()}, stream);
  });
  std::erase_if(items, [](const item& each) { return label_of(each) != 1; });
  EXPECT_FALSE(misused.is_set());
  EXPECT_EQ(count.read().front(), items.size());
  expect_items("output", items, array.read());
}

unsigned early_items_dropped(std::size_t index) { return index < 5 ? 2 : 1; }

TEST_P(known_select_fault, select_in_place_that_drops_early_items_of_many_tiles) {
  for (const sim::schedule order : {sim::schedule::random, sim::schedule::pct, sim::schedule::stall}) {
    simulate({.schedule = order, .resident = 16},
             [] { expect_as_remove_if(items_labelled(40 * tile, early_items_dropped)); });
  }
}

TEST_P(known_select_fault, select_finishes_with_one_resident_block_and_the_last_started_first) {
  simulate({.schedule = sim::schedule::reverse, .resident = 1},
           [] { expect_as_remove_if(items_labelled(20 * tile, early_items_dropped)); });
}

TEST_P(known_select_fault, the_predicate_never_sees_a_partial_tiles_padding) {
  simulate({}, [] {
    for (std::size_t last = 1; last < tile; ++last)
      expect_as_remove_if(items_labelled(2 * tile + last, early_items_dropped));
  });
}

TEST_P(known_select_fault, every_call_counts_0_of_no_items) {
  simulate({}, [] {
    const int* const in = nullptr;
    int* const out = nullptr;
    const device_array<std::size_t> counts(10);
    std::size_t* const count = counts.data();
    const auto test = [](int value) { return value > 0; };
    const std::vector errors{lanewise::select<tiles>(in, in, out, count, 0),
                             lanewise::select<tiles>(in, out, count + 1, 0, test),
                             lanewise::unique<tiles>(in, out, count + 2, 0),
                             lanewise::unique_by_key<tiles>(in, in, out, out, count + 3, 0),
                             lanewise::partition<tiles>(in, in, out, count + 4, 0),
                             lanewise::partition<tiles>(in, out, count + 5, 0, test),
                             lanewise::partition_two_way<tiles>(in, in, out, out, count + 6, 0),
                             lanewise::partition_two_way<tiles>(in, out, out, count + 7, 0, test),
                             lanewise::partition_three_way<tiles>(in, out, out, out, count + 8, 0, test, test)};
    EXPECT_EQ(errors, std::vector(9, hipSuccess));
    EXPECT_EQ(counts.read(), std::vector<std::size_t>(10, 0));
  });
}

}  // namespace
}  // namespace lanewise::properties
