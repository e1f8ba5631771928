// `kernport run` writes its command line down as a case, and shows what the kernel changed.
#include <fmt/format.h>

#include <algorithm>

#include "harness/backends/discovery.h"
#include "harness/cases/case.h"
#include "harness/cases/npy.h"
#include "harness/commands/console.h"
#include "harness/commands/options.h"

namespace kernport::harness {
namespace {

/// Makes the nodes of a case, each of which blames `word` of the command line for its mistakes.
class Maker {
 public:
  explicit Maker(const std::string& word) : location_{intern(word), 1, 1} {}

  Node text(std::string key, std::string value) const {
    return {Node::Kind::String, location_, std::move(key), std::move(value)};
  }
  Node number(std::string key, long double value) const {
    return {Node::Kind::Number, location_, std::move(key), "", value};
  }
  Node object(std::string key, std::vector<Node> members) const {
    return {Node::Kind::Object, location_, std::move(key), "", 0, std::move(members)};
  }
  Node list(std::string key, const std::vector<std::string>& texts) const {
    Node node{Node::Kind::List, location_, std::move(key)};
    for (const std::string& item : texts) node.children.push_back(text("", item));
    return node;
  }

  /// Splits at the commas that are outside parentheses.
  Node values(std::string key, const std::string& items) const {
    std::vector<std::string> parts(1);
    int depth = 0;
    for (const char c : items) {
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (c == ',' && depth == 0) {
        parts.emplace_back();
      } else {
        parts.back() += c;
      }
    }
    Node node = list(std::move(key), parts);
    // An expression has only a double's precision, which is too little for a `long`.
    for (Node& item : node.children) {
      const bool is_integer =
          item.string.find_first_not_of("0123456789", item.string.starts_with('-') ? 1 : 0) == std::string::npos;
      if (is_integer && item.string.size() > 15) item = number("", std::stold(item.string));
    }
    return node;
  }

 private:
  Location location_;
};

/// From "TYPE[COUNT]" or "TYPE[COUNT]=CONTENTS".
Node make_buffer(const Maker& make, const std::string& name, const std::string& word, size_t seed) {
  const size_t open = word.find('[');
  const size_t close = word.find(']', open);
  if (close == std::string::npos || (close + 1 < word.size() && word[close + 1] != '=')) {
    throw std::runtime_error("a buffer is TYPE[COUNT] or TYPE[COUNT]=CONTENTS, not '" + word + "'");
  }
  Node buffer = make.object(name, {make.text("type", word.substr(0, open))});
  if (close > open + 1) buffer.children.push_back(make.text("count", word.substr(open + 1, close - open - 1)));
  if (close + 1 == word.size()) return buffer;

  const std::string contents = word.substr(close + 2);
  const Node values = make.values("values", contents);
  if (contents == "random") {
    buffer.children.push_back(make.object("random", {make.number("seed", seed)}));
  } else {
    buffer.children.push_back(values.children.size() > 1 || close == open + 1 ? values
                                                                              : make.text("formula", contents));
  }
  return buffer;
}

Node make_case(const RunOptions& options) {
  const Maker make("the command line");
  Node buffers = make.object("buffers", {});
  Node arguments = make.list("args", {});
  for (const std::string& word : options.arguments) {
    const Maker here("'" + word + "'");
    const size_t position = arguments.children.size() + 1;
    const std::string name = fmt::format("arg{}", position);
    const size_t colon = word.find(':');
    if (word.ends_with(".npy")) {
      const std::string type(name_of(NpyFile(word).scalar()));
      buffers.children.push_back(here.object(name, {here.text("type", type), here.text("file", word)}));
    } else if (word.find('[') != std::string::npos) {
      buffers.children.push_back(make_buffer(here, name, word, position));
    } else if (colon != std::string::npos) {
      const std::string type = word.substr(0, colon);
      const std::string value = word.substr(colon + 1);
      arguments.children.push_back(
          here.object("", {type == "local" ? here.text(type, value) : here.values(type, value)}));
      continue;
    } else {
      throw std::runtime_error("'" + word + "' is no argument; write int:5, 'float[16]', local:256 or FILE.npy");
    }
    arguments.children.push_back(here.text("", name));
  }

  Node launch = make.object("", {make.text("kernel", options.kernel), make.list("global", options.global), arguments});
  if (!options.local.empty()) launch.children.push_back(make.list("local", options.local));
  Node launches = make.list("launches", {});
  launches.children.push_back(launch);
  std::vector<std::string> build_options = options.build_options;
  for (const std::string& macro : options.defines) build_options.push_back("-D" + macro);
  return make.object("", {make.number("version", kCaseVersion), make.text("source", options.source),
                          make.list("options", build_options), buffers, launches});
}

Problem make_problem(const RunOptions& options) try {
  return {Case(make_case(options), std::filesystem::current_path()).instantiate(""),
          {},
          Seconds(options.backends.timeout_seconds)};
} catch (const SourceError& error) {
  constexpr std::string_view kPlace = ":1:1: error";  // means nothing on a command line
  std::string message = error.what();
  throw std::runtime_error(message.erase(message.find(kPlace), kPlace.size()));
}

std::string describe_values(const Buffer& buffer, const std::byte* data) {
  constexpr size_t kShownAtEachEnd = 16;
  const std::vector<Field>& fields = buffer.type.fields;
  const size_t scalars = buffer.count * fields.size();
  std::string text;
  for (size_t i = 0; i < scalars; ++i) {
    if (i == kShownAtEachEnd && scalars > 2 * kShownAtEachEnd) {
      text += " ...";
      i = scalars - kShownAtEachEnd;
    }
    const Field& field = fields[i % fields.size()];
    const std::byte* place = data + i / fields.size() * buffer.type.size + field.offset;
    const bool is_unwritten = !buffer.contents && size_of(field.scalar) > 1 && is_poison(place, size_of(field.scalar));
    text += " " + (is_unwritten ? "_" : format_scalar(field.scalar, place));
  }
  return text;
}

void show_changes(const Problem& problem, const SharedMemory& outputs, const Path& folder) {
  for (const Buffer& buffer : problem.workload().buffers) {
    const std::byte* data = outputs.data() + buffer.offset;
    if (buffer.contents && std::memcmp(data, problem.inputs().data() + buffer.offset, buffer.bytes()) == 0) continue;
    print_line(fmt::format("{} {}[{}]:{}", buffer.name, buffer.type.name, buffer.count, describe_values(buffer, data)));
    if (!folder.empty()) write_npy(folder / (buffer.name + ".npy"), buffer.type, {data, buffer.bytes()});
  }
}

}  // namespace

int run_command(const RunOptions& options) {
  catch_interrupts();
  const Problem problem = make_problem(options);
  Backends backends = find_backends(options.backends.drivers);
  if (backends.empty()) throw std::runtime_error("there is no back end to run on");
  backends = options.backends.patterns.empty() ? Backends{backends.front()}
                                               : select_backends(backends, options.backends.patterns);

  int status = 0;
  for (const auto& backend : backends) {
    if (backends.size() > 1) print_line(backend->info().name + ":");
    Trial trial = run_trial(problem, *backend);
    if (!trial.session) {
      fmt::print(stderr, "{} on {}: {}: {}\n{}", options.source, backend->info().name, name_of(trial.result.outcome),
                 trial.result.message, trial.result.log);
      status = 1;
      continue;
    }
    fmt::print("{}", trial.session->output());
    const bool needs_own_folder = backends.size() > 1 && !options.output_folder.empty();
    show_changes(problem, *trial.outputs,
                 needs_own_folder ? Path(options.output_folder) / backend->info().name : Path(options.output_folder));
  }
  return status;
}

}  // namespace kernport::harness
