#include <lanewise/properties/expect.hpp>
#include <lanewise/properties/suite.hpp>
#include <lanewise/warp/vote.hpp>

#include <bit>

#include "oracle/votes.hpp"
#include "properties/support/arrays.hpp"
#include "properties/support/noise.hpp"
#include "properties/warp/warps.hpp"

namespace lanewise::properties {
namespace {

struct votes_seen {
  std::uint64_t ballot;
  std::uint64_t match;
  unsigned any;
  unsigned all;
  unsigned voters;
  unsigned voters_below;
};

struct vote_kernel {
  const unsigned* labels;
  votes_seen* seen;
  unsigned threshold;
  unsigned bits;

  template <class Warp>
  LANEWISE_DEVICE void operator()(Warp warp, unsigned thread) const {
    const bool vote = labels[thread] % 64 < threshold;
    const auto voters = lanewise::ballot(warp, vote);
    seen[thread] = {voters,
                    lanewise::match(warp, labels[thread], bits),
                    lanewise::any(warp, vote) ? 1U : 0U,
                    lanewise::all(warp, vote) ? 1U : 0U,
                    lanewise::count_lanes(voters),
                    lanewise::count_lanes_below(warp, voters)};
  }
};

void expect_votes(const std::vector<unsigned>& labels, const vote_kernel& asked, const std::vector<votes_seen>& seen,
                  unsigned first) {
  std::vector<std::uint64_t> compared(labels.begin(), labels.end());
  for (std::uint64_t& label : compared) label %= std::uint64_t{1} << asked.bits;
  const std::uint64_t voters = oracle::ballot(labels, [&](unsigned label) { return label % 64 < asked.threshold; });
  const auto count = [](std::uint64_t mask) { return static_cast<unsigned>(std::popcount(mask)); };
  for (unsigned rank = 0; rank < labels.size(); ++rank) {
    const unsigned thread = first + rank;
    expect_item("ballot", thread, voters, seen[thread].ballot);
    expect_item("match", thread, oracle::match(compared, rank), seen[thread].match);
    expect_item("any", thread, count(voters) > 0 ? 1U : 0U, seen[thread].any);
    expect_item("all", thread, count(voters) == labels.size() ? 1U : 0U, seen[thread].all);
    expect_item("count_lanes", thread, count(voters), seen[thread].voters);
    expect_item("count_lanes_below", thread, count(voters % (std::uint64_t{1} << rank)), seen[thread].voters_below);
  }
}

template <unsigned Size>
void votes(trial& current) {
  const warps<Size> block(current);
  const std::uint64_t seed = current.seed("data");
  const std::uint64_t kinds = 1 + current.count("other_labels", 200, {4});
  std::vector<unsigned> labels(warps<Size>::threads);
  // Labels that differ only in the top bit must not match at full width.
  for (std::size_t thread = 0; thread < labels.size(); ++thread) {
    const std::uint64_t kind = noise(seed, thread) % kinds;
    labels[thread] = static_cast<unsigned>(noise(seed, kind / 2) ^ (kind << 31U));
  }
  const device_array<unsigned> input(labels);
  const device_array<votes_seen> output(labels.size());
  const vote_kernel kernel{input.data(), output.data(), static_cast<unsigned>(current.count("threshold", 64, {32})),
                           static_cast<unsigned>(current.count("bits", 32, {8}))};

  block.run(kernel);

  const std::vector<votes_seen> seen = output.read();
  for (const auto warp : block.active()) {
    expect_votes({labels.begin() + warp.first, labels.begin() + warp.first + warp.size}, kernel, seen, warp.first);
  }
}

const suite registered{
    {"warp/vote/in_1", votes<1>},
    {"warp/vote/in_4", votes<4>},
    {"warp/vote/in_32", votes<32>},
    {"warp/vote/in_wave", votes<64>},
    {"warp/vote/in_ragged_wave", votes<ragged>},
};

}  // namespace
}  // namespace lanewise::properties
