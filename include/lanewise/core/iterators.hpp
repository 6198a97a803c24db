#pragma once

#include <lanewise/core/iterators/generated.hpp>
#include <lanewise/core/iterators/reverse.hpp>
#include <lanewise/core/iterators/transform.hpp>
#include <lanewise/core/iterators/zip.hpp>
