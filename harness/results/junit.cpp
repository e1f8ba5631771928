#include "harness/results/junit.h"

#include <pugixml.hpp>
#include <sstream>

#include "harness/results/text.h"

namespace kernport::harness {

std::string to_junit(const ResultFile& file) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  for (const BackendRecord& backend : file.backends) {
    pugi::xml_node suite = suites.append_child("testsuite");
    suite.append_attribute("name") = printable(backend.name).c_str();
    for (const char* counter : {"tests", "failures", "errors", "skipped"}) suite.append_attribute(counter) = 0;
    const auto count = [&](const char* counter) { suite.attribute(counter) = suite.attribute(counter).as_int() + 1; };

    for (const Result& result : file.results) {
      if (result.backend != backend.name) continue;
      count("tests");
      pugi::xml_node test = suite.append_child("testcase");
      test.append_attribute("classname") = printable(backend.name).c_str();
      test.append_attribute("name") = printable(result.name).c_str();
      test.append_attribute("time").set_value(result.build_seconds + result.first_run_seconds, 6);
      if (result.outcome == Outcome::Pass) continue;

      const bool is_skipped = result.outcome == Outcome::Unsupported;
      const bool is_wrong = result.outcome == Outcome::Wrong;
      count(is_skipped ? "skipped" : is_wrong ? "failures" : "errors");
      pugi::xml_node detail = test.append_child(is_skipped ? "skipped" : is_wrong ? "failure" : "error");
      if (!is_skipped) detail.append_attribute("type") = std::string(name_of(result.outcome)).c_str();
      detail.append_attribute("message") = printable(result.message).c_str();
      detail.text() = printable(result.log).c_str();
    }
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace kernport::harness
