// lanewise-red-zones OBJECT...: the step that lanewise_add_red_zones() runs before a link.

#include <fmt/core.h>

#include <exception>
#include <span>

#include "tools/instrument/instrument.hpp"

int main(int argc, char** argv) {
  try {
    for (const char* const object : std::span(argv + 1, argv + argc)) lanewise::sim::add_red_zones(object);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "lanewise-red-zones: {}\n", error.what());
    return 1;
  }
}
