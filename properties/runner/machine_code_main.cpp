// The main() of the program that lanewise-verify --machine-code hands over to.

#include "properties/runner/program.hpp"

int main(int argc, char** argv) {
  return lanewise::properties::run_program({.purpose = "Fuzzes lanewise's AMD machine code against a sequential oracle",
                                            .machine_code = lanewise::properties::hip_build::this_program},
                                           argc, argv);
}
