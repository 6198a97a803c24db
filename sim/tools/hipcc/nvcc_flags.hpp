#pragma once

#include <string_view>

#include "tools/support/process.hpp"

namespace lanewise::tools {

/// What `-gencode` becomes. Its value is one of the GPUs that a fat binary would serve.
inline constexpr std::string_view generated_gpu_flag = "--generate-for";

/// Gives nvcc's own flags clang's spellings, and drops those that steer only its tools for the GPU.
command translate_nvcc_flags(const command& words);

}  // namespace lanewise::tools
