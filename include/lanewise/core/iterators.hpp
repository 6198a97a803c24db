#pragma once

#include <lanewise/core/iterators/arg_index.hpp>
#include <lanewise/core/iterators/generated.hpp>
#include <lanewise/core/iterators/predicate.hpp>
#include <lanewise/core/iterators/reverse.hpp>
#include <lanewise/core/iterators/strided.hpp>
#include <lanewise/core/iterators/transform.hpp>
#include <lanewise/core/iterators/transform_output.hpp>
#include <lanewise/core/iterators/zip.hpp>
