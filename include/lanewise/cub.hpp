#pragma once

// CUB's interface, in lanewise::cub. It may be included beside the real CUB and Thrust. docs/porting.md lists what it
// has.

#include <lanewise/cub/block_discontinuity.hpp>
#include <lanewise/cub/block_exchange.hpp>
#include <lanewise/cub/block_histogram.hpp>
#include <lanewise/cub/block_load.hpp>
#include <lanewise/cub/block_merge_sort.hpp>
#include <lanewise/cub/block_radix_sort.hpp>
#include <lanewise/cub/block_reduce.hpp>
#include <lanewise/cub/block_scan.hpp>
#include <lanewise/cub/block_store.hpp>
#include <lanewise/cub/device_adjacent_difference.hpp>
#include <lanewise/cub/device_copy.hpp>
#include <lanewise/cub/device_find.hpp>
#include <lanewise/cub/device_for.hpp>
#include <lanewise/cub/device_histogram.hpp>
#include <lanewise/cub/device_merge.hpp>
#include <lanewise/cub/device_radix_sort.hpp>
#include <lanewise/cub/device_reduce.hpp>
#include <lanewise/cub/device_run_length_encode.hpp>
#include <lanewise/cub/device_scan.hpp>
#include <lanewise/cub/device_segmented_radix_sort.hpp>
#include <lanewise/cub/device_segmented_reduce.hpp>
#include <lanewise/cub/device_segmented_scan.hpp>
#include <lanewise/cub/device_segmented_sort.hpp>
#include <lanewise/cub/device_select.hpp>
#include <lanewise/cub/direct_access.hpp>
#include <lanewise/cub/functors.hpp>
#include <lanewise/cub/iterators.hpp>
#include <lanewise/cub/types.hpp>
#include <lanewise/cub/warp.hpp>
