#pragma once

#include <semaphore.h>

namespace lanewise::sim::detail {

/// Where an OS thread waits for its turn to run. libstdc++ 12's semaphore can lose a wake-up, so this is POSIX's.
class baton {
 public:
  baton() { sem_init(&turns_, 0, 0); }
  baton(const baton&) = delete;
  baton(baton&&) = delete;
  baton& operator=(const baton&) = delete;
  baton& operator=(baton&&) = delete;
  ~baton() { sem_destroy(&turns_); }

  void hand_over() { sem_post(&turns_); }

  void wait() {
    while (sem_wait(&turns_) != 0) continue;  // A signal interrupted it.
  }

 private:
  sem_t turns_{};
};

}  // namespace lanewise::sim::detail
