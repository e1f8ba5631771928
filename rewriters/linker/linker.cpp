#include "rewriters/linker/linker.h"

#include <lld/Common/Driver.h>
#include <unistd.h>

#include "runtime-shim/opencl/compiler/file.h"
#include "translator/ir/diagnostics.h"

LLD_HAS_DRIVER(elf)

namespace kernport {

std::string link_shared_object(const std::string& object, std::initializer_list<const char*> options) {
  using opencl::File;
  const File input = File::in_memory(object);
  const File output = File::in_memory();
  const std::string input_path = input.path();
  std::vector<const char*> arguments{"ld.lld", "-shared", "-z", "defs", "--threads=1", "-o", "-", input_path.c_str()};
  arguments.insert(arguments.end(), options);

  // lld replaces the file that it is told to write, so a file in memory has to be its standard output.
  const File own_output(dup(STDOUT_FILENO));
  dup2(output.descriptor(), STDOUT_FILENO);
  std::string messages;
  llvm::raw_string_ostream stream(messages);
  const bool linked = lld::elf::link(arguments, stream, stream, false, false);
  llvm::outs().flush();
  dup2(own_output.descriptor(), STDOUT_FILENO);
  if (!linked) throw InternalError("the generated code does not link:\n" + messages);
  return output.read().value();
}

}  // namespace kernport
