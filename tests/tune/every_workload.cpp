// Each tuned workload must compile. Running them all would take a GPU.

#include "gpu/tune/race.hpp"

namespace lanewise::tune {
namespace {

struct enter_one {
  template <class Workload, std::size_t Track>
  void operator()() const {
    // One item size for each table is enough, and that is 4 bytes where a table is tuned for several.
    constexpr std::size_t bytes = bench::item_bytes_of<Workload>;
    if constexpr (bytes == 4 || Workload::table::rows.size() == 3) {
      enter<Track, tuned_row<typename Workload::table, tuning_row{target::gfx90a, bytes, {.threads = 64, .items = 4}}>>(
          0);
      race_main<Track>(1);
    }
  }
};

[[maybe_unused]] constexpr auto* instantiated = bench::for_each_workload<bench::jobs::tuned, enter_one>;

}  // namespace
}  // namespace lanewise::tune
