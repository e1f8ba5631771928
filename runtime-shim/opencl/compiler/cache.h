#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace kernport::opencl {

/// Files named by digests, in a folder that any number of one user's processes share without locks. An entry
/// appears whole or not at all, and one that is damaged is a miss. A folder that cannot be used holds nothing.
class Cache {
 public:
  Cache(std::string folder, size_t max_bytes);

  /// Where KERNPORT_CACHE_DIR, XDG_CACHE_HOME or HOME says, of the size that KERNPORT_CACHE_MB says.
  static const Cache& of_this_user();

  std::optional<std::string> load(const std::string& key) const;
  /// Evicts the entries that were used longest ago, to stay within the size. False if nothing was stored.
  bool store(const std::string& key, std::string content) const;
  /// The file starts with the entry's content.
  std::string path(const std::string& key) const { return shard(key) + "/" + key; }

 private:
  std::string shard(const std::string& key) const { return folder_ + "/" + key[0]; }
  bool is_private(const std::string& key) const;
  void evict(const std::string& key) const;

  std::string folder_;
  size_t max_shard_bytes_;
};

}  // namespace kernport::opencl
