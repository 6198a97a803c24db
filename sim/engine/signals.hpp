#pragma once

// Crashes in kernels, and Ctrl-C.

#include "engine/worker.hpp"

namespace lanewise::sim::detail {

/// A bad address or a stack overflow in one of this thread's lanes then ends the launch. Any other crash says where
/// it happened, and ends the process as it would have.
void catch_crashes_on_this_thread();

/// Says who is to answer Ctrl-C: a worker, or with null, nobody, since no launch is running.
void note_running_worker(const worker* holder);

/// Whether Ctrl-C came while the simulator's own code ran.
bool interrupted();

/// Prints where each wave is, and ends the process by SIGINT.
[[noreturn]] void die_of_interrupt(const block_dispatcher& launch);

/// Names what to call before a signal ends the process, so that findings are not lost.
void before_dying_call(void (*flush)());

}  // namespace lanewise::sim::detail
