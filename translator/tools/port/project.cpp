#include "translator/tools/port/project.h"

#include <clang/Tooling/JSONCompilationDatabase.h>

#include <algorithm>

#include "harness/support/files.h"
#include "rewriters/cuda/tokens.h"

namespace kernport::port {
namespace {

namespace fs = std::filesystem;
using nvcc::Words;

bool ends_in(const Path& path, std::initializer_list<std::string_view> endings) {
  return std::ranges::count(endings, path.extension().string()) != 0;
}

bool is_source(const Path& path) { return ends_in(path, {".cu", ".cpp", ".cc", ".cxx", ".c"}); }
bool is_header(const Path& path) { return ends_in(path, {".cuh", ".h", ".hpp", ".hh", ".hxx", ".inl"}); }

Source make_source(const Path& path, const Words& flags, const Path& folder) {
  nvcc::Options options = nvcc::parse_options(flags, folder);
  options.resolve_paths(folder);
  const nvcc::Language language = options.language_of(path);
  return {fs::canonical(path), language, std::move(options), cuda::defines_main(harness::read_file(path))};
}

std::set<Path> files_in(const Path& folder, const Path& output) {
  std::set<Path> files;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
    const Path& path = entry->path();
    const bool is_left_out = path.filename().string().starts_with('.') || path == output;
    if (entry->is_directory() && (is_left_out || fs::exists(path / "CMakeCache.txt")))
      entry.disable_recursion_pending();
    // The old way to build does not work on what is written.
    const bool is_for_building = path.filename() == "CMakeLists.txt" || path.filename() == "compile_commands.json" ||
                                 path.stem() == "Makefile" || ends_in(path, {".o", ".mk"});
    if (entry->is_regular_file() && !is_left_out && !is_for_building) files.insert(path);
  }
  return files;
}

Project read_tree(const Path& folder, Words flags, const Path& output) {
  Project project{.name = folder.filename(), .other_files = files_in(folder, output), .folder = folder};
  std::set<Path> include_folders;
  std::set<Path> included;
  for (const Path& file : project.other_files) {
    if (!is_source(file) && !is_header(file)) continue;
    // With no build commands to go by, an include that is not beside its file is whichever file has that name.
    for (const std::string& name : cuda::included_names(harness::read_file(file))) {
      if (fs::exists(file.parent_path() / name)) {
        included.insert(fs::canonical(file.parent_path() / name));
        continue;
      }
      const auto match = std::ranges::find_if(project.other_files,
                                              [&](const Path& each) { return each.string().ends_with("/" + name); });
      if (match == project.other_files.end()) continue;
      included.insert(*match);
      include_folders.insert(match->string().substr(0, match->string().size() - name.size() - 1));
    }
  }
  for (const Path& each : include_folders) flags.push_back("-I\"" + each.string() + "\"");
  for (const Path& file : project.other_files) {
    if (is_source(file) && !included.contains(file))
      project.sources.push_back(make_source(file, flags, fs::current_path()));
  }
  return project;
}

Project read_database(const Path& file, const Words& flags) {
  std::string error;
  const auto database = clang::tooling::JSONCompilationDatabase::loadFromBuffer(
      harness::read_text(file), error, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!database) throw std::runtime_error("cannot read '" + file.string() + "': " + error);
  Project project;
  nvcc::Options common = nvcc::parse_options(flags);
  common.resolve_paths(fs::current_path());
  for (const clang::tooling::CompileCommand& command : database->getAllCompileCommands()) {
    const Path folder = file.parent_path() / command.Directory;
    if (!fs::exists(folder / command.Filename)) {
      throw std::runtime_error("'" + file.string() + "' names '" + command.Filename + "', which does not exist");
    }
    Source source = make_source(folder / command.Filename, command.CommandLine, folder);
    std::ranges::copy(common.preprocessor, std::back_inserter(source.options.preprocessor));
    if (std::ranges::count(project.sources, source.path, &Source::path) == 0)
      project.sources.push_back(std::move(source));
  }
  return project;
}

}  // namespace

bool is_inside(const Path& path, const Path& folder) { return std::ranges::mismatch(folder, path).in1 == folder.end(); }

Project read_project(const Path& input, const Words& flags, const Path& output) {
  if (!fs::exists(input)) throw std::runtime_error("there is no file or folder '" + input.string() + "'");
  const Path path = fs::canonical(input);
  Project project;
  if (fs::is_directory(path)) {
    project = read_tree(path, flags, output.empty() ? output : fs::weakly_canonical(fs::absolute(output)));
  } else if (path.extension() == ".json") {
    project = read_database(path, flags);
  } else {
    project = {path.stem(), {make_source(path, flags, fs::current_path())}};
  }
  if (std::ranges::count(project.sources, nvcc::Language::Cuda, &Source::language) == 0) {
    throw std::runtime_error("there is no CUDA source in '" + input.string() + "'");
  }
  if (project.folder.empty()) project.folder = project.sources.front().path.parent_path();
  return project;
}

}  // namespace kernport::port
