// A program that knows nothing of HIP, for library.hip.

extern "C" void start();

int main() { start(); }
