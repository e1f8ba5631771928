#include "translator/tools/port/assess.h"

#include <fmt/format.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

#include "harness/support/files.h"
#include "rewriters/cuda/host_reader.h"
#include "rewriters/cuda/tokens.h"
#include "translator/tools/nvcc/toolchain.h"

namespace kernport::port {
namespace {

namespace json = llvm::json;

/// Files of plain C and C++ are not parsed, so they are searched for the toolkit's headers and names.
void search_host_file(const Path& path, std::vector<UnsupportedUse>& uses) {
  const std::string text = harness::read_text(path);
  const auto add = [&](const UnsupportedFeature* feature, std::string_view detail, size_t offset) {
    if (feature == nullptr) return;
    const unsigned line = 1 + std::count(text.begin(), text.begin() + offset, '\n');
    const unsigned column = offset - text.rfind('\n', offset);
    uses.push_back({feature, {intern(path.string()), line, column}, std::string(detail)});
  };
  for (const std::string& name : cuda::included_names(text)) add(feature_of_header(name), name, text.find(name));
  for (const cuda::RawToken& token : cuda::raw_tokens(text)) {
    if (token.is_name && !token.is_directive_head && token.text.starts_with("cu"))
      add(feature_of_name(token.text), token.text, token.offset);
  }
}

std::string utf8(std::string_view text) { return json::isUTF8(text) ? std::string(text) : json::fixUTF8(text); }

std::vector<const UnsupportedUse*> uses_of(const UnsupportedFeature& feature, const Assessment& assessment) {
  std::vector<const UnsupportedUse*> uses;
  for (const UnsupportedUse& use : assessment.obstacles.unsupported) {
    if (use.feature->id == feature.id) uses.push_back(&use);
  }
  return uses;
}

}  // namespace

Assessment assess(const Project& project) {
  Assessment assessment;
  for (const DeviceCode& code : translate_device_code(project, assessment.obstacles)) {
    assessment.kernels += code.program.kernels.size();
    for (const Source* source : code.units) try {
        cuda::read_host(nvcc::cuda_unit(source->path, source->options));
      } catch (const SourceError& error) {
        assessment.obstacles.errors.emplace_back(error.what());
      }
  }
  for (const Source& source : project.sources) {
    if (source.language == nvcc::Language::Cuda) ++assessment.cuda_files;
    if (source.language != nvcc::Language::Cuda) search_host_file(source.path, assessment.obstacles.unsupported);
  }
  return assessment;
}

std::string to_text(const Assessment& assessment) {
  std::string text;
  for (const UnsupportedFeature& feature : unsupported_features()) {
    const std::vector<const UnsupportedUse*> uses = uses_of(feature, assessment);
    if (uses.empty()) continue;
    text += fmt::format("Not supported: {}. {}\n", feature.title, feature.advice);
    for (const UnsupportedUse* use : uses) text += fmt::format("  {}: {}\n", to_string(use->location), use->detail);
    text += "\n";
  }
  for (const std::string& error : assessment.obstacles.errors) text += error + "\n\n";
  return text + fmt::format("CUDA files: {}. Kernels translated: {}. Unsupported uses: {}. Other errors: {}. {}\n",
                            assessment.cuda_files, assessment.kernels, assessment.obstacles.unsupported.size(),
                            assessment.obstacles.errors.size(),
                            assessment.obstacles.empty() ? "Ready to port." : "Not ready to port.");
}

std::string to_json(const Assessment& assessment) {
  json::Array unsupported;
  for (const UnsupportedUse& use : assessment.obstacles.unsupported) {
    unsupported.push_back(json::Object{{"feature", utf8(use.feature->id)},
                                       {"title", utf8(use.feature->title)},
                                       {"advice", utf8(use.feature->advice)},
                                       {"file", utf8(use.location.file)},
                                       {"line", use.location.line},
                                       {"column", use.location.column},
                                       {"detail", utf8(use.detail)}});
  }
  json::Array errors;
  for (const std::string& error : assessment.obstacles.errors) errors.push_back(utf8(error));
  const json::Value report = json::Object{{"ready", assessment.obstacles.empty()},
                                          {"cuda_files", assessment.cuda_files},
                                          {"kernels", assessment.kernels},
                                          {"unsupported", std::move(unsupported)},
                                          {"errors", std::move(errors)}};
  return llvm::formatv("{0:2}\n", report);
}

}  // namespace kernport::port
