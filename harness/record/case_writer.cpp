#include "harness/record/case_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <tuple>

#include "harness/cases/case.h"
#include "harness/cases/npy.h"
#include "harness/record/program_copy.h"

namespace kernport::harness {
namespace {

using Json = nlohmann::ordered_json;

bool is_changed(const CapturedBuffer& buffer) { return buffer.before != buffer.after; }

/// First the launch nearest the middle, as the most typical; then the first, the last and those between.
std::vector<const Capture*> choose(std::vector<const Capture*> captures, size_t keep) {
  std::erase_if(captures, [](const Capture* capture) {
    return !capture->obstacle.empty() || std::ranges::none_of(capture->buffers, is_changed);
  });
  if (captures.empty()) return {};
  // The numbers are powers of two, so the last but one is between a quarter and a half of the way.
  const size_t middle = captures.back()->number / 2;
  const size_t first = captures.front()->number;
  std::ranges::sort(captures, {}, [&](const Capture* capture) {
    return std::tuple(capture->number != middle, capture->number != first, ~capture->number, capture);
  });
  captures.resize(std::min(captures.size(), keep));
  return captures;
}

/// Sums that cancel have errors as large as those of their neighbours, so values are also allowed a share of this.
double typical_change(const DataType& type, const std::string& before, const std::string& after) {
  long double sum = 0;
  size_t count = 0;
  for (size_t start = 0; start < after.size(); start += type.size) {
    for (const Field& field : type.fields) {
      const size_t offset = start + field.offset;
      if (!is_floating(field.scalar) || std::memcmp(&before[offset], &after[offset], size_of(field.scalar)) == 0)
        continue;
      const long double value = read_scalar(field.scalar, reinterpret_cast<const std::byte*>(&after[offset]));
      if (!std::isfinite(value) || value == 0) continue;
      sum += std::log2(std::abs(static_cast<double>(value)));
      ++count;
    }
  }
  // The geometric mean, so that a few huge values, such as "infinite" distances, do not excuse all the others.
  return count == 0 ? 0 : std::exp2(static_cast<double>(sum / count));
}

class CaseMaker {
 public:
  CaseMaker(const Capture& capture, const ProgramCopy& program, const CaseWriterOptions& options)
      : capture_(capture),
        program_(program),
        options_(options),
        parameters_(program.declarations.parameters_of(capture.launch.kernel)),
        names_(capture.buffers.size()) {
    if (parameters_.size() != capture.launch.arguments.size()) parameters_.assign(capture.launch.arguments.size(), {});
  }

  std::string make() {
    const KernelLaunch& launch = capture_.launch;
    Json step = {{"kernel", launch.kernel}, {"global", launch.global}};
    if (!launch.local.empty()) step["local"] = launch.local;
    if (!launch.offset.empty()) step["offset"] = launch.offset;
    step["args"] = Json::array();
    for (size_t i = 0; i < parameters_.size(); ++i) step["args"].push_back(describe_argument(i));

    Json types = Json::object();
    for (const StructDefinition& definition : program_.declarations.structs()) {
      for (const Parameter& member : definition.members) types[definition.name][member.name] = member.type;
    }
    return format({{"version", kCaseVersion},
                   {"description",
                    fmt::format("Launch {} of {}, recorded on {}", capture_.number, launch.kernel, capture_.platform)},
                   {"source", program_.source},
                   {"options", program_.options},
                   {"types", types},
                   {"buffers", buffers_},
                   {"launches", Json::array({step})},
                   {"expect", expectations_}});
  }

 private:
  /// One line for each member of each section.
  static std::string format(const Json& document) {
    const auto dump = [](const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); };
    std::vector<std::string> sections;
    for (const auto& [key, section] : document.items()) {
      if (section.empty()) continue;
      std::vector<std::string> lines;
      if (section.is_object()) {
        for (const auto& [name, value] : section.items())
          lines.push_back(fmt::format("    {}: {}", dump(name), dump(value)));
      }
      sections.push_back(lines.empty() ? fmt::format("  \"{}\": {}", key, dump(section))
                                       : fmt::format("  \"{}\": {{\n{}\n  }}", key, fmt::join(lines, ",\n")));
    }
    return fmt::format("{{\n{}\n}}\n", fmt::join(sections, ",\n"));
  }

  Json describe_argument(size_t index) {
    const Argument& argument = capture_.launch.arguments[index];
    const Parameter& parameter = parameters_[index];
    if (argument.kind == Argument::Kind::Buffer) {
      if (names_[argument.number].empty()) add_buffer(argument.number, index);
      return names_[argument.number];
    }
    if (parameter.is_pointer && !parameter.is_local) return nullptr;
    if (argument.kind == Argument::Kind::Local) return {{"local", argument.number}};
    return describe_value(argument.value, parameter.type);
  }

  Json describe_value(const std::vector<std::byte>& bytes, const std::string& type_name) const {
    Json raw = {{"bytes", fmt::format("{:02x}", fmt::join(bytes, ""))}};
    const std::optional<DataType> type = program_.declarations.types().find(type_name);
    if (!type || type->size != bytes.size() || !type->dense_scalar()) return raw;
    Json values;
    for (const Field& field : type->fields) {
      const long double value = read_scalar(field.scalar, &bytes[field.offset]);
      if (!std::isfinite(value)) return raw;
      values.push_back(is_floating(field.scalar) ? Json(static_cast<double>(value))
                                                 : Json::parse(format_scalar(field.scalar, &bytes[field.offset])));
    }
    return {{type_name, values.size() == 1 ? values.front() : values}};
  }

  void add_buffer(size_t number, size_t parameter_index) {
    const Parameter& parameter = parameters_[parameter_index];
    const CapturedBuffer& buffer = capture_.buffers[number];
    std::optional<DataType> type = program_.declarations.types().find(parameter.type);
    if (!type) type = TypeTable().find("uchar");
    const std::string before = read_elements(buffer.before, *type);

    const std::string& name = names_[number] =
        parameter.name.empty() ? fmt::format("arg{}", parameter_index + 1) : parameter.name;
    buffers_[name] = {{"type", type->name}, {"file", store(*type, before)}};
    if (!is_changed(buffer)) return;
    const std::string after = read_elements(buffer.after, *type);
    expectations_[name] = {{"file", store(*type, after)}};
    if (std::ranges::none_of(type->fields, is_floating, &Field::scalar)) return;

    const bool is_double = std::ranges::count(type->fields, Scalar::Double, &Field::scalar) == std::ssize(type->fields);
    const double relative = is_double ? options_.tolerance * options_.tolerance : options_.tolerance;
    Json& tolerance = expectations_[name]["tolerance"] = {{"relative", relative}};
    // `absolute` would loosen a struct's integers too, unless it is below 1.
    const double absolute = relative * typical_change(*type, before, after);
    tolerance["absolute"] =
        std::ranges::all_of(type->fields, is_floating, &Field::scalar) ? absolute : std::min(absolute, 0.5);
  }

  /// A buffer that ends inside an element is padded.
  std::string read_elements(const std::string& hash, const DataType& type) const {
    std::string bytes = read_file(options_.capture_folder / hash);
    bytes.resize((bytes.size() + type.size - 1) / type.size * type.size);
    return bytes;
  }

  /// Cases share files with equal contents.
  std::string store(const DataType& type, const std::string& bytes) const {
    std::string file =
        fmt::format("data/{}-{}.npy", hash_of(bytes), name_of(type.dense_scalar().value_or(Scalar::Uchar)));
    if (!exists(options_.case_folder / file))
      write_npy(options_.case_folder / file, type, std::as_bytes(std::span(bytes)));
    return file;
  }

  const Capture& capture_;
  const ProgramCopy& program_;
  const CaseWriterOptions& options_;
  std::vector<Parameter> parameters_;
  std::vector<std::string> names_;  // of the buffers
  Json buffers_;
  Json expectations_;
};

/// Takes a name that is free, or that already has these contents.
Path write_new_case(const Path& folder, const std::string& stem, const std::string& text) {
  for (int copy = 1;; ++copy) {
    Path file = folder / fmt::format("{}{}{}", stem, copy == 1 ? "" : fmt::format("-v{}", copy), kCaseSuffix);
    if (exists(file) && read_file(file) != text) continue;
    write_file(file, text);
    return file;
  }
}

}  // namespace

WrittenCases write_cases(const CaseWriterOptions& options) {
  const std::vector<Capture> captures = read_captures(options.capture_folder);
  std::map<std::tuple<std::string, std::string, std::string>, std::vector<const Capture*>> kernels;
  for (const Capture& capture : captures)
    kernels[{capture.launch.kernel, capture.source, capture.options}].push_back(&capture);

  WrittenCases written;
  for (const auto& [key, launches] : kernels) {
    const Capture& first = *launches.front();
    const std::vector<const Capture*> chosen = choose(launches, options.keep);
    if (chosen.empty()) {
      written.omissions.push_back(
          fmt::format("{}: {}", first.launch.kernel,
                      first.obstacle.empty() ? "it changed no buffer, so there is nothing to check" : first.obstacle));
      continue;
    }
    const ProgramCopy program = copy_program(first, options.case_folder);
    for (const Capture* capture : chosen) {
      const std::string stem = capture->launch.kernel + (chosen.size() > 1 ? fmt::format("-{}", capture->number) : "");
      written.files.push_back(write_new_case(options.case_folder, stem, CaseMaker(*capture, program, options).make()));
    }
  }
  return written;
}

}  // namespace kernport::harness
