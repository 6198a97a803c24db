#include "properties/runner/workers.hpp"

#include <boost/interprocess/anonymous_shared_memory.hpp>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <memory>
#include <system_error>
#include <thread>
#include <vector>

#include "properties/runner/machine.hpp"

namespace lanewise::properties {
namespace {

using std::chrono::steady_clock;

/// An array that children share with their parent.
template <class T>
class shared_array {
 public:
  explicit shared_array(std::size_t count)
      : region_(boost::interprocess::anonymous_shared_memory(std::max<std::size_t>(count, 1) * sizeof(T))),
        items_(static_cast<T*>(region_.get_address()), count) {
    std::ranges::uninitialized_default_construct(items_);
  }

  std::span<T> items() const { return items_; }

 private:
  boost::interprocess::mapped_region region_;
  std::span<T> items_;
};

/// Text that can live in a `shared_array`. Of longer text it keeps the end, where a replay command stands.
template <std::size_t Capacity>
class shared_text {
 public:
  void assign(std::string_view text) {
    size_ = text.copy(letters_.data(), Capacity, text.size() - std::min(text.size(), Capacity));
  }
  std::string str() const { return {letters_.data(), size_}; }

 private:
  std::array<char, Capacity> letters_;
  std::size_t size_ = 0;
};

/// One property's progress. Its worker writes the plain fields, and the parent reads them once it is done or dead.
struct job {
  std::atomic<pid_t> worker = 0;
  std::atomic<bool> done = false;
  steady_clock::time_point start;
  std::chrono::duration<double> time{};
  verdict result = verdict::failed;
  std::uint64_t cases = 0;
  protocol_coverage protocol;
  shared_text<16384> token;
  shared_text<16384> details;

  void finish(const outcome& found) {
    time = steady_clock::now() - start;
    result = found.result;
    cases = found.cases;
    protocol = found.protocol;
    details.assign(found.details);
    token.assign(found.token);
    done = true;
  }

  bool failed() const { return done && result == verdict::failed; }

  report::entry entry(const std::string& name) const {
    return {name, {result, cases, details.str(), token.str(), protocol}, time};
  }
};

pid_t start_child(const std::function<void()>& work) {
  std::fflush(nullptr);
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  if (child > 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) std::_Exit(1);  // It died before we could ask.
  work();
  std::exit(0);
}

std::string describe_death(int status) {
  return WIFSIGNALED(status) ? fmt::format("the process died: {}", strsignal(WTERMSIG(status)))
                             : fmt::format("the process exited with code {}", WEXITSTATUS(status));
}

void take_jobs(std::span<const property> chosen, std::span<job> jobs, const fuzz_plan& plan) {
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    job& mine = jobs[index];
    if (pid_t nobody = 0; !mine.worker.compare_exchange_strong(nobody, getpid())) continue;
    mine.start = steady_clock::now();
    mine.finish(fuzz(chosen[index], plan, [&](const recipe& current) { mine.token.assign(to_token(current)); }));
    if (mine.result == verdict::failed) return;  // The failure may have damaged this process.
  }
}

/// Blames a worker's death on the case that it was running, or else on the worker: a leak is found only at exit.
void account_for(pid_t worker, int status, std::span<job> jobs, const property_listener& listener) {
  const auto running = std::ranges::find_if(jobs, [&](const job& each) { return each.worker == worker && !each.done; });
  if (running != jobs.end()) {
    running->finish(fatal_case(describe_death(status), running->token.str()));
  } else if (status != 0) {
    listener.finished({"worker", {verdict::failed, 0, describe_death(status) + " after its last case\n"}, {}});
  }
}

void stop(const std::vector<pid_t>& workers) {
  for (const pid_t worker : workers) kill(worker, SIGKILL);
  for (const pid_t worker : workers) waitpid(worker, nullptr, 0);
}

}  // namespace

std::optional<target> probe_hardware() {
  struct reply {
    std::optional<target> found;
    shared_text<1024> error;
  };
  const shared_array<reply> shared(1);
  reply& answer = shared.items().front();
  const pid_t child = start_child([&] {
    try {
      answer.found = machine::hardware();
    } catch (const std::exception& error) {
      answer.error.assign(error.what());
    }
  });
  int status = 0;
  waitpid(child, &status, 0);
  if (const std::string error = answer.error.str(); !error.empty()) throw std::runtime_error(error);
  if (status != 0) throw std::runtime_error("cannot look for a GPU: " + describe_death(status));
  return answer.found;
}

void fuzz_in_workers(std::span<const property> chosen, const fuzz_plan& plan, const worker_plan& pool,
                     const property_listener& listener) {
  const shared_array<job> shared(chosen.size());
  const std::span<job> all = shared.items();
  std::vector<pid_t> workers;
  std::size_t reported = 0;
  while (reported < all.size() || !workers.empty()) {
    if (pool.stops_at_failure && std::ranges::any_of(all, &job::failed)) break;
    const auto waiting = std::ranges::count_if(all, [](const job& each) { return each.worker == 0; });
    if (workers.size() < pool.jobs && waiting > 0) {
      workers.push_back(start_child([&] { take_jobs(chosen, all, plan); }));
    } else {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }

    int status = 0;
    if (const pid_t ended = waitpid(-1, &status, WNOHANG); ended > 0) {
      std::erase(workers, ended);
      account_for(ended, status, all, listener);
    }

    for (; reported < all.size() && all[reported].done; ++reported) {
      listener.finished(all[reported].entry(chosen[reported].name));
    }
    if (reported < all.size()) {
      const auto done = std::ranges::count_if(all, [](const job& each) { return each.done.load(); });
      listener.progress(fmt::format("[{}/{}] {}", done, all.size(), chosen[reported].name));
    }
  }

  stop(workers);
  for (; reported < all.size(); ++reported) {
    if (!all[reported].done) continue;
    listener.finished(all[reported].entry(chosen[reported].name));
  }
}

}  // namespace lanewise::properties
