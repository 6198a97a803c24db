// The back-end contract, and the model of DPP beneath it.

#include <lanewise/backend.hpp>

#include "engine/dpp.hpp"
#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

namespace backend = lanewise::detail::backend;
using lanewise::detail::dpp_move;
using lanewise::detail::words;

std::vector<int> sources(dpp_move move, const std::vector<unsigned>& lanes) {
  std::vector<int> found;
  for (const unsigned lane : lanes) {
    const std::optional<unsigned> source = detail::dpp_source(move, lane);
    found.push_back(source ? static_cast<int>(*source) : -1);
  }
  return found;
}

TEST(dpp, selects_the_lanes_that_the_manuals_give) {
  const std::vector<unsigned> lanes{0, 2, 15, 16, 37, 63};
  using list = std::vector<int>;
  EXPECT_EQ(sources({0x1b}, lanes), (list{3, 1, 12, 19, 38, 60}));     // quad_perm:[3,2,1,0]
  EXPECT_EQ(sources({0x102}, lanes), (list{2, 4, -1, 18, 39, -1}));    // row_shl:2
  EXPECT_EQ(sources({0x112}, lanes), (list{-1, 0, 13, -1, 35, 61}));   // row_shr:2
  EXPECT_EQ(sources({0x123}, lanes), (list{13, 15, 12, 29, 34, 60}));  // row_ror:3
  EXPECT_EQ(sources({0x130}, lanes), (list{1, 3, 16, 17, 38, -1}));    // wave_shl:1
  EXPECT_EQ(sources({0x134}, lanes), (list{1, 3, 16, 17, 38, 0}));     // wave_rol:1
  EXPECT_EQ(sources({0x138}, lanes), (list{-1, 1, 14, 15, 36, 62}));   // wave_shr:1
  EXPECT_EQ(sources({0x13c}, lanes), (list{63, 1, 14, 15, 36, 62}));   // wave_ror:1
  EXPECT_EQ(sources({0x140}, lanes), (list{15, 13, 0, 31, 42, 48}));   // row_mirror
  EXPECT_EQ(sources({0x141}, lanes), (list{7, 5, 8, 23, 34, 56}));     // row_half_mirror
  EXPECT_EQ(sources({0x142}, lanes), (list{-1, -1, -1, 15, 31, 47}));  // row_bcast:15
  EXPECT_EQ(sources({0x143}, lanes), (list{-1, -1, -1, -1, 31, 31}));  // row_bcast:31
  EXPECT_EQ(sources({0x154}, lanes), (list{4, 4, 4, 20, 36, 52}));     // row_share:4
  EXPECT_EQ(sources({0x163}, lanes), (list{3, 1, 12, 19, 38, 60}));    // row_xmask:3
  EXPECT_EQ(sources({.control = 0x140, .row_mask = 0x5, .bank_mask = 0x3}, lanes), (list{15, 13, -1, -1, 42, -1}));
}

TEST(dpp, has_the_controls_of_each_architecture) {
  const auto targets_with = [](unsigned control) {
    return std::array{detail::has_dpp_control(target::gfx942, control),
                      detail::has_dpp_control(target::gfx1100, control),
                      detail::has_dpp_control(target::sm_90, control)};
  };
  for (const unsigned control : {0xe4U, 0x101U, 0x11fU, 0x121U, 0x140U, 0x141U, 0x150U})
    EXPECT_EQ(targets_with(control), (std::array{true, true, false}));
  for (const unsigned control : {0x130U, 0x13cU, 0x142U, 0x143U})
    EXPECT_EQ(targets_with(control), (std::array{true, false, false}));
  for (const unsigned control : {0x100U, 0x110U, 0x131U, 0x144U, 0x170U})
    EXPECT_EQ(targets_with(control), (std::array{false, false, false}));
  EXPECT_EQ(targets_with(0x16f), (std::array{false, true, false}));
}

/// Each group of 8 lanes shifts by 2, and then the whole wave carries across rows.
template <unsigned Wave>
struct row_moves {
  static constexpr unsigned wave_size = Wave;
  static constexpr unsigned threads = Wave;
  int2* out;

  void operator()() const {
    const unsigned lane = backend::lane_index<Wave>();
    words<128> item{};
    item.at[127] = lane;
    const auto shifted = backend::row_shift<Wave, 2>(lane_mask<Wave>{0xff} << (lane / 8 * 8), item);
    const auto carried = backend::row_carry<Wave, 16>(~lane_mask<Wave>{0}, item);
    out[lane] = {shifted.at[127], carried.at[127]};
  }
};

TEST(backend, row_moves_give_the_hardwares_value_where_the_contract_gives_none) {
  for (const target gpu : backend::targets) {
    const scope run({.target = gpu, .strict = true});
    const buffer<int2> out(static_cast<std::size_t>(warpSize));
    EXPECT_EQ(warpSize == 64 ? backend::launch(row_moves<64>{out}, 1, nullptr)
                             : backend::launch(row_moves<32>{out}, 1, nullptr),
              hipSuccess);
    EXPECT_EQ(out.read(), table(warpSize, [](int lane) {
                const int carried = lane % 32 >= 16 ? lane / 32 * 32 + 15 : lane;
                return make_int2(lane % 16 < 2 ? lane : lane - 2, warpSize == 64 ? carried : 15);
              }));
    EXPECT_EQ(kinds(run), "");
  }
}

}  // namespace
}  // namespace lanewise::sim::testing
