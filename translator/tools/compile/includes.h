// The files that a unit includes: those that the application passes as text, and those that the cache must watch.
#pragma once

#include <filesystem>

#include "runtime-shim/opencl/compiler/protocol.h"

namespace kernport::opencl {

/// A temporary folder that holds `headers`, if there are any. Throws SourceError.
class HeaderFolder {
 public:
  explicit HeaderFolder(const std::vector<Header>& headers);
  HeaderFolder(const HeaderFolder&) = delete;
  HeaderFolder& operator=(const HeaderFolder&) = delete;
  ~HeaderFolder();

  /// `options`, with this folder searched before any other.
  std::vector<std::string> first_in(std::vector<std::string> options) const;
  /// `text` with the headers called by the names that the application gave them.
  std::string without_path(std::string text) const;

 private:
  std::filesystem::path root_;
  std::filesystem::path search_path_;
};

/// Whether the text that preprocess_opencl() gave depends on any file.
bool reads_files(const std::string& preprocessed);

/// Made before a unit is preprocessed.
class IncludeWatch {
 public:
  /// Adds every path at which a change could change `frozen`. False if the text depends on more than those.
  bool list_dependencies(const Unit& frozen, std::vector<Dependency>& dependencies) const;

 private:
  // File times come from a clock that lags by up to one tick.
  std::filesystem::file_time_type start_ =
      std::filesystem::file_time_type::clock::now() - std::chrono::milliseconds(10);
};

}  // namespace kernport::opencl
