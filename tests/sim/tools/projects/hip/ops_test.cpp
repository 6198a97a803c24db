#include <gtest/gtest.h>

static_assert(__cplusplus == 201703L);

extern "C" int sum(int value, int count, bool is_racy);

TEST(Sum, Good) { EXPECT_EQ(sum(1, 1000, false), 1000); }
TEST(Sum, RacyButRight) { EXPECT_EQ(sum(0, 1000, true), 0); }
