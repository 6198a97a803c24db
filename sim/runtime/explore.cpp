#include <lanewise/sim/explore.hpp>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

#include "runtime/device.hpp"
#include "search/search_path.hpp"

namespace lanewise::sim {

exploration explore(const options& chosen, const std::function<bool(const scope&)>& test,
                    const search_options& search) {
  if (!chosen.replay.empty()) throw std::invalid_argument("a replay token names one execution; give it to a scope");
  if (search.max_executions == 0) throw std::invalid_argument("a search needs at least one execution");
  options exhaustive = chosen;
  exhaustive.schedule = schedule::exhaustive;
  const auto path = std::make_shared<detail::search_path>(search);
  std::vector<finding> findings;
  std::string replay;
  do {
    const scope run = [&] {
      const detail::device_lock gpu;
      gpu->next_search = path;
      return scope(exhaustive);
    }();
    const bool passed = test(run);
    std::vector<finding> found = run.findings();
    if (!passed || std::ranges::count(found, severity::error, &finding::severity) != 0) {
      findings = std::move(found);
      replay = run.replay_token();
      path->fail();
      break;
    }
    if (findings.empty()) findings = std::move(found);
  } while (path->advance());

  exploration result = path->result();
  result.findings = std::move(findings);
  result.replay = std::move(replay);
  return result;
}

}  // namespace lanewise::sim
