#pragma once

// The AMD back end. docs/architecture.md gives the contract of each operation.

#include <lanewise/backend/device.hpp>
#include <lanewise/backend/host.hpp>
