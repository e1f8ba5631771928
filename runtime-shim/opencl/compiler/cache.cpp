#include "runtime-shim/opencl/compiler/cache.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <vector>

#include "runtime-shim/opencl/compiler/digest.h"
#include "runtime-shim/opencl/compiler/file.h"

namespace kernport::opencl {
namespace {

namespace fs = std::filesystem;

// Each has its share of the size, so that eviction lists only a part of the cache.
constexpr size_t kShards = 16;
constexpr size_t kDefaultMegabytes = 1024;

std::string variable(const char* name) {
  const char* value = secure_getenv(name);
  return value == nullptr ? "" : value;
}

std::string default_folder() {
  if (std::string chosen = variable("KERNPORT_CACHE_DIR"); !chosen.empty()) return chosen;
  if (const std::string caches = variable("XDG_CACHE_HOME"); caches.starts_with('/')) return caches + "/kernport";
  if (const std::string home = variable("HOME"); !home.empty()) return home + "/.cache/kernport";
  return "/tmp/kernport-" + std::to_string(geteuid());
}

size_t default_bytes() {
  const std::string text = variable("KERNPORT_CACHE_MB");
  if (text.empty()) return kDefaultMegabytes << 20;
  uint32_t megabytes = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), megabytes);
  if (error == std::errc() && *end == '\0') return size_t{megabytes} << 20;
  std::fprintf(stderr, "kernport: KERNPORT_CACHE_MB is not a whole number of megabytes; using %zu\n",
               kDefaultMegabytes);
  return kDefaultMegabytes << 20;
}

/// An entry, or what a killed process left of one. Any other file is not ours to remove.
bool is_entry_name(std::string_view name) {
  return name.size() >= kDigestSize && name.substr(0, kDigestSize).find_first_not_of("0123456789abcdef") == name.npos &&
         (name.size() == kDigestSize || name.substr(kDigestSize).starts_with(".part"));
}

}  // namespace

Cache::Cache(std::string folder, size_t max_bytes) : folder_(std::move(folder)), max_shard_bytes_(max_bytes / kShards) {
  std::error_code error;
  if (const fs::path whole = fs::absolute(folder_, error); !error) folder_ = whole;
}

const Cache& Cache::of_this_user() {
  static const Cache& cache = *new Cache(default_folder(), default_bytes());
  return cache;
}

// Entries are code that this process will run, so nobody else may be able to put one in place.
bool Cache::is_private(const std::string& key) const {
  struct stat outer = {};
  struct stat inner = {};
  if (stat(folder_.c_str(), &outer) != 0 || lstat(shard(key).c_str(), &inner) != 0) return false;
  const bool others_write = (outer.st_mode & S_IWOTH) || ((outer.st_mode & S_IWGRP) && outer.st_gid != getegid());
  return (outer.st_uid == geteuid() || outer.st_uid == 0) && (!others_write || (outer.st_mode & S_ISVTX)) &&
         S_ISDIR(inner.st_mode) && inner.st_uid == geteuid() && !(inner.st_mode & (S_IWGRP | S_IWOTH));
}

std::optional<std::string> Cache::load(const std::string& key) const {
  if (max_shard_bytes_ == 0 || !is_private(key)) return std::nullopt;
  std::optional<std::string> content = read_file(path(key));
  if (!content || !unseal(*content)) return std::nullopt;
  utimensat(AT_FDCWD, path(key).c_str(), nullptr, 0);
  content->resize(content->size() - kDigestSize);
  return content;
}

bool Cache::store(const std::string& key, std::string content) const {
  if (content.size() + kDigestSize > max_shard_bytes_) return false;
  std::error_code ignored;
  fs::create_directories(fs::path(folder_).parent_path(), ignored);
  mkdir(folder_.c_str(), S_IRWXU);
  mkdir(shard(key).c_str(), S_IRWXU);
  if (!is_private(key)) return false;

  std::string partial = path(key) + ".partXXXXXX";
  const File file(mkostemp(partial.data(), O_CLOEXEC));
  if (file.descriptor() < 0) return false;
  const bool stored = file.write(seal(std::move(content))) && rename(partial.c_str(), path(key).c_str()) == 0;
  if (!stored) unlink(partial.c_str());
  evict(key);
  return stored;
}

void Cache::evict(const std::string& key) const {
  struct Entry {
    std::pair<time_t, long> used;
    size_t bytes;
    std::string path;
  };
  std::vector<Entry> entries;
  size_t total = 0;
  std::error_code error;
  for (fs::directory_iterator file(shard(key), error); !error && file != fs::end(file); file.increment(error)) {
    const std::string name = file->path().filename();
    struct stat status = {};
    if (!is_entry_name(name) || lstat(file->path().c_str(), &status) != 0) continue;
    total += status.st_size;
    if (name != key)
      entries.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec}, size_t(status.st_size), file->path()});
  }
  std::ranges::sort(entries, {}, &Entry::used);
  for (const Entry& entry : entries) {
    if (total <= max_shard_bytes_) break;
    unlink(entry.path.c_str());
    total -= entry.bytes;
  }
}

}  // namespace kernport::opencl
