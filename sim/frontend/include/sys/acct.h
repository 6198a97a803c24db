// It declares a function of <unistd.h> again, which the prelude has given both execution spaces.

#pragma GCC system_header

#ifdef LANEWISE_SIM_DEVICE_PASS
#pragma clang force_cuda_host_device begin
#include_next <sys/acct.h>
#pragma clang force_cuda_host_device end
#else
#include_next <sys/acct.h>
#endif
