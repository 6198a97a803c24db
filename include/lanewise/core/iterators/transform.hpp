#pragma once

#include <lanewise/core/concepts.hpp>
#include <lanewise/core/iterators/facade.hpp>

namespace lanewise {
namespace detail {

/// std::invoke_result cannot call a __device__ operator under HIP's clang, or a const __device__ lambda under nvcc.
template <class Function, class Value>
struct transformed : std::invoke_result<const Function&, Value> {};

template <class Function, class Value>
  requires(!std::is_invocable_v<const Function&, Value>) && call_converts_to<void, Function, Value>
struct transformed<Function, Value> : std::type_identity<call_result_t<Function, Value>> {};

}  // namespace detail

/// Reads `function(source[i])`. Under nvcc, std::invoke_result refuses a __device__ lambda whose result type the
/// host cannot see: give it a trailing return type, or name Value.
template <item_input Iterator, class Function,
          class Value = std::remove_cvref_t<typename detail::transformed<Function, detail::value_t<Iterator>>::type>>
  requires std::is_copy_constructible_v<Function>
class transform_iterator : public detail::iterator_facade<transform_iterator<Iterator, Function, Value>, Value, Value,
                                                          detail::difference_t<Iterator>> {
  using difference = detail::difference_t<Iterator>;

 public:
  LANEWISE_HOST_DEVICE transform_iterator(Iterator source, Function function) : source_(source), function_(function) {}

  LANEWISE_HOST_DEVICE Iterator base() const { return source_; }
  LANEWISE_HOST_DEVICE Value operator*() const {
    return static_cast<Value>(function_(static_cast<detail::value_t<Iterator>>(source_[0])));
  }
  LANEWISE_HOST_DEVICE transform_iterator& operator+=(difference n) {
    source_ += n;
    return *this;
  }
  LANEWISE_HOST_DEVICE difference distance_from(const transform_iterator& other) const {
    return source_ - other.source_;
  }

 private:
  Iterator source_;
  Function function_;
};

template <item_input Iterator, class Function>
LANEWISE_HOST_DEVICE transform_iterator<Iterator, Function> make_transform_iterator(Iterator source,
                                                                                    Function function) {
  return {source, function};
}

}  // namespace lanewise
