// The published schema and the reader are written apart, so they are checked against the same files.
#include <gtest/gtest.h>

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "harness/cases/case.h"

namespace kernport::harness {
namespace {

const Path kRoot = KERNPORT_TEST_SOURCE_DIR;

bool fits_schema(const std::string& text) {
  using Adapter = valijson::adapters::NlohmannJsonAdapter;
  valijson::Schema schema;
  valijson::SchemaParser().populateSchema(
      Adapter(nlohmann::json::parse(read_text(kRoot / "harness/cases/case.schema.json"))), schema);
  return valijson::Validator().validate(schema, Adapter(nlohmann::json::parse(text, nullptr, true, true)), nullptr);
}

TEST(Schema, EveryCaseOfTheSuitesFitsItAndIsRead) {
  const std::vector<CaseFile> files = find_cases({kRoot / "suites"});
  ASSERT_FALSE(files.empty());
  for (const CaseFile& file : files) {
    EXPECT_TRUE(fits_schema(read_text(file.path))) << file.name;
    const Case read = Case::read(file.path);
    for (const char* size : {"small", "large"}) EXPECT_NO_THROW(read.instantiate(read.choose_size(size))) << file.name;
  }
}

TEST(Schema, RefusesWhatTheReaderRefuses) {
  for (const char* text : {R"({"version": 2, "program": ["x"]})", R"({"version": 1})",
                           R"({"version": 1, "program": []})", R"({"version": 1, "program": ["x"], "stdot": ""})"}) {
    EXPECT_FALSE(fits_schema(text)) << text;
    EXPECT_THROW(Case(parse_document(text, "case"), kRoot).instantiate(""), SourceError) << text;
  }
}

}  // namespace
}  // namespace kernport::harness
