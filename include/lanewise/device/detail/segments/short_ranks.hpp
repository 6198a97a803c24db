#pragma once

// Ranks in short segments. A wave takes one segment for each of its lanes, and spreads their items over all the lanes.
// Each item then counts those of its segment that come before it.

#include <lanewise/device/detail/segments/list.hpp>
#include <lanewise/warp/scan.hpp>
#include <lanewise/warp/vote.hpp>

#include <algorithm>

namespace lanewise::detail {

/// Whether a launch for the short segments pays. While a block for each segment costs little, it does not.
constexpr bool has_many_short_segments(std::size_t segments, std::size_t size, std::size_t block_tile,
                                       std::size_t longest) {
  return segments > std::min<std::size_t>(block_tile, 1024) / 2 && size / segments <= 4 * longest;
}

/// An item whose Score is smaller comes earlier, and ties keep their order. All of a wave's lanes work together.
template <unsigned Wave, item Item, class Score>
class short_segment_ranks {
  static constexpr unsigned fitting = std::clamp<unsigned>(4096 / (sizeof(Score) + sizeof(Item)), 1, 384);
  /// Scores are read so many at a time. Each segment's are padded to whole groups, with scores that precede none.
  static constexpr unsigned group = fitting >= 4 ? widest_access / sizeof(Score) : 1;
  /// The padded items that a wave holds at once.
  static constexpr unsigned room = fitting / group * group;
  static constexpr unsigned rows_in_flight = sizeof(Item) <= widest_access ? 4 : 1;

 public:
  /// Counting takes as long for each item as its segment is.
  static constexpr unsigned longest = std::min(room, 256U);

  struct scratch_type {
    alignas(widest_access) Score complements[room];  ///< Of the scores.
    slots<Item, room> items;
    std::uint8_t owners[room];
  };

  struct ranked_item {
    bool exists;     ///< A lane may have none in the last row.
    unsigned slot;   ///< In the scratch's items.
    unsigned owner;  ///< The lane that gave its segment.
    std::size_t segment_begin;
    unsigned position;  ///< In its segment, as is the rank.
    unsigned rank;
  };

  /// Each lane gives a segment of at most `longest` items.
  LANEWISE_DEVICE short_segment_ranks(const segment& mine, scratch_type& scratch) : scratch_(scratch) {
    const auto size = static_cast<unsigned>(mine.size);
    const unsigned both = size | (padded(size) << 16U);
    end_ = lanewise::inclusive_scan(wave(), both, plus<unsigned>{});
    own_ = {mine.begin, end_ - both, size};
  }

  /// `fetch(index)` reads an item of the array, and `score_of(item)` scores it. All lanes then call `visit(ranked)` for
  /// each row of items, in order. No item of a segment is fetched after one of them is visited.
  template <class Fetch, class ScoreOf, class Visit>
  LANEWISE_DEVICE void for_each(Fetch fetch, ScoreOf score_of, Visit visit) const {
    const unsigned total = shuffle(wave(), end_, Wave - 1);
    for (unsigned first = 0; first != total;) {
      const unsigned last =
          shuffle(wave(), end_, highest_lane(ballot(wave(), scores_in(end_) <= scores_in(first) + room)));
      if (first > 0) wave().sync();  // The last stretch is read before this one takes its place.
      pad(first, last);
      for (unsigned row = 0; row < items_in(last - first); row += rows_in_flight * Wave)
        stage_rows(row, first, last, fetch, score_of);
      wave().sync();  // Every item is read before any is compared or, in place, overwritten.
      for (unsigned row = 0; row < items_in(last - first); row += Wave) visit(rank(row + wave().rank(), first, last));
      first = last;
    }
  }

 private:
  LANEWISE_DEVICE static warp<Wave> wave() { return {}; }

  // An offset among the wave's segments counts both their items and, in its upper half, their padded scores.
  LANEWISE_DEVICE static unsigned items_in(unsigned offset) { return offset & 0xffffU; }
  LANEWISE_DEVICE static unsigned scores_in(unsigned offset) { return offset >> 16U; }
  LANEWISE_DEVICE static unsigned padded(unsigned size) { return (size + group - 1) / group * group; }

  struct placed_segment {
    std::size_t begin;
    unsigned offset;
    unsigned size;
  };

  LANEWISE_DEVICE void pad(unsigned first, unsigned last) const {
    if (own_.offset < first || end_ > last) return;
    LANEWISE_UNROLL
    for (unsigned i = 1; i < group; ++i) {
      if (i + own_.size <= padded(own_.size)) scratch_.complements[scores_in(end_ - first) - i] = 0;
    }
  }

  LANEWISE_DEVICE unsigned owner_of(unsigned item) const {
    unsigned lane = 0;
    LANEWISE_UNROLL
    for (unsigned step = Wave / 2; step > 0; step /= 2) {
      if (shuffle(wave(), items_in(end_), lane + step - 1) <= item) lane += step;
    }
    return lane;
  }

  /// The rows' loads all start before the first is used.
  template <class Fetch, class ScoreOf>
  LANEWISE_DEVICE void stage_rows(unsigned first_slot, unsigned first, unsigned last, Fetch& fetch,
                                  ScoreOf& score_of) const {
    const unsigned count = items_in(last - first);
    slots<Item, rows_in_flight> fetched;
    unsigned score_slots[rows_in_flight] = {};
    LANEWISE_UNROLL
    for (unsigned i = 0; i < rows_in_flight; ++i) {
      fetched.at[i] = blank<Item>();
      if (first_slot + (i * Wave) >= count) continue;
      const unsigned slot = first_slot + (i * Wave) + wave().rank();
      const unsigned owner = owner_of(items_in(first) + slot);
      const placed_segment of = shuffle(wave(), own_, owner);
      if (slot >= count) continue;
      const unsigned position = slot - items_in(of.offset - first);
      fetched.at[i] = fetch(of.begin + position);
      score_slots[i] = scores_in(of.offset - first) + position;
      scratch_.owners[slot] = static_cast<std::uint8_t>(owner);
    }
    LANEWISE_UNROLL
    for (unsigned i = 0; i < rows_in_flight; ++i) {
      const unsigned slot = first_slot + (i * Wave) + wave().rank();
      if (slot >= count) continue;
      scratch_.items.at[slot] = fetched.at[i];
      scratch_.complements[score_slots[i]] = ~score_of(fetched.at[i]);
    }
  }

  LANEWISE_DEVICE ranked_item rank(unsigned slot, unsigned first, unsigned last) const {
    const bool exists = slot < items_in(last - first);
    const unsigned owner = exists ? scratch_.owners[slot] : 0;
    const placed_segment of = shuffle(wave(), own_, owner);
    if (!exists) return {false, slot, owner, 0, 0, 0};
    const unsigned position = slot - items_in(of.offset - first);
    return {true,     slot,     owner,
            of.begin, position, count_earlier(scratch_.complements + scores_in(of.offset - first), of.size, position)};
  }

  LANEWISE_DEVICE static slots<Score, group> group_at(const Score* complements) {
    return from_words<slots<Score, group>>(read_wide<group>(complements));
  }

  /// Whether a score is below the bound. As the carry of a sum, that joins a count in fewer instructions.
  LANEWISE_DEVICE static unsigned one_if_below(Score complement, Score bound) {
    if constexpr (sizeof(Score) == sizeof(std::uint32_t)) {
      return static_cast<unsigned>((std::uint64_t{complement} + bound) >> 32U);
    } else {
      return complement > ~bound ? 1U : 0U;
    }
  }

  /// Ties count in the groups before the item's own, where a bound of one more lets them. That bound wraps to 0 for the
  /// greatest score, which all those groups precede.
  LANEWISE_DEVICE static unsigned count_earlier(const Score* complements, unsigned size, unsigned position) {
    const Score own = ~complements[position];
    const unsigned own_group = position / group * group;
    unsigned count = own == ~Score{0} ? own_group : 0;
    const auto beside = group_at(complements + own_group);
    LANEWISE_UNROLL
    for (unsigned i = 0; i + 1 < group; ++i) count += i < position % group && beside.at[i] == ~own ? 1U : 0U;
    // Lanes leave at different times, so each copy of an unrolled loop would run. The opaque step prevents that.
    for (unsigned first = 0; first < size; first = backend::opaque(first + group)) {
      const Score bound = first < own_group ? own + 1 : own;
      const auto others = group_at(complements + first);
      LANEWISE_UNROLL
      for (unsigned i = 0; i < group; ++i) count += one_if_below(others.at[i], bound);
    }
    return count;
  }

  scratch_type& scratch_;
  unsigned end_;  ///< The offset after the caller's segment.
  placed_segment own_;
};

}  // namespace lanewise::detail
