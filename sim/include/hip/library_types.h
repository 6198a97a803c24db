#pragma once

// NOLINTNEXTLINE(performance-enum-size): HIP's enumerations are as wide as an int.
enum hipDataType : int {
  HIP_R_32F = 0,
  HIP_R_64F = 1,
  HIP_R_16F = 2,
  HIP_R_8I = 3,
  HIP_C_32F = 4,
  HIP_C_64F = 5,
  HIP_R_32I = 10,
  HIP_R_16BF = 14,
};
