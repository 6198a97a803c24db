#pragma once

#include <cstdint>

/// Whether the environment's LANEWISE_MUTANT holds this number. Says on stderr when a number is first asked about.
bool lanewise_is_mutant(std::uint16_t number);
