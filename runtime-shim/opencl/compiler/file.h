// Files by descriptor, none of which leaks into the programs that the application starts.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kernport::opencl {

class File {
 public:
  explicit File(int descriptor = -1) : descriptor_(descriptor) {}
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  /// A file that needs no disk and leaves nothing behind. Throws std::system_error.
  static File in_memory(std::string_view content = {});

  int descriptor() const { return descriptor_; }
  /// A path by which this process can open the file.
  std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }
  /// Leaves the descriptor open for the rest of the process.
  void keep_open() { descriptor_ = -1; }
  /// The whole file, from its start.
  std::optional<std::string> read() const;
  bool write(std::string_view content) const;

 private:
  int descriptor_;
};

std::optional<std::string> read_file(const std::string& path);

struct ProcessResult {
  std::string output;
  std::string errors;  // its standard error, and the signal that ended it if one did
};

/// Runs the program at `arguments[0]` to its end. Throws std::system_error if it cannot start.
ProcessResult run_process(const std::vector<std::string>& arguments, std::string_view input);

}  // namespace kernport::opencl
