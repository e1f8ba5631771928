#include "runtime-shim/cuda/core/interface.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "runtime-shim/cuda/core/error.h"

namespace kernport::cuda {
namespace {

constexpr std::string_view kHeading =
    "// Kernport's runtime reads the lines below. Keep them in step with the kernels.";
constexpr std::string_view kKindNames[] = {"value", "pointer", "variable", "shared", "assert"};

bool has_number(Parameter::Kind kind) { return kind == Parameter::Kind::Value || kind == Parameter::Kind::Variable; }

class LineReader {
 public:
  explicit LineReader(const std::string& line) : line_(line), words_(line) {}

  template <class T>
  void field(const char* label, T& value) {
    expect(word() == label && words_ >> value);
  }

  std::string word() {
    std::string next;
    words_ >> next;
    return next;
  }

  void expect(bool condition) const {
    if (!condition)
      fail_loudly(cudaErrorInvalidKernelImage, "cannot read this line of a program's interface: " + line_);
  }

  size_t number(const std::string& digits, std::ios_base& (*base)(std::ios_base&)) const {
    std::istringstream stream(digits);
    size_t value = 0;
    expect(stream >> base >> value && stream.eof());
    return value;
  }

 private:
  std::string line_;
  std::istringstream words_;
};

VariableInterface read_variable(LineReader& line) {
  VariableInterface variable;
  variable.symbol = line.word();
  line.field("unit", variable.unit);
  line.field("size", variable.size);
  line.field("alignment", variable.alignment);
  line.field("managed", variable.is_managed);
  line.expect(line.word() == "bytes");
  const std::string digits = line.word();
  line.expect(digits.size() % 2 == 0 && digits.size() / 2 <= variable.size);
  for (size_t i = 0; i < digits.size(); i += 2)
    variable.initial_bytes.push_back(line.number(digits.substr(i, 2), std::hex));
  return variable;
}

KernelInterface read_kernel(LineReader& line, size_t variable_count) {
  KernelInterface kernel;
  kernel.name = line.word();
  line.field("symbol", kernel.symbol);
  line.field("unit", kernel.unit);
  line.field("shared", kernel.static_shared);
  line.field("threads", kernel.max_threads);
  line.field("stored-pointers", kernel.loads_pointers);
  line.expect(line.word() == "takes");
  for (std::string word = line.word(); !word.empty(); word = line.word()) {
    const size_t colon = word.find(':');
    const auto* name = std::find(std::begin(kKindNames), std::end(kKindNames), word.substr(0, colon));
    line.expect(name != std::end(kKindNames));
    Parameter parameter{static_cast<Parameter::Kind>(name - kKindNames)};
    if (has_number(parameter.kind)) parameter.number = line.number(word.substr(colon + 1), std::dec);
    line.expect(parameter.kind != Parameter::Kind::Variable || parameter.number < variable_count);
    kernel.parameters.push_back(parameter);
  }
  return kernel;
}

}  // namespace

std::string to_string(const Interface& interface) {
  std::ostringstream text;
  text << kHeading << '\n';
  for (const VariableInterface& variable : interface.variables) {
    text << "// variable " << variable.symbol << " unit " << variable.unit << " size " << variable.size << " alignment "
         << variable.alignment << " managed " << variable.is_managed << " bytes"
         << (variable.initial_bytes.empty() ? "" : " ");
    for (const unsigned byte : variable.initial_bytes) text << std::hex << std::setfill('0') << std::setw(2) << byte;
    text << std::dec << '\n';
  }
  for (const KernelInterface& kernel : interface.kernels) {
    text << "// kernel " << kernel.name << " symbol " << kernel.symbol << " unit " << kernel.unit << " shared "
         << kernel.static_shared << " threads " << kernel.max_threads << " stored-pointers " << kernel.loads_pointers
         << " takes";
    for (const Parameter& parameter : kernel.parameters) {
      text << ' ' << kKindNames[static_cast<int>(parameter.kind)];
      if (has_number(parameter.kind)) text << ':' << parameter.number;
    }
    text << '\n';
  }
  return text.str();
}

Interface read_interface(std::string_view text) {
  const size_t heading = text.rfind(kHeading);
  if (heading == std::string_view::npos) fail_loudly(cudaErrorInvalidKernelImage, "a program's interface is missing");
  Interface interface;
  std::istringstream lines(std::string(text.substr(heading + kHeading.size())));
  for (std::string text_of_line; std::getline(lines, text_of_line);) {
    LineReader line(text_of_line);
    if (line.word() != "//") continue;
    const std::string kind = line.word();
    line.expect(kind == "variable" || kind == "kernel");
    if (kind == "variable") interface.variables.push_back(read_variable(line));
    if (kind == "kernel") interface.kernels.push_back(read_kernel(line, interface.variables.size()));
  }
  return interface;
}

}  // namespace kernport::cuda
