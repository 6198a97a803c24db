#include <lanewise/sim/hip/unsupported.hpp>

#include <fmt/core.h>
#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/device.hpp"

namespace {

struct error_text {
  hipError_t error;
  const char* name;
  const char* meaning;
};

#define LANEWISE_ERROR(error, meaning) \
  error_text { error, #error, meaning }
constexpr std::array error_texts{
    LANEWISE_ERROR(hipSuccess, "no error"),
    LANEWISE_ERROR(hipErrorInvalidValue, "invalid argument"),
    LANEWISE_ERROR(hipErrorOutOfMemory, "out of memory"),
    LANEWISE_ERROR(hipErrorNotInitialized, "initialization error"),
    LANEWISE_ERROR(hipErrorInvalidConfiguration, "invalid configuration argument"),
    LANEWISE_ERROR(hipErrorInvalidPitchValue, "invalid pitch argument"),
    LANEWISE_ERROR(hipErrorInvalidSymbol, "invalid device symbol"),
    LANEWISE_ERROR(hipErrorInvalidDevicePointer, "invalid device pointer"),
    LANEWISE_ERROR(hipErrorInvalidMemcpyDirection, "invalid copy direction"),
    LANEWISE_ERROR(hipErrorInsufficientDriver, "the driver is too old"),
    LANEWISE_ERROR(hipErrorInvalidDeviceFunction, "invalid device function"),
    LANEWISE_ERROR(hipErrorNoDevice, "no device"),
    LANEWISE_ERROR(hipErrorInvalidDevice, "invalid device ordinal"),
    LANEWISE_ERROR(hipErrorInvalidHandle, "invalid resource handle"),
    LANEWISE_ERROR(hipErrorIllegalState, "the operation is not possible in the present state"),
    LANEWISE_ERROR(hipErrorNotReady, "device not ready"),
    LANEWISE_ERROR(hipErrorIllegalAddress, "a kernel made an illegal memory access"),
    LANEWISE_ERROR(hipErrorLaunchOutOfResources, "too many resources requested for launch"),
    LANEWISE_ERROR(hipErrorLaunchTimeOut, "a kernel made no progress and was stopped"),
    LANEWISE_ERROR(hipErrorLaunchFailure, "a kernel failed"),
    LANEWISE_ERROR(hipErrorUnsupportedLimit, "the device has no such limit"),
    LANEWISE_ERROR(hipErrorPeerAccessAlreadyEnabled, "peer access is already enabled"),
    LANEWISE_ERROR(hipErrorPeerAccessNotEnabled, "peer access is not enabled"),
    LANEWISE_ERROR(hipErrorHostMemoryAlreadyRegistered, "the memory is already known to the device"),
    LANEWISE_ERROR(hipErrorHostMemoryNotRegistered, "the memory is not registered"),
    LANEWISE_ERROR(hipErrorCooperativeLaunchTooLarge, "too many blocks in a cooperative launch"),
    LANEWISE_ERROR(hipErrorNotSupported, "operation not supported"),
    LANEWISE_ERROR(hipErrorStreamCaptureUnsupported, "the operation is not permitted while a stream is capturing"),
    LANEWISE_ERROR(hipErrorStreamCaptureInvalidated, "an earlier error has spoilt the capture"),
    LANEWISE_ERROR(hipErrorStreamCaptureUnmatched, "the capture did not begin in this stream"),
    LANEWISE_ERROR(hipErrorStreamCaptureMerge, "the operation would merge two captures"),
    LANEWISE_ERROR(hipErrorStreamCaptureUnjoined, "the capture forked work that its first stream has not waited for"),
    LANEWISE_ERROR(hipErrorStreamCaptureWrongThread, "another thread began the capture"),
    LANEWISE_ERROR(hipErrorStreamCaptureIsolation, "the operation would make a capture depend on work outside it"),
    LANEWISE_ERROR(hipErrorStreamCaptureImplicit, "the null stream would depend on a capturing stream"),
    LANEWISE_ERROR(hipErrorCapturedEvent, "the event was recorded in a capturing stream"),
    LANEWISE_ERROR(hipErrorInvalidTexture, "invalid texture"),
    LANEWISE_ERROR(hipErrorInvalidChannelDescriptor, "invalid channel descriptor"),
    LANEWISE_ERROR(hipErrorNoBinaryForGpu, "the program has no code for this device"),
    LANEWISE_ERROR(hipErrorPeerAccessUnsupported, "these devices cannot reach each other"),
    LANEWISE_ERROR(hipErrorAssert, "an assertion in a kernel failed"),
    LANEWISE_ERROR(hipErrorGraphExecUpdateFailure,
                   "the graph differs from the instantiated one in more than parameters"),
    LANEWISE_ERROR(hipErrorUnknown, "unknown error"),
};
#undef LANEWISE_ERROR

const error_text& text_of(hipError_t error) {
  const auto* const found = std::ranges::find(error_texts, error, &error_text::error);
  return found == error_texts.end() ? error_texts.back() : *found;
}

constinit thread_local hipError_t last_error = hipSuccess;

}  // namespace

hipError_t lanewise::sim::detail::record_error(hipError_t error) {
  // Not being ready is an answer, and no failure.
  if (error != hipSuccess && error != hipErrorNotReady) last_error = error;
  return error;
}

hipError_t lanewise::sim::detail::refuse_call(const char* function, const char* feature) {
  fmt::print(stderr, "lanewise: {}: the simulator does not support {}\n", function, feature);
  return record_error(hipErrorNotSupported);
}

hipError_t hipGetLastError() { return std::exchange(last_error, hipSuccess); }
hipError_t hipPeekAtLastError() { return last_error; }
const char* hipGetErrorName(hipError_t error) { return text_of(error).name; }
const char* hipGetErrorString(hipError_t error) { return text_of(error).meaning; }
