// It declares functions of <stdlib.h> again, which the prelude has given both execution spaces.

#pragma GCC system_header

#ifdef LANEWISE_SIM_DEVICE_PASS
#pragma clang force_cuda_host_device begin
#include_next <malloc.h>
#pragma clang force_cuda_host_device end
#else
#include_next <malloc.h>
#endif
