// What the harness includes beyond the headers that lanewise-hipcc puts ahead of every source.

#include <vector>
