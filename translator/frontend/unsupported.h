// The one list of what CUDA programs cannot use. Errors, `kernport port --assess` and the docs come from it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "translator/ir/diagnostics.h"

namespace kernport {

struct UnsupportedFeature {
  std::string_view id;  // as in "textures"
  std::string_view title;
  std::string_view advice;
  // Words with spaces between them. A * in one stands for any text.
  std::string_view headers;
  std::string_view names;
};

struct UnsupportedUse {
  const UnsupportedFeature* feature = nullptr;
  Location location;
  std::string detail;  // the name or construct that was found
};

std::span<const UnsupportedFeature> unsupported_features();
const UnsupportedFeature& unsupported_feature(std::string_view id);
/// The feature that an included file, as in "thrust/sort.h", belongs to, or null.
const UnsupportedFeature* feature_of_header(std::string_view header);
/// The feature that a name which Kernport's headers do not declare, as in "cudaGraphLaunch", belongs to, or null.
const UnsupportedFeature* feature_of_name(std::string_view name);

/// "file:line:column: error: ..."
std::string to_string(const UnsupportedUse& use);
/// The table of the docs' coverage page.
std::string unsupported_features_markdown();

/// `what()` has one line for each use.
class UnsupportedError : public SourceError {
 public:
  explicit UnsupportedError(std::vector<UnsupportedUse> found);

  std::vector<UnsupportedUse> uses;
};

}  // namespace kernport
