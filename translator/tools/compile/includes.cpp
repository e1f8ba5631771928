#include "translator/tools/compile/includes.h"

#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

#include "runtime-shim/opencl/compiler/digest.h"
#include "translator/ir/diagnostics.h"

namespace kernport::opencl {
namespace {

namespace fs = std::filesystem;

// A header's name may climb this many folders with "..", and still be inside the temporary one.
constexpr const char* kNesting = "a/b/c/d";

/// The files that the line markers of `text`, as in `# 1 "common.h" 1`, enter.
std::set<std::string> entered_files(const std::string& text) {
  constexpr std::string_view kStart = "# 1 \"";
  constexpr std::string_view kEnd = "\" 1";
  std::set<std::string> files;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (!line.starts_with(kStart) || !line.ends_with(kEnd)) continue;
    // Clang writes a quote or a backslash after a backslash, and other odd bytes in octal.
    std::string path;
    for (size_t i = kStart.size(); i + kEnd.size() < line.size(); ++i) {
      if (line[i] != '\\') {
        path += line[i];
      } else if (std::isdigit(static_cast<unsigned char>(line[++i]))) {
        path += static_cast<char>(std::stoi(line.substr(i, 3), nullptr, 8));
        i += 2;
      } else {
        path += line[i] == 't' ? '\t' : (line[i] == 'n' ? '\n' : line[i]);
      }
    }
    files.insert(path);
  }
  return files;
}

}  // namespace

HeaderFolder::HeaderFolder(const std::vector<Header>& headers) {
  if (headers.empty()) return;
  const auto place_of = [](const Header& header) { return (fs::path(kNesting) / header.name).lexically_normal(); };
  for (const Header& header : headers) {
    const fs::path place = place_of(header);
    if (place.is_absolute() || *place.begin() == ".." || !place.has_filename()) {
      throw SourceError("error: the name of the header '" + header.name + "' is not a relative path");
    }
  }
  std::string pattern = fs::temp_directory_path() / "kernport-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw SourceError("error: cannot make the folder " + pattern);
  root_ = pattern;
  search_path_ = root_ / kNesting;
  for (const Header& header : headers) {
    // One that cannot be written is reported where it is included.
    std::error_code ignored;
    const fs::path path = search_path_ / header.name;
    fs::create_directories(path.parent_path(), ignored);
    if (!fs::exists(path, ignored) && !(std::ofstream(path) << header.text << std::flush)) fs::remove(path, ignored);
  }
}

HeaderFolder::~HeaderFolder() {
  std::error_code ignored;
  if (!root_.empty()) fs::remove_all(root_, ignored);
}

std::vector<std::string> HeaderFolder::first_in(std::vector<std::string> options) const {
  if (!root_.empty()) options.insert(options.begin(), "-I" + search_path_.string());
  return options;
}

std::string HeaderFolder::without_path(std::string text) const {
  if (root_.empty()) return text;
  const std::string prefix = search_path_.string() + "/";
  for (size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) text.erase(at, prefix.size());
  return text;
}

bool reads_files(const std::string& preprocessed) {
  return !entered_files(preprocessed).empty() || preprocessed.find("__has_include") != std::string::npos;
}

bool IncludeWatch::list_dependencies(const Unit& frozen, std::vector<Dependency>& dependencies) const {
  const std::set<std::string> files = entered_files(frozen.text);
  std::set<fs::path> folders = {"."};
  for (const std::string& option : frozen.options) {
    if (option.starts_with("-I")) folders.insert(option.substr(2));
  }
  for (const std::string& file : files) folders.insert(fs::path(file).parent_path());

  // A new file of the same name in another of these folders might be found first.
  std::set<fs::path> paths(files.begin(), files.end());
  for (const std::string& file : files) {
    for (const fs::path& found_in : folders) {
      const std::string prefix = found_in / "";
      if (!file.starts_with(prefix)) continue;
      for (const fs::path& folder : folders) paths.insert(folder / file.substr(prefix.size()));
    }
  }

  bool is_complete = true;
  for (const fs::path& path : paths) {
    dependencies.push_back({path, file_digest(path)});
    std::error_code absent;
    is_complete &= fs::last_write_time(path, absent) < start_;
  }
  for (const char* word : {"__has_include", "__DATE__", "__TIME"})
    is_complete &= frozen.text.find(word) == std::string::npos;
  return is_complete;
}

}  // namespace kernport::opencl
