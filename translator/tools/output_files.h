#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kernport {

struct OutputFile {
  std::filesystem::path path;
  std::string text;
};

/// Throws std::runtime_error.
std::string read_file(const std::filesystem::path& path);

/// Replaces the files once all of them have been written in full. Throws std::runtime_error.
void write_all(const std::vector<OutputFile>& files);

/// `code` as clang-format lays it out.
std::string format_cpp(const std::string& code);

}  // namespace kernport
