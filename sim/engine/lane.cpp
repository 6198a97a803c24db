#include "engine/lane.hpp"

namespace lanewise::sim::detail {

constinit thread_local thread_state this_thread;

}  // namespace lanewise::sim::detail
