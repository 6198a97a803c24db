#include "ops.h"

#include <gtest/gtest.h>

#include <vector>
static int run(int v, bool racy) {
  std::vector<int> h(1000, v);
  int z = 0, *o = upload(&z, 1);
  sum(upload(h.data(), 1000), 1000, o, racy);
  (void)cudaMemcpy(&z, o, 4, cudaMemcpyDeviceToHost);
  return z;
}
TEST(Sum, Good) { EXPECT_EQ(run(1, false), 1000); }
TEST(Sum, RacyButRight) { EXPECT_EQ(run(0, true), 0); }
