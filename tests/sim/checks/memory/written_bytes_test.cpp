#include "checks/memory/written_bytes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>

namespace lanewise::sim::detail {
namespace {

TEST(written_bytes, agrees_with_one_flag_for_each_byte) {
  constexpr std::size_t size = 200;
  std::mt19937 random(1);
  written_bytes bits(size);
  std::string model(size, '-');
  for (int step = 0; step < 20000; ++step) {
    const std::size_t count = step % 50 == 0 ? size : 1 + random() % 70;
    const std::size_t offset = random() % (size - count + 1);
    const std::size_t source = random() % (size - count + 1);
    ASSERT_EQ(bits.all(offset, count), model.substr(offset, count) == std::string(count, 'w')) << "step " << step;
    const auto action = random() % 8;
    if (action == 0) {
      bits.clear();
      model.assign(size, '-');
    } else if (action < 4) {
      bits.copy(offset, bits, source, count);
      model.replace(offset, count, model.substr(source, count));
    } else {
      bits.mark(offset, count);
      model.replace(offset, count, count, 'w');
    }
  }
}

}  // namespace
}  // namespace lanewise::sim::detail
