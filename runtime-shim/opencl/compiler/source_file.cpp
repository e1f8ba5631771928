#include "runtime-shim/opencl/compiler/source_file.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "runtime-shim/opencl/compiler/digest.h"
#include "runtime-shim/opencl/compiler/file.h"

namespace kernport::opencl {

namespace fs = std::filesystem;

std::string source_file_of(const std::string& text) {
  constexpr int kDeepestFolder = 3;
  const char* folder = std::getenv("KERNPORT_SOURCE_DIR");
  if (folder == nullptr) return "<source>";
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    if (entry.depth() == kDeepestFolder) entry.disable_recursion_pending();
    std::error_code no_size;
    if (entry->file_size(no_size) == text.size() && read_file(entry->path()) == text) return entry->path();
  }
  const char* copies = std::getenv("KERNPORT_COPY_DIR");
  if (copies == nullptr) return "<source>";
  const fs::path copy = fs::path(copies) / ("program-" + digest(text).substr(0, 8) + ".cl");
  std::ofstream(copy) << text;
  return copy;
}

}  // namespace kernport::opencl
