#include "harness/cases/case.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace kernport::harness {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxSteps = 200'000;
constexpr size_t kBufferAlignment = 4096;

size_t installed_memory() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

std::vector<std::byte> read_hexadecimal(const Node& node) {
  const std::string& digits = node.text();
  std::vector<std::byte> bytes;
  for (size_t i = 0; i + 2 <= digits.size(); i += 2) {
    unsigned value = 0;
    if (std::from_chars(&digits[i], &digits[i + 2], value, 16).ptr == &digits[i + 2]) bytes.push_back(std::byte(value));
  }
  if (bytes.empty() || 2 * bytes.size() != digits.size()) node.fail("expected pairs of hexadecimal digits");
  return bytes;
}

class WorkloadReader {
 public:
  WorkloadReader(const Node& root, const Path& folder) : root_(root) { workload_.folder = folder; }

  Workload read(const std::string& size, const Parameters& overrides) {
    read_parameters(size, overrides);
    if (const Node* output = root_.find("stdout")) workload_.expected_output = read_output(*output);
    if (const Node* bytes = root_.find("bytes")) workload_.bytes = not_negative(*bytes);
    if (const Node* operations = root_.find("operations")) workload_.operations = not_negative(*operations);
    if (const Node* program = root_.find("program")) {
      root_.allow_only({"$schema", "version", "description", "program", "stdout", "requires", "bytes", "operations"});
      workload_.program = root_.texts_of("program");
      if (workload_.program.empty()) program->fail("'program' needs a command");
    } else {
      read_kernels();
    }
    workload_.required_features = root_.texts_of("requires");
    return std::move(workload_);
  }

 private:
  void read_parameters(const std::string& size, const Parameters& overrides) {
    const auto define = [&](const Node& node) {
      if (evaluator_.has(node.key)) node.fail(fmt::format("'{}' is already a parameter of the size", node.key));
      const auto given = overrides.find(node.key);
      evaluator_.set(node.key, given == overrides.end() ? static_cast<double>(evaluator_.number(node)) : given->second,
                     node);
    };
    if (!size.empty()) std::ranges::for_each(root_.at("sizes").at(size).members(), define);
    std::ranges::for_each(root_.members_of("parameters"), define);
  }

  void read_kernels() {
    workload_.source = existing_file(root_.at("source"));
    workload_.options = root_.texts_of("options");
    for (const Node& macro : root_.members_of("defines")) {
      const long double value = evaluator_.number(macro);
      workload_.options.push_back(value == std::floor(value)
                                      ? fmt::format("-D{}={:.0f}", macro.key, value)
                                      : fmt::format("-D{}={}", macro.key, static_cast<double>(value)));
    }
    for (const Node& type : root_.members_of("types")) read_struct(type);
    for (const Node& buffer : root_.members_of("buffers")) read_buffer(buffer);
    if (const Node* setup = root_.find("setup")) workload_.setup = read_function(*setup);
    if (const Node* reference = root_.find("reference")) read_reference(*reference);

    const std::map<std::string, size_t> first_names = buffer_named_;
    read_steps(root_.at("launches"));
    if (workload_.launches.empty()) root_.at("launches").fail("nothing is launched");
    for (const Node& entry : root_.members_of("expect")) {
      const size_t final_buffer = buffer_index(entry.key, entry);
      read_expectation(entry, {first_names.at(entry.key), final_buffer});
    }
  }

  Path existing_file(const Node& node) const {
    const Path path = workload_.folder / node.text();
    if (!fs::is_regular_file(path)) node.fail(fmt::format("there is no file '{}'", node.text()));
    return path;
  }

  double not_negative(const Node& node) const {
    const auto value = static_cast<double>(evaluator_.number(node));
    if (!(value >= 0) || std::isinf(value)) node.fail(fmt::format("'{}' cannot be {}", node.key, value));
    return value;
  }

  std::string read_output(const Node& node) const {
    if (node.kind != Node::Kind::Object) return node.text();
    node.allow_only({"file"});
    return read_text(existing_file(node.at("file")));
  }

  DataType type_named(const std::string& name, const Node& place) const {
    std::optional<DataType> type = types_.find(name);
    if (!type) place.fail(fmt::format("unknown type '{}'", name));
    return std::move(*type);
  }

  void read_struct(const Node& node) {
    if (types_.find(node.key) || node.key == "local" || node.key == "bytes") node.fail("this name is taken");
    if (node.members().empty()) node.fail("a struct needs a member");
    std::vector<std::pair<std::string, DataType>> members;
    for (const Node& member : node.members()) members.emplace_back(member.key, type_named(member.text(), member));
    types_.define_struct(node.key, members);
  }

  /// The count that `node` states, or else the one that its contents have, or else `otherwise`.
  size_t read_count(const Node& node, const std::optional<Contents>& contents, size_t otherwise) const {
    const std::optional<size_t> own = contents ? contents->count : std::nullopt;
    const Node* stated = node.find("count");
    const size_t count = stated != nullptr ? evaluator_.whole_number(*stated) : own.value_or(otherwise);
    if (own && count != *own) node.fail(fmt::format("'count' is {}, but {} elements are given", count, *own));
    if (count == 0) node.fail(fmt::format("'{}' needs a 'count' of at least 1", node.key));
    return count;
  }

  void read_buffer(const Node& node) {
    node.allow_only({"type", "count", "fill", "values", "formula", "random", "file"});
    Buffer buffer{node.key, type_named(node.at("type").text(), node.at("type"))};
    buffer.contents = read_contents(node, buffer.type, evaluator_, workload_.folder);
    buffer.count = read_count(node, buffer.contents, 0);
    buffer.offset = workload_.image_bytes;
    if (buffer.count > installed_memory() / buffer.type.size || buffer.offset + buffer.bytes() > installed_memory()) {
      node.fail("the buffers are larger than this machine's memory");
    }
    workload_.image_bytes += (buffer.bytes() / kBufferAlignment + 1) * kBufferAlignment;
    buffer_named_[node.key] = workload_.buffers.size();
    workload_.buffers.push_back(std::move(buffer));
  }

  size_t buffer_index(const std::string& name, const Node& place) const {
    const auto buffer = buffer_named_.find(name);
    if (buffer == buffer_named_.end()) place.fail(fmt::format("there is no buffer '{}'", name));
    return buffer->second;
  }

  Argument read_argument(const Node& node) const {
    if (node.kind == Node::Kind::Null) return {Argument::Kind::Null};
    if (node.kind == Node::Kind::String) return {Argument::Kind::Buffer, buffer_index(node.string, node)};
    if (node.kind != Node::Kind::Object || node.children.size() != 1) {
      node.fail("expected a buffer's name, or one type with its value, such as {\"int\": 1}");
    }
    const Node& value = node.children.front();
    if (value.key == "local") return {Argument::Kind::Local, evaluator_.whole_number(value)};
    if (value.key == "bytes") return {Argument::Kind::Value, 0, read_hexadecimal(value)};
    const DataType type = type_named(value.key, value);
    Argument argument{Argument::Kind::Value, 0, read_values(value, type, evaluator_)};
    if (argument.value.size() != type.size) value.fail(fmt::format("this is more than one {}", type.name));
    if (type.fields.front().path.empty()) argument.scalar = type.fields.front().scalar;
    return argument;
  }

  std::vector<Argument> read_arguments(const Node& owner) const {
    std::vector<Argument> arguments;
    if (const Node* list = owner.find("args")) {
      for (const Node& node : list->list()) arguments.push_back(read_argument(node));
    }
    return arguments;
  }

  HostFunction read_function(const Node& node) const {
    node.allow_only({"source", "function", "args"});
    HostFunction function{existing_file(node.at("source")),
                          {node.at("function").text(), {1}, {}, {}, read_arguments(node)}};
    if (std::ranges::count(function.call.arguments, Argument::Kind::Local, &Argument::kind) != 0) {
      node.at("args").fail("a C function cannot take local memory");
    }
    return function;
  }

  void read_reference(const Node& node) {
    if (const Node* backend = node.find("backend")) {
      node.allow_only({"backend"});
      workload_.reference_backend = backend->text();
    } else {
      workload_.reference_function = read_function(node);
    }
  }

  void read_steps(const Node& steps) {
    for (const Node& step : steps.list()) {
      if (step.find("for") != nullptr) {
        read_loop(step);
      } else if (step.find("swap") != nullptr) {
        read_swap(step);
      } else {
        read_launch(step);
      }
    }
  }

  void read_loop(const Node& node) {
    node.allow_only({"for", "from", "while", "next", "launches"});
    const Node& variable = node.at("for");
    if (evaluator_.has(variable.text())) variable.fail(fmt::format("'{}' is already a parameter", variable.text()));
    const auto value_of = [&](std::string_view key, double otherwise) {
      const Node* given = node.find(key);
      return given == nullptr ? otherwise : static_cast<double>(evaluator_.number(*given));
    };
    for (double value = value_of("from", 0);; value = value_of("next", value + 1)) {
      evaluator_.set(variable.text(), value, variable);
      if (evaluator_.number(node.at("while")) == 0) break;
      if (++steps_ > kMaxSteps) node.fail(fmt::format("the loops take more than {} steps", kMaxSteps));
      read_steps(node.at("launches"));
    }
    evaluator_.unset(variable.text());
  }

  void read_swap(const Node& node) {
    node.allow_only({"swap"});
    const std::vector<std::string> names = node.texts_of("swap");
    if (names.size() != 2) node.fail("'swap' takes two buffers");
    const Buffer& first = workload_.buffers[buffer_index(names[0], node)];
    const Buffer& second = workload_.buffers[buffer_index(names[1], node)];
    if (first.type.name != second.type.name || first.count != second.count) {
      node.fail("swapped buffers need the same type and count");
    }
    std::swap(buffer_named_[names[0]], buffer_named_[names[1]]);
  }

  void read_launch(const Node& node) {
    node.allow_only({"kernel", "global", "local", "offset", "args"});
    const size_t dimensions = node.at("global").list().size();
    if (dimensions < 1 || dimensions > 3) node.at("global").fail("a launch has 1 to 3 dimensions");
    const auto read_range = [&](std::string_view key) {
      std::vector<size_t> range;
      if (const Node* given = node.find(key)) {
        if (given->list().size() != dimensions) given->fail(fmt::format("'{}' needs as many numbers as 'global'", key));
        for (const Node& extent : given->list()) {
          range.push_back(evaluator_.whole_number(extent));
          if (range.back() == 0 && key != "offset") extent.fail("a size cannot be 0");
        }
      }
      return range;
    };
    workload_.launches.push_back({node.at("kernel").text(), read_range("global"), read_range("local"),
                                  read_range("offset"), read_arguments(node)});
  }

  Tolerance read_tolerance(const Node& entry) const {
    Tolerance tolerance;
    const Node* own = entry.find("tolerance");
    if (const Node* node = own != nullptr ? own : root_.find("tolerance")) {
      node->allow_only({"absolute", "relative", "ulp"});
      if (const Node* absolute = node->find("absolute")) tolerance.absolute = not_negative(*absolute);
      if (const Node* relative = node->find("relative")) tolerance.relative = not_negative(*relative);
      if (const Node* ulp = node->find("ulp")) tolerance.ulp = not_negative(*ulp);
    }
    if (own != nullptr) tolerance.absolute_for_integers = tolerance.absolute;
    if (const Node* outliers = entry.find("outliers")) {
      tolerance.outliers = not_negative(*outliers);
      if (tolerance.outliers >= 1) outliers->fail("'outliers' is a fraction below 1");
    }
    if (const Node* order = entry.find("order")) {
      if (order->text() != "any") order->fail("'order' can only be \"any\"");
      tolerance.any_order = true;
    }
    return tolerance;
  }

  void read_expectation(const Node& entry, Expectation expectation) {
    entry.allow_only({"fill", "values", "formula", "file", "tolerance", "count", "order", "outliers"});
    const Buffer& buffer = workload_.buffers[expectation.buffer];
    expectation.contents = read_contents(entry, buffer.type, evaluator_, workload_.folder);
    if (!expectation.contents && !workload_.reference_function && workload_.reference_backend.empty()) {
      entry.fail(fmt::format("'{}' has no expected values, and the case has no 'reference'", entry.key));
    }
    expectation.count = read_count(entry, expectation.contents, buffer.count);
    if (expectation.count > buffer.count || (expectation.count < buffer.count && entry.find("count") == nullptr)) {
      entry.fail(fmt::format("{} elements are expected, but the buffer has {}", expectation.count, buffer.count));
    }
    expectation.tolerance = read_tolerance(entry);
    workload_.expectations.push_back(std::move(expectation));
  }

  const Node& root_;
  Evaluator evaluator_;
  TypeTable types_;
  std::map<std::string, size_t> buffer_named_;
  size_t steps_ = 0;
  Workload workload_;
};

}  // namespace

Case Case::read(const Path& file) {
  return {parse_document(read_text(file), file.string()), fs::absolute(file).parent_path()};
}

Case::Case(Node document, Path folder) : document_(std::move(document)), folder_(std::move(folder)) {
  const Node& version = document_.at("version");
  if (version.kind != Node::Kind::Number || version.number != kCaseVersion) {
    version.fail(fmt::format("this Kernport reads cases of version {}", kCaseVersion));
  }
  document_.allow_only({"$schema",   "version",    "description", "source",  "options", "defines",  "requires",
                        "sizes",     "parameters", "types",       "buffers", "setup",   "launches", "expect",
                        "reference", "tolerance",  "program",     "stdout",  "tune",    "bytes",    "operations"});
  for (const Node& tuned : document_.members_of("tune")) {
    if (!has_parameter(tuned.key)) tuned.fail(fmt::format("there is no parameter '{}'", tuned.key));
    const auto numbers = static_cast<size_t>(std::ranges::count(tuned.list(), Node::Kind::Number, &Node::kind));
    if (numbers == 0 || numbers != tuned.list().size()) tuned.fail("expected a list of numbers");
  }
}

std::string Case::choose_size(const std::string& wanted) const {
  const std::vector<Node>& sizes = document_.members_of("sizes");
  if (sizes.size() < 2) return sizes.empty() ? "" : sizes.front().key;
  if (document_.at("sizes").find(wanted) == nullptr) {
    document_.at("sizes").fail(fmt::format("there is no size '{}'; choose one with --size", wanted));
  }
  return wanted;
}

SearchSpace Case::search_space() const {
  SearchSpace space;
  for (const Node& tuned : document_.members_of("tune")) {
    for (const Node& value : tuned.list()) space[tuned.key].push_back(static_cast<double>(value.number));
  }
  return space;
}

bool Case::has_parameter(const std::string& name) const {
  const auto defines_it = [&](const Node& group) { return group.find(name) != nullptr; };
  const Node* parameters = document_.find("parameters");
  return (parameters != nullptr && defines_it(*parameters)) ||
         std::ranges::any_of(document_.members_of("sizes"), defines_it);
}

bool Case::checks_something() const {
  return !document_.members_of("expect").empty() || document_.find("stdout") != nullptr ||
         document_.find("program") != nullptr;
}

Workload Case::instantiate(const std::string& size, const Parameters& overrides) const {
  return WorkloadReader(document_, folder_).read(size, overrides);
}

std::vector<CaseFile> find_cases(const std::vector<Path>& paths) {
  std::vector<CaseFile> cases;
  const auto add = [&](const Path& file, std::string name) {
    if (name.ends_with(kCaseSuffix)) name.resize(name.size() - kCaseSuffix.size());
    cases.push_back({std::move(name), file});
  };
  for (const Path& path : paths) {
    if (!fs::exists(path)) throw std::runtime_error("there is no file or folder " + path.string());
    if (!fs::is_directory(path)) {
      add(path, path.filename());
      continue;
    }
    // With several folders, each one's name tells their cases apart.
    const Path prefix = paths.size() > 1 ? fs::canonical(path).filename() : Path();
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
      if (entry.path().string().ends_with(kCaseSuffix))
        add(entry.path(), prefix / entry.path().lexically_relative(path));
    }
  }
  std::ranges::sort(cases, {}, &CaseFile::name);
  const auto repeated = std::ranges::adjacent_find(cases, {}, &CaseFile::name);
  if (repeated != cases.end()) {
    throw std::runtime_error(fmt::format("{} and {} would both be named '{}'", repeated->path.string(),
                                         (repeated + 1)->path.string(), repeated->name));
  }
  return cases;
}

}  // namespace kernport::harness
