#include "translator/frontend/opencl_reader.h"

#include "translator/frontend/clang_driver.h"
#include "translator/frontend/unit_reader.h"
#include "translator/ir/validate.h"

namespace kernport {

ir::Module read_opencl(std::span<const SourceUnit> units, std::string& warnings) {
  Linker linker;
  for (size_t i = 0; i < units.size(); ++i) {
    parse_opencl(units[i], warnings,
                 [&](clang::ASTContext& context) { UnitReader(context, linker, i).read(units.size() > 1); });
  }
  ir::Module module = std::move(linker).finish();
  for (const ir::Function& function : module.functions) ir::validate(function, "reading the source");
  return module;
}

}  // namespace kernport
