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
  std::string gpu;  // these five are for HSA
  unsigned wave_size = 0;
  unsigned max_group_size = 1024;
  std::string emit;
  bool json = false;
};

void translate_opencl_to_hsa(const TranslateRequest& request);
void translate_opencl_to_openmp(const TranslateRequest& request);
void translate_cuda_to_hsa(const TranslateRequest& request);
void translate_cuda_to_opencl(const TranslateRequest& request);
void translate_cuda_to_openmp(const TranslateRequest& request);

}  // namespace kernport
