#include <hip/hip_runtime.h>

#include <cstdio>

#include "greeting.h"

int main() { std::printf(GREETING " %d lanes\n", warpSize); }
