#pragma once

#include <cstdio>
#include <random>
#include <vector>

inline void check(cudaError_t error) {
  if (error != cudaSuccess) std::printf("%s\n", cudaGetErrorName(error));
}

inline void expect(const char* what, bool holds) { std::printf("%s %s\n", what, holds ? "right" : "WRONG"); }

template <class T>
std::vector<T> random_items(int count, int below) {
  std::mt19937 random(count);
  std::vector<T> items;
  while (count-- > 0) items.push_back(static_cast<T>(random() % below));
  return items;
}

template <class T>
T* allocate(std::size_t count) {
  T* items = nullptr;
  check(cudaMalloc(&items, count * sizeof(T)));
  return items;
}

template <class T>
T* to_device(const std::vector<T>& items) {
  T* const copy = allocate<T>(items.size());
  check(cudaMemcpy(copy, items.data(), items.size() * sizeof(T), cudaMemcpyHostToDevice));
  return copy;
}

template <class T>
std::vector<T> to_host(const T* items, std::size_t count) {
  std::vector<T> copy(count);
  check(cudaMemcpy(copy.data(), items, count * sizeof(T), cudaMemcpyDeviceToHost));
  return copy;
}
