// The types in the signatures of generated launch functions.
#pragma once

#include "kernport/launch.h"
#include "kernport/types.h"

namespace kernport {

struct Image;

/// A `global` or `constant` pointer. With its size Kernport can tell that buffers do not overlap, and run faster code.
template <class T>
struct Buffer {
  /// For `void`, `count` is in bytes.
  Buffer(T* data, size_t count) : data(data), bytes(count * element_size(data)) {}
  template <class Element, size_t N>
  Buffer(Element (&array)[N]) : data(array), bytes(sizeof array) {}
  /// From a std::vector, a std::span or the like.
  template <class Container, class = decltype(static_cast<T*>(static_cast<Container*>(nullptr)->data()))>
  Buffer(Container& container) : data(container.data()), bytes(container.size() * sizeof *container.data()) {}
  template <class Container, class = decltype(static_cast<T*>(static_cast<const Container*>(nullptr)->data()))>
  Buffer(const Container& container) : data(container.data()), bytes(container.size() * sizeof *container.data()) {}

  T* data;
  size_t bytes;

 private:
  static constexpr size_t element_size(const void* /*data*/) { return 1; }
  template <class Element>
  static constexpr size_t element_size(const Element* /*data*/) {
    return sizeof(Element);
  }
};

/// A `local` pointer: how much memory each work-group gets.
struct LocalMemory {
  size_t bytes;
};

/// One to three sizes.
struct Sizes {
  template <class... Integers, class = decltype((0 | ... | Integers()))>
  Sizes(Integers... sizes) : dimensions(sizeof...(sizes)), values{static_cast<size_t>(sizes)...} {}

  unsigned dimensions;
  size_t values[3];
};

/// As in `range(1024)`, `range(1024, 64)` and `range({512, 512}, {16, 16})`. With no local size Kernport chooses one.
inline Range range(Sizes global, Sizes local = 0) {
  Range result;
  result.dimensions = local.values[0] == 0 || local.dimensions == global.dimensions ? global.dimensions : 0;
  for (unsigned d = 0; d < global.dimensions; ++d) {
    result.global[d] = global.values[d];
    result.local[d] = local.values[d];
  }
  return result;
}

}  // namespace kernport
