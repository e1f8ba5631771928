#include "translator/tools/port/port.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "rewriters/cuda/host_text.h"
#include "rewriters/cuda/launches.h"
#include "rewriters/cuda/program_text.h"
#include "rewriters/cuda/tokens.h"
#include "rewriters/openmp/rewriter.h"
#include "translator/frontend/opencl_reader.h"
#include "translator/tools/nvcc/toolchain.h"
#include "translator/tools/output_files.h"

namespace kernport::port {
namespace {

namespace fs = std::filesystem;

const nvcc::Words kKernelFlags = {"-std=c++17", "-march=native", "-fno-math-errno", "-fno-trapping-math",
                                  "-ffp-contract=off"};

/// Adds `file` and the user's headers that it may include.
void add_with_includes(const Path& file, const Source& source, std::set<Path>& files) {
  if (!files.insert(file).second) return;
  const nvcc::Words& flags = source.options.preprocessor;
  std::vector<Path> folders = {file.parent_path()};
  for (size_t i = 0; i < flags.size(); i += 2) {
    if (flags[i] == "-I") folders.emplace_back(flags[i + 1]);
  }
  for (const std::string& name : cuda::included_names(read_file(file))) {
    const auto folder =
        std::ranges::find_if(folders, [&](const Path& each) { return fs::is_regular_file(each / name); });
    if (folder != folders.end()) add_with_includes((*folder / name).lexically_normal(), source, files);
  }
}

class Porter {
 public:
  Porter(const Project& project, Target target) : project_(project), target_(target), root_(project.folder) {}

  /// By their paths in the ported project.
  std::map<Path, std::string> files() {
    const std::vector<DeviceCode> programs = require_device_code(project_);
    read_sources();
    for (const Path& file : inputs_) {
      const auto edited = edits_.find(fs::canonical(file));
      files_[relative(file)] = edited == edits_.end()
                                   ? read_file(file)
                                   : cuda::rewrite_launches(cuda::apply_edits(file, read_file(file), edited->second));
    }
    for (const Source& source : project_.sources) {
      if (source.language != nvcc::Language::Cuda)
        build_.push_back({relative(source.path), flags_of(source), source.has_main});
    }
    for (const DeviceCode& code : programs) add_program(code);
    add_runtime();
    files_["CMakeLists.txt"] =
        cmake_lists(project_.name.empty() ? root_.filename().string() : project_.name, build_, target_);
    return std::move(files_);
  }

 private:
  Path relative(const Path& path) const { return path.lexically_relative(root_); }

  void read_sources() {
    for (const Source& source : project_.sources) {
      add_with_includes(source.path, source, inputs_);
      if (source.language != nvcc::Language::Cuda) continue;
      cuda::HostUnit host = cuda::read_host(nvcc::cuda_unit(source.path, source.options));
      for (auto& [file, edits] : host.edits) {
        inputs_.insert(file);
        edits_[file].merge(edits);
      }
      symbols_[&source] = std::move(host.symbols);
    }
    // An installed library stays where it is, unless it has device code.
    std::erase_if(inputs_, [&](const Path& file) {
      return is_inside(file, "/usr") && !is_inside(file, project_.folder) &&
             (!edits_.contains(file) || edits_[file].empty());
    });
    inputs_.insert(project_.other_files.begin(), project_.other_files.end());
    for (const Path& file : inputs_) {
      while (!is_inside(file, root_)) root_ = root_.parent_path();
    }
  }

  nvcc::Words flags_of(const Source& source) const {
    nvcc::Words flags = source.options.preprocessor;
    for (size_t i = 0; i < flags.size(); i += 2) {
      const auto is_there = [&](const Path& file) { return is_inside(file, flags[i + 1]); };
      if (flags[i] != "-D" && flags[i] != "-U" && is_inside(flags[i + 1], root_) &&
          std::ranges::any_of(inputs_, is_there)) {
        flags[i + 1] = relative(flags[i + 1]);
      }
    }
    if (source.language != nvcc::Language::C && !source.options.standard.empty())
      flags.push_back(source.options.standard);
    // Kernport's header needs C++14.
    if (source.language == nvcc::Language::Cuda && source.options.standard.ends_with("11")) flags.back() = "-std=c++14";
    std::ranges::copy_if(source.options.compiler, std::back_inserter(flags),
                         [](const std::string& flag) { return flag.starts_with("-f") || flag.starts_with("-m"); });
    return flags;
  }

  /// `NAME.cu` gives `NAME` + `ending`, unless the project has such a file.
  Path new_file(const Path& source, const std::string& ending) const {
    Path path = relative(source).replace_extension();
    while (files_.contains(Path(path).concat(ending))) path += "_cu";
    return path.concat(ending);
  }

  /// Returns the name of its table of kernels.
  std::string add_compiled_kernels(const Path& source, const Path& opencl_file, const std::string& text,
                                   const std::string& stem) {
    const SourceUnit unit{opencl_file, text, {"-cl-std=CL3.0", "-w"}};
    std::string warnings;
    const openmp::Library library =
        openmp::write_library(read_opencl({&unit, 1}, warnings), {opencl_file.filename(), stem});
    const Path path = new_file(source.parent_path() / (stem + ".cu"), ".cpp");
    files_[path] = format_cpp(library.source);
    files_[Path(path).replace_filename(stem + ".h")] = format_cpp(library.header);
    build_.push_back({path, kKernelFlags});
    return "kernport_kernels_" + stem;
  }

  void add_program(const DeviceCode& code) {
    const Path& first = code.units.front()->path;
    const Path opencl_file = new_file(first, ".cl");
    cuda::ProgramLink link{"kernport_" + identifier(opencl_file), opencl_file};
    // Different paths can give one identifier.
    while (!program_names_.insert(link.name).second) link.name += "_2";
    const bool has_device_code =
        !code.program.kernels.empty() || !code.program.variables.empty() ||
        std::ranges::any_of(code.units, [&](const Source* unit) { return !symbols_[unit].empty(); });
    if (has_device_code) files_[opencl_file] = cuda::program_text(code.program);
    if (target_ == Target::Openmp && !code.program.kernels.empty()) {
      link.compiled_table =
          add_compiled_kernels(first, opencl_file, code.program.source, link.name.substr(std::size("kernport")));
    }
    for (const Source* source : code.units) {
      const std::string text = std::move(files_.extract(relative(source->path)).mapped());
      const Path path = new_file(source->path, ".cpp");
      files_[path] = cuda::with_prologue(text) +
                     (has_device_code ? cuda::link_table(link, code.program, symbols_[source], text) : "");
      build_.push_back(
          {path, flags_of(*source), source->has_main, has_device_code && link.unit == 0 ? opencl_file : ""});
      ++link.unit;
    }
  }

  void add_runtime() {
    const auto add_folder = [&](const Path& from, const Path& to) {
      for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
        const Path path = entry.path().lexically_relative(from);
        const std::string name = path.filename();
        const bool is_other_device =
            path.parent_path() == "devices" && name.starts_with("opencl") != (target_ == Target::Opencl);
        if (!entry.is_regular_file() || is_other_device || name.find("_test.") != std::string::npos ||
            name == "CMakeLists.txt")
          continue;
        if (!files_.emplace(to / path, read_file(entry.path())).second) {
          throw std::runtime_error("the project has its own '" + (to / path).string() +
                                   "'; has it been ported already?");
        }
      }
    };
    add_folder(nvcc::installation() / "share/kernport/cuda", "kernport/runtime-shim/cuda");
    add_folder(nvcc::installation() / "include/cuda", "kernport/runtime-shim/include/cuda");
    if (target_ == Target::Openmp)
      add_folder(nvcc::installation() / "include/kernport", "kernport/runtime-shim/include/kernport");
  }

  const Project& project_;
  Target target_;
  Path root_;
  std::set<Path> inputs_;
  cuda::Edits edits_;
  std::map<const Source*, std::vector<cuda::HostSymbol>> symbols_;
  std::set<std::string> program_names_;
  std::map<Path, std::string> files_;
  std::vector<BuildSource> build_;
};

}  // namespace

std::vector<DeviceCode> require_device_code(const Project& project) {
  Obstacles obstacles;
  std::vector<DeviceCode> programs = translate_device_code(project, obstacles);
  for (const UnsupportedUse& use : obstacles.unsupported) obstacles.errors.push_back(to_string(use));
  if (!obstacles.empty()) throw SourceError(fmt::to_string(fmt::join(obstacles.errors, "\n")));
  for (const DeviceCode& code : programs) std::cerr << code.program.warnings;
  return programs;
}

void port_project(const Project& project, Target target, const Path& output) {
  if (fs::exists(output) && !fs::is_directory(output))
    throw std::runtime_error("'" + output.string() + "' is not a folder");
  if (fs::exists(output) && fs::equivalent(output, project.folder) && !project.other_files.empty()) {
    throw std::runtime_error("the output folder cannot be the input's");
  }
  std::vector<OutputFile> files;
  for (auto& [path, text] : Porter(project, target).files()) {
    const bool is_there = fs::exists(output / path);
    if (is_there && read_file(output / path) != text) {
      throw std::runtime_error("'" + (output / path).string() +
                               "' would be replaced; remove it, or choose another output folder");
    }
    if (!is_there) files.push_back({output / path, std::move(text)});
  }
  for (const OutputFile& file : files) {
    fs::create_directories(file.path.parent_path());
    write_all({file});
  }
}

}  // namespace kernport::port
