#include "rewrite.hpp"

#include "editor.hpp"
#include "launches.hpp"
#include "shared.hpp"

namespace lanewise::tools {

std::string rewrite(std::string_view preprocessed) {
  editor source(preprocessed);
  rewrite_launches(source);
  rewrite_launch_bounds(source);
  rewrite_shared(source);
  return source.result();
}

}  // namespace lanewise::tools
