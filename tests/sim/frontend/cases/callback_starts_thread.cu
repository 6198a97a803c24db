// A thread that a stream's callback starts may read what that stream has written, but not what another has.
// expect: stream-race
// target: sm_90
#include <thread>

__global__ void produce(int* item) { *item = 7; }  // <- reported

std::thread reader;
int seen;

int main() {
  int* item;
  cudaMallocHost(&item, sizeof(int));
  cudaStream_t producer, other;
  cudaStreamCreate(&producer);
  cudaStreamCreate(&other);
  produce<<<1, 1, 0, producer>>>(item);
#ifdef FIXED
  other = producer;
#endif
  const auto start_reader = [](void* item) {
    reader = std::thread([item] { seen = *static_cast<int*>(item); });  // <- reported
  };
  cudaLaunchHostFunc(other, start_reader, item);
  reader.join();
  return seen == 7 ? 0 : 1;
}
