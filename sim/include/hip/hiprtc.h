#pragma once

// Run-time compilation, which the simulator does not support. Each call says so, and fails.

#include <hip/hip_runtime.h>

// NOLINTNEXTLINE(performance-enum-size): HIP's enumerations are as wide as an int.
enum hiprtcResult : int { HIPRTC_SUCCESS = 0, HIPRTC_ERROR_COMPILATION = 6, HIPRTC_ERROR_INTERNAL_ERROR = 11 };
using hiprtcProgram = struct _hiprtcProgram*;

inline const char* hiprtcGetErrorString(hiprtcResult result) {
  return result == HIPRTC_SUCCESS ? "no error" : "the simulator does not support run-time compilation";
}

#define LANEWISE_SIM_RTC(name)                                                            \
  template <class... Arguments>                                                           \
  hiprtcResult name(const Arguments&... /*arguments*/) {                                  \
    static_cast<void>(lanewise::sim::detail::refuse_call(#name, "run-time compilation")); \
    return HIPRTC_ERROR_INTERNAL_ERROR;                                                   \
  }
LANEWISE_SIM_RTC(hiprtcCreateProgram)
LANEWISE_SIM_RTC(hiprtcCompileProgram)
LANEWISE_SIM_RTC(hiprtcDestroyProgram)
LANEWISE_SIM_RTC(hiprtcAddNameExpression)
LANEWISE_SIM_RTC(hiprtcGetLoweredName)
LANEWISE_SIM_RTC(hiprtcGetProgramLog)
LANEWISE_SIM_RTC(hiprtcGetProgramLogSize)
LANEWISE_SIM_RTC(hiprtcGetCode)
LANEWISE_SIM_RTC(hiprtcGetCodeSize)
#undef LANEWISE_SIM_RTC
