// In every format, names and logs stay text: none can become markup, a script or a spreadsheet's formula.
#pragma once

#include "harness/report/report.h"

namespace kernport::harness {

/// One page that needs no other file and no network.
std::string to_html(const Report& report);

std::string to_markdown(const Report& report);

/// The timed cases, with the columns that the P3 Analysis Library reads.
std::string to_performance_csv(const Report& report);
std::string to_correctness_csv(const Report& report);

std::string to_svg(const Speedups& speedups);

}  // namespace kernport::harness
