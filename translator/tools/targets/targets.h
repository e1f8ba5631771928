// What `kernport translate` can write. Each target has a file in this folder, and a row in translate.cpp.
#pragma once

#include <string>
#include <vector>

namespace kernport {

struct TranslateRequest {
  std::string input;
  std::string output;
  std::vector<std::string> build_options;
  std::vector<size_t> local_size;
  std::string lowering = "simd";
  size_t vector_bits = 512;
  bool explain = false;
  bool print_ir = false;
};

void translate_opencl_to_openmp(const TranslateRequest& request);

}  // namespace kernport
