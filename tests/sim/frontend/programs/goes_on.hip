// It has two errors. Then it waits for the end of its input if it has an argument, and otherwise for ever.
#include <hip/hip_runtime.h>
#include <unistd.h>

__global__ void add(int* total) {
  atomicAdd(total, 1);
}

int main(int argc, char**) {
  int* total = nullptr;
  if (hipMalloc(&total, sizeof(int)) != hipSuccess) return 1;
  add<<<1, 1>>>(total);
  add<<<0, 1>>>(total);
  if (argc == 1) pause();
  while (getchar() != EOF) continue;
}
