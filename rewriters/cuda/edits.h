#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace kernport::cuda {

struct Edit {
  unsigned offset = 0;
  unsigned length = 0;
  std::string text;

  auto operator<=>(const Edit&) const = default;
};

/// By the real path of each file. A header that several units read gets each edit once.
using Edits = std::map<std::filesystem::path, std::set<Edit>>;

/// Throws SourceError if two edits touch the same text.
std::string apply_edits(const std::filesystem::path& path, const std::string& source, const std::set<Edit>& edits);

}  // namespace kernport::cuda
