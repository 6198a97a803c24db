// The twins of HIP's calls that a file with a per-thread default stream uses.

#include <lanewise/sim/hip/launch.hpp>
#include <lanewise/sim/hip/stream_calls.hpp>

#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <tuple>
#include <utility>

#include "runtime/streams.hpp"

namespace lanewise::sim::detail {
namespace {

template <class... Parameters>
std::tuple<Parameters...> parameters_of(hipError_t (*function)(Parameters...));

template <class... Parameters, class... Arguments>
hipError_t with_per_thread_stream(hipError_t (*function)(Parameters...), const Arguments&... arguments) {
  const bool before = std::exchange(this_host_thread.has_own_default_stream, true);
  const hipError_t error = function(arguments...);
  this_host_thread.has_own_default_stream = before;
  return error;
}

// These have templates beside them.
constexpr hipError_t (*hipMallocFromPoolAsync)(void**, std::size_t, hipMemPool_t,
                                               hipStream_t) = ::hipMallocFromPoolAsync;
constexpr hipError_t (*hipMallocAsync)(void**, std::size_t, hipStream_t) = ::hipMallocAsync;

}  // namespace

#define LANEWISE_PARAMETER(depth, index, function) \
  std::tuple_element_t<index, decltype(parameters_of(function))> argument##index
#define LANEWISE_TWIN(symbol, function, count)                                             \
  extern "C" hipError_t symbol##_spt(BOOST_PP_ENUM(count, LANEWISE_PARAMETER, function)) { \
    return with_per_thread_stream(function, BOOST_PP_ENUM_PARAMS(count, argument));        \
  }
LANEWISE_SIM_STREAM_CALLS(LANEWISE_TWIN)

}  // namespace lanewise::sim::detail
