#include "rewriters/cuda/edits.h"

#include <llvm/ADT/RewriteBuffer.h>

#include <algorithm>

#include "translator/ir/diagnostics.h"

namespace kernport::cuda {

std::string apply_edits(const std::filesystem::path& path, const std::string& source, const std::set<Edit>& edits) {
  llvm::RewriteBuffer buffer;
  buffer.Initialize(source);
  const Edit* previous = nullptr;
  for (const Edit& edit : edits) {
    if (previous != nullptr &&
        (edit.offset < previous->offset + previous->length || (edit.offset == previous->offset && edit.length == 0))) {
      const unsigned line = 1 + std::count(source.begin(), source.begin() + edit.offset, '\n');
      throw SourceError(
          {intern(path.string()), line, 1},
          "this code means different things in its different uses, so no one host version can replace it");
    }
    if (edit.length == 0) buffer.InsertText(edit.offset, edit.text);
    if (edit.length != 0) buffer.ReplaceText(edit.offset, edit.length, edit.text);
    previous = &edit;
  }
  return {buffer.begin(), buffer.end()};
}

}  // namespace kernport::cuda
