#include "harness/support/files.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

namespace kernport::harness {

namespace fs = std::filesystem;

std::string read_file(const Path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || fs::is_directory(path)) {
    throw std::system_error(file ? EISDIR : errno, std::generic_category(), "cannot read " + path.string());
  }
  std::ostringstream contents;
  contents << file.rdbuf();
  return std::move(contents).str();
}

std::string read_text(const Path& path) {
  const std::string bytes = read_file(path);
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw std::runtime_error(path.string() + " is in UTF-16; save it as UTF-8");
  }
  std::string text;
  for (size_t i = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < bytes.size(); ++i) {
    if (bytes[i] != '\r' || bytes[i + 1] != '\n') text += bytes[i];
  }
  return text;
}

void write_file(const Path& path, std::string_view contents) {
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
  // Renaming would replace a device or a pipe, such as /dev/stdout, with a file.
  const bool in_place = fs::is_other(path);
  const Path target = in_place ? path : fs::weakly_canonical(path);
  const Path draft = in_place ? path : Path(target.string() + ".draft" + std::to_string(getpid()));
  std::ofstream file(draft, std::ios::binary);
  file.write(contents.data(), static_cast<std::streamsize>(contents.size()));
  file.close();
  std::error_code error(file ? 0 : errno, std::generic_category());
  if (!error && !in_place) fs::rename(draft, target, error);
  if (!error) return;
  if (!in_place) unlink(draft.c_str());
  throw std::system_error(error, "cannot write " + path.string());
}

Path install_prefix() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

TemporaryFolder::TemporaryFolder(const Path& parent) {
  std::string name = fs::absolute(parent) / "kernport-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot make a folder in " + parent.string());
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Descriptor::Descriptor(int descriptor, const char* purpose) : descriptor_(descriptor) {
  if (descriptor < 0) throw std::system_error(errno, std::generic_category(), std::string("cannot get ") + purpose);
}

Descriptor::~Descriptor() { close(descriptor_); }

}  // namespace kernport::harness
