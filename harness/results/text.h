// Numbers and names as people read them.
#pragma once

#include <string>
#include <string_view>

namespace kernport::harness {

/// Three digits and a unit, such as "12.3 ms".
std::string format_seconds(double seconds);

/// Such as "2.35x".
std::string format_ratio(double ratio);

/// Replaces what XML cannot hold and a terminal would act on: control characters but tab and line feed, and bytes that
/// are not UTF-8.
std::string printable(std::string_view text);

}  // namespace kernport::harness
