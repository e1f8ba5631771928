#include "harness/record/program_copy.h"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "harness/support/process.h"

namespace kernport::harness {
namespace {

namespace fs = std::filesystem;

/// Gathers a source and its headers as files of one folder, and changes each #include to match.
class Bundle {
 public:
  explicit Bundle(std::vector<Path> include_path) : include_path_(std::move(include_path)) {}

  void add(const std::string& name, const std::string& text, const Path& own_folder) {
    files.try_emplace(name);
    std::string changed;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) changed += redirect(line, own_folder) + "\n";
    files[name] = changed;
  }

  std::map<std::string, std::string> files;

 private:
  std::string redirect(const std::string& line, const Path& own_folder) {
    const size_t open = line.find_first_of("\"<");
    const size_t close = open == std::string::npos ? open : line.find_first_of("\">", open + 1);
    std::string directive = line.substr(0, open);
    std::erase_if(directive, [](char c) { return c == ' ' || c == '\t'; });
    if (directive != "#include" || close == std::string::npos) return line;

    std::vector<Path> folders = include_path_;
    if (!own_folder.empty()) folders.insert(folders.begin(), own_folder);
    for (const Path& folder : folders) {
      const Path header = folder / line.substr(open + 1, close - open - 1);
      if (fs::is_regular_file(header))
        return fmt::format("#include \"{}\"{}", name_for(header), line.substr(close + 1));
    }
    return line;
  }

  std::string name_for(const Path& header) {
    const auto [known, is_new] = names_.try_emplace(fs::canonical(header), header.filename());
    if (!is_new) return known->second;
    while (files.contains(known->second)) known->second.insert(0, "_");
    add(known->second, read_text(header), header.parent_path());
    return known->second;
  }

  std::vector<Path> include_path_;
  std::map<Path, std::string> names_;
};

/// Empty if that fails; the types then stay unknown.
std::string preprocess(const Path& source, const std::vector<std::string>& options, const std::string& extensions) {
  const std::string compiler = environment_variable("CC", "cc");
  if (!is_installed(compiler)) return "";
  Command command{{compiler, "-E", "-P", "-undef", "-nostdinc", "-x", "c", "-D__OPENCL_VERSION__=300",
                   "-D__OPENCL_C_VERSION__=120", source}};
  std::istringstream names(extensions);
  for (std::string name; names >> name;) command.arguments.push_back("-D" + name);
  std::ranges::copy_if(options, std::back_inserter(command.arguments),
                       [](const std::string& option) { return option.starts_with("-D"); });
  Process process(command);
  process.wait(Seconds(60));
  return process.output();
}

}  // namespace

ProgramCopy copy_program(const Capture& capture, const Path& case_folder) {
  std::vector<std::string> options;
  std::vector<Path> include_path;
  std::istringstream words(capture.options);
  for (std::string word; words >> std::ws && words.peek() != EOF;) {
    words >> std::quoted(word);
    if (std::string value; (word == "-I" || word == "-D") && words >> std::quoted(value)) word += value;
    if (word.starts_with("-I")) {
      std::erase(word, '"');
      include_path.push_back(Path(capture.working_folder) / word.substr(2));
    } else {
      options.push_back(word);
    }
  }
  include_path.emplace_back(capture.working_folder);

  constexpr const char* kSourceName = "program.cl";
  Bundle bundle(include_path);
  bundle.add(kSourceName, capture.source, {});
  std::string everything;
  for (const auto& [name, text] : bundle.files) everything += text;
  const Path folder = "source-" + hash_of(everything).substr(0, 8);
  for (const auto& [name, text] : bundle.files) write_file(case_folder / folder / name, text);
  const Path source = folder / kSourceName;
  return {source, options, Declarations(preprocess(case_folder / source, options, capture.device_extensions))};
}

}  // namespace kernport::harness
