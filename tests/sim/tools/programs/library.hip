// A library whose kernel has a race between two waves.

__global__ void race() {
  __shared__ unsigned word;
  if (threadIdx.x % 64 == 0) word = threadIdx.x;
}

extern "C" void start() { race<<<1, 128>>>(); }
