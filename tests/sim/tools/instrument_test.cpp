#include "tools/instrument/instrument.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <stdexcept>

namespace lanewise::sim {
namespace {

TEST(red_zones, refuse_what_is_not_an_object_file) {
  const std::string path = testing::TempDir() + "not an object.o";
  std::ofstream(path) << "text";
  EXPECT_THROW(add_red_zones(path), std::runtime_error);
  std::filesystem::remove(path);
  EXPECT_THROW(add_red_zones(path), std::runtime_error);
}

}  // namespace
}  // namespace lanewise::sim
