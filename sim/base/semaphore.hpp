#pragma once

#include <semaphore.h>

namespace lanewise::sim::detail {

/// Where an OS thread waits for its turn to run. libstdc++ 12's semaphore can lose a wake-up, so this is POSIX's.
class semaphore {
 public:
  semaphore() { sem_init(&turns_, 0, 0); }
  semaphore(const semaphore&) = delete;
  semaphore(semaphore&&) = delete;
  semaphore& operator=(const semaphore&) = delete;
  semaphore& operator=(semaphore&&) = delete;
  ~semaphore() { sem_destroy(&turns_); }

  void release() { sem_post(&turns_); }

  void acquire() {
    while (sem_wait(&turns_) != 0) continue;  // A signal interrupted it.
  }

 private:
  sem_t turns_{};
};

}  // namespace lanewise::sim::detail
