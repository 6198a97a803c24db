// Kernels call this, so it is built without hooks and shares no inline function with code that has them.

#include "switch.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace {

const char* const wanted = std::getenv("LANEWISE_MUTANT");
const long chosen = wanted ? std::strtol(wanted, nullptr, 10) : -1;

bool reached[UINT16_MAX + 1];

}  // namespace

bool lanewise_is_mutant(std::uint16_t number) {
  if (!reached[number]) dprintf(STDERR_FILENO, "reached mutant %d\n", number);
  reached[number] = true;
  return long{number} == chosen;
}
