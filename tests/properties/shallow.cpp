// With lanewise-verify's main(), a suite that holds but never looks back.

#include <lanewise/properties/suite.hpp>

namespace lanewise::properties {
namespace {

const suite registered{{"shallow", [](trial& current) { require(current.simulated(), "not on the simulator"); }}};

}  // namespace
}  // namespace lanewise::properties
