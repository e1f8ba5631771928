#include <nlohmann/json.hpp>

#include "harness/report/writers.h"
#include "harness/results/text.h"
#include "harness/support/embed.h"

KERNPORT_EMBED(page_markup, "harness/report/page.html")
KERNPORT_EMBED(page_style, "harness/report/page.css")
KERNPORT_EMBED(page_script, "harness/report/page.js")
KERNPORT_EMBED(chart_library, KERNPORT_CHART_JS)

namespace kernport::harness {
namespace {

using Json = nlohmann::json;

Json describe(Efficiency efficiency) { return efficiency ? Json(*efficiency) : Json(); }

Json describe(const std::optional<Result>& result) {
  if (!result) return {};
  Json json = {{"outcome", name_of(result->outcome)}};
  if (result->outcome != Outcome::Pass)
    json.update({{"size", result->size}, {"message", result->message}, {"log", result->log}});
  if (result->is_timed()) {
    json.update({{"seconds", result->median()},
                 {"time", format_seconds(result->median())},
                 {"spread", result->samples.size() > 1 ? Json(result->spread()) : Json()},
                 {"build", format_seconds(result->total_build_seconds())}});
  }
  return json;
}

Json describe(const Platform& platform) {
  const BackendRecord& backend = platform.backend;
  return {{"label", platform.label},
          {"machine", platform.machine.name},
          {"device", backend.device},
          {"driver", backend.platform + " " + backend.driver_version},
          {"settings", backend.settings},
          {"bandwidth", backend.peak_bytes_per_second},
          {"arithmetic", backend.peak_operations_per_second},
          {"commit", platform.commit},
          {"date", platform.date}};
}

Json describe(const Speedups& speedups) {
  return {{"summary", speedups.describe()}, {"hardware", speedups.hardware}, {"cases", speedups.cases}};
}

Json describe(const TuningTable& table) {
  return {{"name", table.name}, {"platforms", table.platforms}, {"rows", table.rows}};
}

Json describe(const CorrectnessRow& row);
Json describe(const TimingRow& row);

template <class Item>
Json describe(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(describe(item));
  return list;
}

Json describe(const CorrectnessRow& row) { return {{"name", row.name}, {"results", describe(row.worst)}}; }

Json describe(const TimingRow& row) {
  const auto with_portability = [](const std::vector<Efficiency>& efficiencies) {
    return Json{{"efficiencies", describe(efficiencies)},
                {"portability", describe(performance_portability(efficiencies))}};
  };
  return {{"name", row.label},
          {"results", describe(row.results)},
          {"application", with_portability(row.application)},
          {"architectural", with_portability(row.architectural)}};
}

/// Inside a script element, only '<' can start anything. In JSON it stands only in strings, which can escape it.
std::string as_script_data(const Json& json) {
  std::string data;
  for (const char c : json.dump(-1, ' ', false, Json::error_handler_t::replace))
    data += c == '<' ? "\\u003c" : std::string(1, c);
  return data;
}

}  // namespace

std::string to_html(const Report& report) {
  const std::string data = as_script_data({{"platforms", describe(report.platforms)},
                                           {"timedPlatforms", report.timed_platforms},
                                           {"correctness", describe(report.correctness)},
                                           {"timings", describe(report.timings)},
                                           {"speedups", describe(report.speedups)},
                                           {"tuning", describe(report.tuning)},
                                           {"warnings", report.warnings}});
  std::string page(page_markup());
  // The data goes in last, so that nothing in it is taken for a marker.
  using Part = std::pair<std::string_view, std::string_view>;
  for (const auto& [marker, text] : {Part("/*style*/", page_style()), Part("/*page*/", page_script()),
                                     Part("/*charts*/", chart_library()), Part("/*data*/", data)}) {
    page.replace(page.find(marker), marker.size(), text);
  }
  return page;
}

}  // namespace kernport::harness
