#include <lanewise/lanewise.hpp>

#include "example.hpp"

namespace {

constexpr unsigned threads = 128;
constexpr unsigned items_per_thread = 4;
constexpr unsigned tile_items = threads * items_per_thread;

__global__ void running_maximum(int* data, unsigned size, lanewise::tile_tickets tickets,
                                lanewise::tile_states<int> states) {
  const auto block = lanewise::this_block<threads>();
  __shared__ lanewise::ticket_scratch ticket;
  __shared__ lanewise::scan_scratch<decltype(block), int> scratch;

  const unsigned tile = claim_tile(block, tickets, ticket);
  int* const mine = data + (tile * tile_items);
  const lanewise::valid_items extent{size - (tile * tile_items)};
  const lanewise::maximum<int> op;
  const auto earlier_tiles = [&](int total) { return look_back(block.wave(), states, tile, total, op); };

  const auto items = lanewise::load_vectorized<items_per_thread>(block, mine, extent);
  const auto scanned = inclusive_scan(block, items, op, scratch, earlier_tiles, extent);
  store_vectorized(block, mine, scanned.items, extent);
}

struct sawtooth {
  __host__ __device__ int operator()(int i) const { return i % 700; }
};

}  // namespace

int main() {
  constexpr unsigned size = 2000;
  const device_array<int> data(size);
  check(lanewise::transform(lanewise::make_counting_iterator(0), data.data(), size, sawtooth()));

  constexpr unsigned tiles = (size + tile_items - 1) / tile_items;
  constexpr std::size_t state_bytes = lanewise::tile_states<int>::bytes(tiles);
  const device_array<unsigned> counter{0};
  const device_array<char> states(state_bytes);
  check(hipMemset(states.data(), 0, state_bytes));
  hipLaunchKernelGGL(running_maximum, tiles, threads, 0, nullptr, data.data(), size,
                     lanewise::tile_tickets{counter.data(), tiles}, lanewise::tile_states<int>(states.data(), tiles));
  expect(data.data() + 698, {698, 699, 699});
  expect(data.data() + size - 1, {699});
}
