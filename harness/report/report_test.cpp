#include <gmock/gmock.h>

#include "harness/report/writers.h"

namespace kernport::harness {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Result timed(const std::string& name, const std::string& backend, double seconds) {
  return {.name = name, .size = "large", .backend = backend, .samples = {seconds}, .bytes = 10, .operations = 100};
}

/// A processor with three back ends, and a GPU with one.
std::vector<ResultFile> two_machines() {
  ResultFile cpu{.date = "1", .complete = true, .machine = {"desk", "cpu"}};
  cpu.backends = {{.name = "pocl", .hardware = "cpu", .peak_bytes_per_second = 10, .peak_operations_per_second = 100},
                  {.name = "kernport", .hardware = "cpu", .is_kernport = true, .peak_operations_per_second = 200},
                  {.name = "intel", .hardware = "cpu"}};
  cpu.results = {timed("a", "kernport", 2), timed("a", "pocl", 8), timed("a", "intel", 4),
                 timed("b", "kernport", 1), timed("b", "pocl", 8), {"b", "large", "", "intel", Outcome::Wrong}};
  ResultFile gpu{.date = "2", .complete = true, .machine = {"node", "cpu"}};
  gpu.backends = {
      {.name = "nvidia", .hardware = "gpu", .peak_bytes_per_second = 1000, .peak_operations_per_second = 1000}};
  gpu.results = {timed("a", "nvidia", 0.4)};
  return {gpu, cpu};
}

TEST(Metrics, PortabilityIsTheHarmonicMean) {
  EXPECT_DOUBLE_EQ(*performance_portability({1, 0.5, 0.25}), 3.0 / 7);
  EXPECT_EQ(performance_portability({1, 1, 0}), 0);
  EXPECT_EQ(performance_portability({1, std::nullopt}), std::nullopt);
  EXPECT_EQ(performance_portability({0, std::nullopt}), 0);
}

TEST(Report, WorkedExample) {
  const Report report = make_report(two_machines());
  ASSERT_EQ(report.platforms.size(), 4);
  EXPECT_EQ(report.platforms[0].label, "kernport");
  const TimingRow& a = report.timings.at(0);
  EXPECT_THAT(a.application, ElementsAre(1, 0.25, 0.5, 1));
  EXPECT_DOUBLE_EQ(*performance_portability(a.application), 4.0 / (1 + 4 + 2 + 1));
  // The processor needs 1 s for the bytes and 0.5 s for the operations; the GPU needs 0.01 s and 0.1 s.
  EXPECT_THAT(a.architectural, ElementsAre(0.5, 0.125, 0.25, 0.25));
  EXPECT_DOUBLE_EQ(*performance_portability(a.architectural), 4.0 / (2 + 8 + 4 + 4));

  const TimingRow& b = report.timings.at(1);
  EXPECT_THAT(b.application, ElementsAre(1, 0.125, 0, std::nullopt));
  EXPECT_EQ(performance_portability(b.application), 0);

  ASSERT_EQ(report.speedups.size(), 1);
  EXPECT_DOUBLE_EQ(report.speedups[0].mean, 4);  // of 2 and 8
  EXPECT_THAT(to_performance_csv(report), HasSubstr("\"a\",OpenCL C,\"pocl\",8,0.25,0.125,"));
}

TEST(Report, LaterResultsReplaceEarlierOnesAndNoSizeHidesAFailure) {
  std::vector<ResultFile> files = two_machines();
  ResultFile later = files[1];
  later.date = "3";
  later.complete = false;
  later.results = {timed("a", "pocl", 1), {"a", "large", "", "kernport"}, {"a", "small", "", "intel", Outcome::Crash}};
  files.insert(files.begin(), later);
  const Report report = make_report(files);
  EXPECT_THAT(report.timings[0].application, ElementsAre(0.5, 1, 0.25, 1));
  EXPECT_EQ(report.correctness[0].worst[2]->outcome, Outcome::Crash);
  EXPECT_THAT(report.warnings, ElementsAre(HasSubstr("did not finish")));
}

TEST(Report, ShowsWhatOneBestSettingLosesElsewhere) {
  ResultFile file = two_machines()[1];
  file.results = {timed("a", "kernport", 1), timed("a", "pocl", 3), timed("a", "kernport", 4), timed("a", "pocl", 2)};
  for (size_t i = 0; i < 4; ++i) file.results[i].setting = i < 2 ? "tile=8" : "tile=16";
  EXPECT_THAT(make_report({file}).tuning.at(0).rows, ElementsAre(ElementsAre("kernport", "tile=8", "1.00 s", "+50%"),
                                                                 ElementsAre("pocl", "tile=16", "+300%", "2.00 s")));
}

TEST(Report, NamesAndLogsStayText) {
  std::vector<ResultFile> files = two_machines();
  for (Result& result : files[1].results) {
    result.name = "=1+1</script><b>|\"" + result.name;
    result.message = result.log = "<b>\xFF";
  }
  const Report report = make_report(files);
  EXPECT_THAT(to_html(report), HasSubstr(R"(=1+1\u003c/script>\u003cb>)"));
  EXPECT_THAT(to_html(report), Not(HasSubstr("<b>")));
  EXPECT_THAT(to_markdown(report), HasSubstr(R"(| =1+1\</script\>\<b\>\|"a |)"));
  EXPECT_THAT(to_svg(report.speedups.at(0)), HasSubstr("=1+1&lt;/script&gt;"));
  EXPECT_THAT(to_performance_csv(report), HasSubstr("\n\"'=1+1</script><b>|\"\"a\","));
  EXPECT_THAT(to_correctness_csv(report), HasSubstr(",wrong,\"<b>\uFFFD\"\n"));
}

}  // namespace
}  // namespace kernport::harness
