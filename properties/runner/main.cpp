// The main() of a program that links lanewise::properties and has none of its own.

#include "properties/runner/program.hpp"

int main(int argc, char** argv) {
  return lanewise::properties::run_program({.purpose = "Fuzzes this program's properties"}, argc, argv);
}
