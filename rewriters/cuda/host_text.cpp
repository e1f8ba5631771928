#include "rewriters/cuda/host_text.h"

#include <fmt/format.h>

#include "rewriters/cuda/tokens.h"

namespace kernport::cuda {
namespace {

std::string with_endings_of(const std::string& source, std::string_view text) {
  const bool uses_crlf = source.find("\r\n") != std::string::npos;
  std::string result;
  for (const char letter : text) result += letter == '\n' && uses_crlf ? "\r\n" : std::string(1, letter);
  return result;
}

/// The name in the OpenCL C is the one to show. The runtime also takes the mangled one.
const std::string& name_for(const HostSymbol& symbol, const opencl::DeviceProgram& program, size_t unit) {
  for (const opencl::Kernel& kernel : program.kernels) {
    if (symbol.is_kernel && kernel.mangled_name == symbol.mangled_name && kernel.unit == unit) return kernel.name;
  }
  return symbol.mangled_name;
}

/// For a string of the assembler's that is inside one of C++.
std::string escaped_twice(const std::string& path) {
  std::string result;
  for (const unsigned char letter : path) {
    result += letter == '"' || letter == '\\' || letter < ' ' ? fmt::format("\\\\{:03o}", letter)
                                                              : std::string(1, static_cast<char>(letter));
  }
  return result;
}

}  // namespace

std::string with_prologue(const std::string& source) {
  // It goes after the comments at the top, which may be a licence.
  const std::vector<RawToken> tokens = raw_tokens(source);
  const size_t first = tokens.empty() ? 0 : tokens.front().offset;
  const size_t line = source.rfind('\n', first) + 1;
  const size_t at =
      source.find_first_not_of(" \t", line) == first ? line : (source.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  return source.substr(0, at) + with_endings_of(source, "#include <kernport_port.h>\n") + source.substr(at);
}

std::string link_table(const ProgramLink& link, const opencl::DeviceProgram& program,
                       const std::vector<HostSymbol>& symbols, const std::string& source) {
  std::string text = source.ends_with('\n') ? "\n" : "\n\n";
  text += "// This ties the kernels and device variables above to their OpenCL C.\n";
  if (link.unit != 0) {
    text += fmt::format("extern const kernport::cuda::Program {};\n", link.name);
  } else {
    if (!link.compiled_table.empty())
      text += fmt::format("extern \"C\" const kernport::KernelEntry {}[];\n", link.compiled_table);
    text += fmt::format("KERNPORT_PROGRAM({}, \"{}\", {});\n", link.name, escaped_twice(link.file),
                        link.compiled_table.empty() ? "nullptr" : link.compiled_table);
  }
  if (!symbols.empty()) text += "static const kernport::cuda::Link kernport_links[] KERNPORT_EARLY = {\n";
  for (const HostSymbol& symbol : symbols) {
    text += fmt::format("    {{{{&{}, {}}}, {}, \"{}\"}},\n", link.name, link.unit, symbol.address,
                        name_for(symbol, program, link.unit));
  }
  return with_endings_of(source, symbols.empty() ? text : text + "};\n");
}

}  // namespace kernport::cuda
