#include "properties/runner/program.hpp"

int main(int argc, char** argv) {
  return lanewise::properties::run_program({.purpose = "Fuzzes lanewise's primitives against a sequential oracle",
                                            .covers_protocol = true,
                                            .machine_code = lanewise::properties::hip_build::other_program},
                                           argc, argv);
}
