#include "translator/tools/nvcc/device_link.h"

#include <fmt/format.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <iostream>
#include <set>

#include "rewriters/cuda/program_text.h"

namespace kernport::nvcc {
namespace {

namespace fs = std::filesystem;
namespace json = llvm::json;

constexpr std::string_view kNoteMark = "kernport-relocatable-unit:";
constexpr std::string_view kLinkedMark = "kernport-linked-unit:";
/// Each relocatable object calls a function whose name starts so.
constexpr std::string_view kHookPrefix = "__cudaRegisterLinkedBinary";

struct Note {
  CudaUnit unit;
  std::string digest;
  bool fast_math = false;
  std::string hook;
};

/// Of the device's side after preprocessing.
std::string digest_of(Toolchain& tools, const CudaUnit& unit) {
  Words command = cuda_command_line(unit, CudaSide::Device);
  std::erase(command, "-fsyntax-only");
  const std::string output = tools.temporary("preprocessed");
  tools.run(command + Words{"-E", "-P", "-w", "-Wno-builtin-macro-redefined", "-D__DATE__=\"\"", "-D__TIME__=\"\"",
                            "-o", output});
  return fmt::format("{:016x}", llvm::xxh3_64bits(harness::read_file(output)));
}

/// The strings that follow each `mark` in a binary file, with their offsets.
std::vector<std::pair<std::string, size_t>> strings_after(std::string_view mark, const std::string& bytes) {
  std::vector<std::pair<std::string, size_t>> found;
  for (size_t at = 0; (at = bytes.find(mark, at)) != std::string::npos; at += mark.size()) {
    found.emplace_back(bytes.c_str() + at + mark.size(), at);
  }
  return found;
}

Note read_note(const std::string& text, const std::string& file) {
  Note note{{.header_folder = cuda_header_folder()}};
  llvm::Expected<json::Value> value = json::parse(text);
  json::Path::Root root;
  if (value) {
    json::ObjectMapper fields(*value, root);
    if (fields && fields.map("path", note.unit.path) && fields.map("options", note.unit.options) &&
        fields.map("digest", note.digest) && fields.map("fast_math", note.fast_math)) {
      return note;
    }
  }
  llvm::consumeError(value.takeError());
  throw std::runtime_error("'" + file + "' is damaged; compile it again");
}

std::vector<Note> unlinked_notes(const Words& files) {
  std::vector<Note> notes;
  std::set<std::string> linked;
  for (const std::string& file : files) {
    if (!file.ends_with(".o") && !file.ends_with(".a")) continue;
    const std::string bytes = harness::read_file(file);
    for (const auto& [hook, offset] : strings_after(kLinkedMark, bytes)) linked.insert(hook);
    for (const auto& [text, offset] : strings_after(kNoteMark, bytes)) {
      Note& note = notes.emplace_back(read_note(text, file));
      // An archive holds several objects, each with its own hook.
      const size_t start = bytes.rfind("\177ELF\2\1\1", offset);
      const size_t name = bytes.find(kHookPrefix, start);
      if (name == std::string::npos) throw std::runtime_error("'" + file + "' is damaged; compile it again");
      note.hook = bytes.c_str() + name + kHookPrefix.size();
    }
  }
  std::erase_if(notes, [&](const Note& note) { return !linked.insert(note.hook).second; });
  return notes;
}

std::string translate(Toolchain& tools, const std::vector<Note>& notes) {
  std::vector<CudaUnit> units;
  for (const Note& note : notes) {
    if (!fs::exists(note.unit.path) || digest_of(tools, note.unit) != note.digest) {
      throw std::runtime_error("the device link reads '" + note.unit.path +
                               "', which has changed or gone since it was compiled");
    }
    units.push_back(note.unit);
  }
  const bool fast_math = std::ranges::all_of(notes, &Note::fast_math);
  const opencl::DeviceProgram program = opencl::translate_cuda(units, {tools.options.line_directives, fast_math});
  std::cerr << program.warnings;
  return cuda::program_text(program, tools.options.debugs_device);
}

std::string registration_source(const std::vector<Note>& notes, const std::string& text) {
  std::string source = "#include <kernport_program.h>\nusing namespace kernport::cuda;\nstatic const char text[] = \"";
  for (const unsigned char byte : text) source += fmt::format("\\{:03o}", byte);
  source += "\";\nstatic const Program program = {text, nullptr};\n";
  for (size_t i = 0; i < notes.size(); ++i) {
    source += fmt::format(R"(extern "C" void {0}{1}(void (*register_all)(const Unit*)) {{
  [[gnu::used]] static const char mark[] = "{2}{1}";
  const Unit unit = {{&program, {3}}};
  register_all(&unit);
}}
)",
                          kHookPrefix, notes[i].hook, kLinkedMark, i);
  }
  return source;
}

}  // namespace

std::string describe_for_device_link(Toolchain& tools, const std::string& source) {
  Options options = tools.options;
  options.resolve_paths(fs::current_path());
  const CudaUnit unit = cuda_unit(fs::absolute(source), options);
  const json::Value note = json::Object{{"path", unit.path},
                                        {"options", unit.options},
                                        {"digest", digest_of(tools, unit)},
                                        {"fast_math", tools.options.fast_math}};
  return std::string(kNoteMark) + llvm::formatv("{0}", note).str();
}

bool link_device_code(Toolchain& tools, const Words& files, const std::string& output, bool required) {
  if (tools.options.is_dry_run) return false;
  const std::vector<Note> notes = unlinked_notes(files);
  if (notes.empty() && !required) return false;
  const std::string source = tools.temporary("device-link.cpp");
  harness::write_file(source, notes.empty() ? "" : registration_source(notes, translate(tools, notes)));
  tools.run({kClang, "-isystem", cuda_header_folder(), "-fPIC", "-c", source, "-o", output});
  return true;
}

}  // namespace kernport::nvcc
