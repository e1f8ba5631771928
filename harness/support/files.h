#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace kernport::harness {

using Path = std::filesystem::path;

std::string read_file(const Path& path);

/// The file without a byte order mark, and with LF for CRLF.
std::string read_text(const Path& path);

/// Readers see the old contents or the new, never a part. Makes the folders that are missing.
void write_file(const Path& path, std::string_view contents);

/// The folder that holds bin/, lib/ and libexec/.
Path install_prefix();

/// A new folder that is removed with all it holds.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const Path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

/// Owns a file descriptor.
class Descriptor {
 public:
  /// Takes the result of a system call, and throws if it failed.
  Descriptor(int descriptor, const char* purpose);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

}  // namespace kernport::harness
