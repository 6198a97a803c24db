// gcov saves its counts in exit(). The linker sends the simulator's other ways of ending a process through here.

extern "C" {

void __gcov_dump();
void __gcov_reset();
[[noreturn]] void __real__Exit(int status);
int __real_raise(int signal);

[[noreturn, gnu::no_profile_instrument_function]] void __wrap__Exit(int status) {
  __gcov_dump();
  __real__Exit(status);
}

[[gnu::no_profile_instrument_function]] int __wrap_raise(int signal) {
  __gcov_dump();
  __gcov_reset();  // The process may live on.
  return __real_raise(signal);
}
}
