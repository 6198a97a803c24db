// Prints how many bytes its input has.
#include <hip/hip_runtime.h>

int main() {
  long count = 0;
  while (getchar() != EOF) ++count;
  printf("%ld\n", count);
  return hipDeviceSynchronize();
}
