#include "translator/tools/nvcc/options.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <functional>
#include <stdexcept>

#include "harness/support/files.h"

namespace kernport::nvcc {
namespace {

namespace fs = std::filesystem;
using Value = const std::string&;

enum class Takes { Nothing, Value, List };

struct Rule {
  std::string_view names;  // with spaces between them
  Takes takes;
  std::function<void(Options&, Value)> apply;
};

Words split_like_shell(llvm::StringRef text) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

/// The toolkit's headers would hide Kernport's.
bool is_toolkit_folder(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / "crt/host_defines.h", ignored);
}

/// Kernport's runtime stands in for some of these. A program that uses another is stopped at its #include.
bool is_toolkit_library(llvm::StringRef name) {
  name.consume_back("_static");
  return llvm::is_contained({"cudart", "cuda", "cudadevrt", "culibos", "nvToolsExt", "cublas", "cublasLt", "cufft",
                             "curand", "cusolver", "cusparse", "nvrtc"},
                            name);
}

auto aim(Goal goal) {
  return [=](Options& options, Value) { options.goal = goal; };
}
auto turn_on(bool Options::* flag) {
  return [=](Options& options, Value) { options.*flag = true; };
}
auto store(std::string Options::* field) {
  return [=](Options& options, Value value) { options.*field = value; };
}

/// Adds `flag` to a list, and the option's value, if it has one, as the next word.
auto pass(Words Options::* list, const char* flag) {
  return [=](Options& options, Value value) {
    if (list == &Options::preprocessor && (value.empty() || is_toolkit_folder(value))) return;
    (options.*list).emplace_back(flag);
    if (!value.empty()) (options.*list).push_back(value);
  };
}

void ignore(Options& /*options*/, Value /*value*/) {}

void add_host_options(Options& options, Value text) {
  for (const std::string& word : split_like_shell(text)) {
    const bool is_for_both_sides =
        word.size() > 2 && (word.starts_with("-D") || word.starts_with("-U") || word.starts_with("-I"));
    if (is_for_both_sides) options.preprocessor.insert(options.preprocessor.end(), {word.substr(0, 2), word.substr(2)});
    if (word.starts_with("-std=")) options.standard = word;
    if (!is_for_both_sides && !word.starts_with("-std=")) options.compiler.push_back(word);
  }
}

const std::vector<Rule>& rules() {
  using O = Options;
  static const std::vector<Rule> table = {
      {"-c --compile -dw --device-w", Takes::Nothing, aim(Goal::Objects)},
      {"-dc --device-c", Takes::Nothing, [](O& o, Value) { o.goal = Goal::Objects, o.is_relocatable = true; }},
      {"-dlink --device-link", Takes::Nothing, aim(Goal::DeviceLink)},
      {"-link --link", Takes::Nothing, aim(Goal::Program)},
      {"-lib --lib", Takes::Nothing, aim(Goal::Archive)},
      {"-run --run", Takes::Nothing, aim(Goal::Run)},
      {"-E --preprocess", Takes::Nothing, aim(Goal::Preprocess)},
      {"-V --version", Takes::Nothing, aim(Goal::Version)},
      {"-h --help", Takes::Nothing, aim(Goal::Help)},
      {"-M --generate-dependencies", Takes::Nothing,
       [](O& o, Value) { o.goal = Goal::Dependencies, o.dependencies.emplace_back("-M"); }},
      {"-MM --generate-nonsystem-dependencies", Takes::Nothing,
       [](O& o, Value) { o.goal = Goal::Dependencies, o.dependencies.emplace_back("-MM"); }},
      {"-MD --generate-dependencies-with-compile", Takes::Nothing, pass(&O::dependencies, "-MD")},
      {"-MMD --generate-nonsystem-dependencies-with-compile", Takes::Nothing, pass(&O::dependencies, "-MMD")},
      {"-MP --generate-dependency-targets", Takes::Nothing, pass(&O::dependencies, "-MP")},
      {"-MF --dependency-output", Takes::Value, pass(&O::dependencies, "-MF")},
      {"-MT --dependency-target-name", Takes::Value, pass(&O::dependencies, "-MT")},
      {"-o --output-file", Takes::Value, store(&O::output)},
      {"-odir --output-directory", Takes::Value, store(&O::output_folder)},
      {"-x --x", Takes::Value, store(&O::forced_language)},
      {"-ccbin --compiler-bindir", Takes::Value,
       [](O& o, Value v) { o.host_compiler = fs::is_directory(v) ? v + "/g++" : v; }},
      {"-std --std", Takes::Value, [](O& o, Value v) { o.standard = "-std=" + v; }},
      {"-I --include-path", Takes::List, pass(&O::preprocessor, "-I")},
      {"-isystem --system-include", Takes::List, pass(&O::preprocessor, "-isystem")},
      {"-include --pre-include", Takes::List, pass(&O::preprocessor, "-include")},
      {"-D --define-macro", Takes::Value, pass(&O::preprocessor, "-D")},
      {"-U --undefine-macro", Takes::List, pass(&O::preprocessor, "-U")},
      {"-O --optimize", Takes::Value, [](O& o, Value v) { o.compiler.push_back("-O" + v); }},
      {"-g --debug", Takes::Nothing, pass(&O::compiler, "-g")},
      {"-pg --profile", Takes::Nothing, pass(&O::compiler, "-pg")},
      {"-w --disable-warnings", Takes::Nothing, pass(&O::compiler, "-w")},
      {"-Xcompiler --compiler-options", Takes::List, add_host_options},
      {"-Xlinker --linker-options", Takes::List,
       [](O& o, Value v) {
         for (const std::string& word : split_like_shell(v)) o.linker.insert(o.linker.end(), {"-Xlinker", word});
       }},
      {"-l --library", Takes::List,
       [](O& o, Value v) {
         if (!is_toolkit_library(v)) o.linker.push_back("-l" + v);
       }},
      {"-L --library-path", Takes::List, [](O& o, Value v) { o.linker.push_back("-L" + v); }},
      {"-shared --shared", Takes::Nothing, pass(&O::linker, "-shared")},
      {"-run-args --run-args", Takes::List, [](O& o, Value v) { o.run_arguments.push_back(v); }},
      {"-rdc --relocatable-device-code", Takes::Value, [](O& o, Value v) { o.is_relocatable = v == "true"; }},
      {"-use_fast_math --use_fast_math", Takes::Nothing, turn_on(&O::fast_math)},
      {"-G --device-debug", Takes::Nothing, [](O& o, Value) { o.line_directives = o.debugs_device = true; }},
      {"-lineinfo --generate-line-info", Takes::Nothing, turn_on(&O::line_directives)},
      {"-keep --keep -save-temps --save-temps", Takes::Nothing, turn_on(&O::keeps_opencl)},
      {"-v --verbose", Takes::Nothing, turn_on(&O::is_verbose)},
      {"-dryrun --dryrun", Takes::Nothing, turn_on(&O::is_dry_run)},
      {"-ptx --ptx -cubin --cubin -fatbin --fatbin -cuda --cuda -optix-ir --optix-ir", Takes::Nothing,
       [](O&, Value) {
         throw std::runtime_error("there is no PTX or GPU binary to write; `kernport translate` gives the OpenCL C");
       }},
      // These choose among NVIDIA's processors, tune its compiler, or permit what is always permitted here.
      {"-arch --gpu-architecture -code --gpu-code -gencode --generate-code -m --machine -cudart --cudart -cudadevrt "
       "--cudadevrt "
       "-Xptxas --ptxas-options -Xnvlink --nvlink-options -Xfatbin -Xcudafe -Xcicc -maxrregcount --maxrregcount -t "
       "--threads "
       "-default-stream --default-stream -ftz --ftz -prec-div --prec-div -prec-sqrt --prec-sqrt -fmad --fmad -Werror "
       "--Werror "
       "-diag-suppress --diag-suppress -diag-warn --diag-warn -dopt --dopt -keep-dir --keep-dir -split-compile "
       "--split-compile",
       Takes::Value, ignore},
      {"-expt-relaxed-constexpr --expt-relaxed-constexpr -expt-extended-lambda --expt-extended-lambda -extended-lambda "
       "--extended-lambda -Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets -res-usage --resource-usage "
       "-restrict "
       "--restrict -forward-unknown-to-host-compiler --forward-unknown-to-host-compiler "
       "-forward-unknown-to-host-linker "
       "--forward-unknown-to-host-linker -allow-unsupported-compiler --allow-unsupported-compiler -dlto "
       "--dlink-time-opt "
       "-src-in-ptx --source-in-ptx -extra-device-vectorization --extra-device-vectorization -err-no "
       "--display-error-number "
       "-no-compress --no-compress -m64",
       Takes::Nothing, ignore},
  };
  return table;
}

const Rule* find_rule(llvm::StringRef name) {
  const auto rule =
      llvm::find_if(rules(), [&](const Rule& each) { return llvm::is_contained(llvm::split(each.names, ' '), name); });
  return rule == rules().end() ? nullptr : &*rule;
}

class Parser {
 public:
  explicit Parser(fs::path folder) : folder_(std::move(folder)) {}

  void parse(const Words& words, unsigned depth = 0) {
    if (depth > 16) throw std::runtime_error("files of options include each other");
    for (auto word = words.begin(); word != words.end(); ++word) {
      if (!word->starts_with('-')) {
        options.inputs.push_back(*word);
        continue;
      }
      auto [name, value] = llvm::StringRef(*word).split('=');
      bool has_value = name.size() < word->size();
      const bool is_file = name == "-optf" || name == "--options-file";
      if (!is_file && find_rule(name) == nullptr && word->size() > 2 &&
          std::string_view("IDUOLlox").find((*word)[1]) != std::string_view::npos) {
        name = llvm::StringRef(*word).take_front(2);
        value = llvm::StringRef(*word).drop_front(2);
        has_value = true;
      }
      const Rule* rule = find_rule(name);
      // `-Werror` alone, and `-Werror=...`, are the host compiler's.
      if ((rule == nullptr && !is_file) ||
          (name == "-Werror" && (word + 1 == words.end() || word[1].starts_with('-')))) {
        options.compiler.push_back(*word);
        continue;
      }
      if (!has_value && (is_file || rule->takes != Takes::Nothing)) {
        if (word + 1 == words.end()) throw std::runtime_error("'" + *word + "' needs a value");
        value = *++word;
      }
      if (is_file) parse(split_like_shell(harness::read_text(folder_ / value.str())), depth + 1);
      if (!is_file) apply(*rule, value);
    }
  }

  Options options;

 private:
  void apply(const Rule& rule, llvm::StringRef value) {
    if (rule.takes != Takes::List) return rule.apply(options, value.str());
    // Commas separate the items, except after a backslash, in quotes, and in -Wl,...
    std::string item;
    bool is_quoted = false;
    for (size_t i = 0; i <= value.size(); ++i) {
      const bool is_escaped = value.substr(i).starts_with("\\,");
      if (i == value.size() || (value[i] == ',' && !is_quoted && !item.starts_with("-Wl"))) {
        if (!item.empty()) rule.apply(options, std::exchange(item, {}));
      } else if (value[i] == '"') {
        is_quoted = !is_quoted;
      } else {
        item += value[is_escaped ? ++i : i];
      }
    }
  }

  fs::path folder_;
};

}  // namespace

void Options::resolve_paths(const fs::path& folder) {
  for (size_t i = 0; i < preprocessor.size(); i += 2) {
    std::string& value = preprocessor[i + 1];
    if (preprocessor[i] != "-D" && preprocessor[i] != "-U" && fs::exists(folder / value))
      value = fs::canonical(folder / value);
  }
}

Language Options::language_of(const fs::path& input) const {
  const std::string ending = input.extension();
  if (ending == ".o" || ending == ".a" || ending == ".so" ||
      input.filename().string().find(".so.") != std::string::npos)
    return Language::Object;
  const std::string kind = forced_language.empty() ? ending : "." + forced_language;
  if (kind == ".cu") return Language::Cuda;
  if (kind == ".c") return Language::C;
  if (kind == ".cpp" || kind == ".cc" || kind == ".cxx" || kind == ".c++" || kind == ".C") return Language::Cpp;
  throw std::runtime_error("cannot tell the language of '" + input.string() + "'; give -x cu, -x c++ or -x c");
}

Options parse_options(const Words& words, const fs::path& folder) {
  Parser parser(folder);
  parser.parse(words);
  return std::move(parser.options);
}

}  // namespace kernport::nvcc
