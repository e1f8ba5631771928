#pragma once

#include <CL/cl.h>

#include <algorithm>
#include <string>
#include <vector>

namespace kernport::harness {

/// The answer of a clGet...Info function; empty if the driver has none.
template <class T, class Function, class... Subject>
std::vector<T> query_list(Function function, Subject... subject) {
  size_t bytes = 0;
  if (function(subject..., 0, nullptr, &bytes) != CL_SUCCESS) return {};
  std::vector<T> list(bytes / sizeof(T));
  if (!list.empty()) function(subject..., bytes, list.data(), nullptr);
  return list;
}

template <class T, class... Query>
T query(Query... question) {
  return query_list<T>(question...).at(0);
}

template <class... Query>
std::string query_text(Query... question) {
  const std::vector<char> text = query_list<char>(question...);
  return {text.begin(), std::ranges::find(text, '\0')};
}

}  // namespace kernport::harness
