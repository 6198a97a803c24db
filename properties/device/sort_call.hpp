#pragma once

#include <memory>
#include <vector>

#include "properties/device/family.hpp"
#include "properties/support/keys.hpp"

// Every form of radix sort. Only the call itself knows the types; the arrays and the checks work on bytes.
namespace lanewise::properties {

struct sort_column_arguments {
  void* input;
  void* output;
  bool* swapped;  ///< Set to whether a double buffer's result is in `output`.
};

struct sort_arguments {
  sort_column_arguments keys;
  sort_column_arguments values;
  std::size_t segments;
  const unsigned* begins;
  const unsigned* ends;
  oracle::sort_request request;
  bool double_buffered;
};

struct sort_behaviour {
  hipError_t (*call)(const sort_arguments&, const call_form&);
  key_type key;
  std::size_t value_bytes;  ///< 0 for keys alone.
  std::size_t value_alignment;
  bool segmented;
  tiling cut;
  bool extreme_segments;
};

std::unique_ptr<prepared_call> prepare_sort(trial& current, std::size_t size, const sort_behaviour& does);

}  // namespace lanewise::properties
