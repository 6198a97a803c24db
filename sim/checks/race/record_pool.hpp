#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <vector>

#include "order/access_record.hpp"

namespace lanewise::sim::detail::race {

/// Room for the records of shadow pages, which is not cleared. A *layer* holds one record for each word of a page.
class record_pool {
 public:
  static constexpr std::size_t layer_records = 256;
  static constexpr std::size_t layer_bytes = layer_records * sizeof(access_record);
  static constexpr std::size_t most_layers = 8;

  access_record* take(std::size_t layers);
  void give_back(access_record* records, std::size_t layers) { spare_.at(layers - 1).push_back(records); }

  /// Takes everything back.
  void clear();

  /// What the pages have taken, here or elsewhere, that compression would free. Their owner resets it.
  std::size_t compressible_bytes = 0;

 private:
  struct free_records {
    void operator()(access_record* records) const { std::free(records); }
  };

  void use_next_slab();

  std::vector<std::unique_ptr<access_record, free_records>> slabs_;
  std::size_t slabs_in_use_ = 0;
  access_record* next_ = nullptr;
  std::size_t layers_left_ = 0;
  std::array<std::vector<access_record*>, most_layers> spare_;  ///< By their number of layers.
};

}  // namespace lanewise::sim::detail::race
