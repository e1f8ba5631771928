// The speed-ups as a picture that needs no script, for places such as a README.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>
#include <sstream>

#include "harness/report/writers.h"
#include "harness/results/speedup.h"
#include "harness/results/text.h"

namespace kernport::harness {
namespace {

constexpr double kWidth = 820;
constexpr double kLetterWidth = 7.5;
constexpr double kRight = 750;
constexpr double kTop = 70;
constexpr double kRowHeight = 22;
constexpr size_t kMostSingleCases = 24;

struct Group {
  std::string name;
  std::vector<double> ratios;
};

/// One for each case, or for each folder if there are many. The fastest come first.
std::vector<Group> groups_of(const Speedups& speedups) {
  std::map<std::string, std::vector<double>> ratios;
  for (const auto& [name, ratio] : speedups.cases) {
    ratios[speedups.cases.size() > kMostSingleCases ? name.substr(0, name.find('/')) : name].push_back(ratio);
  }
  std::vector<Group> groups;
  groups.reserve(ratios.size());
  for (const auto& [name, values] : ratios) groups.push_back({name, values});
  std::ranges::sort(groups, std::greater(), [](const Group& group) { return geometric_mean(group.ratios); });
  return groups;
}

class Picture {
 public:
  explicit Picture(double height) : root_(document_.append_child("svg")) {
    root_.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
    root_.append_attribute("viewBox") = fmt::format("0 0 {} {}", kWidth, height).c_str();
    root_.append_attribute("width") = kWidth;
    root_.append_attribute("font-family") = "system-ui, sans-serif";
    root_.append_attribute("font-size") = 13;
    add("rect", "#fff", {{"width", kWidth}, {"height", height}});
  }

  pugi::xml_node add(const char* shape, const char* colour,
                     std::initializer_list<std::pair<const char*, double>> sizes) {
    pugi::xml_node node = root_.append_child(shape);
    node.append_attribute("fill") = colour;
    for (const auto& [name, size] : sizes) node.append_attribute(name) = fmt::format("{:.1f}", size).c_str();
    return node;
  }

  pugi::xml_node write(double x, double y, const char* anchor, const std::string& text) {
    pugi::xml_node node = add("text", "#1c2330", {{"x", x}, {"y", y}});
    node.append_attribute("text-anchor") = anchor;
    node.text() = printable(text).c_str();
    return node;
  }

  std::string text() const {
    std::ostringstream stream;
    document_.save(stream, "", pugi::format_indent | pugi::format_no_declaration);
    return stream.str();
  }

 private:
  pugi::xml_document document_;
  pugi::xml_node root_;
};

}  // namespace

std::string to_svg(const Speedups& speedups) {
  const std::vector<Group> groups = groups_of(speedups);
  int lowest = -1;
  int highest = 1;
  for (const auto& [name, ratio] : speedups.cases) {
    lowest = std::min(lowest, static_cast<int>(std::floor(std::log2(ratio))));
    highest = std::max(highest, static_cast<int>(std::ceil(std::log2(ratio))));
  }
  size_t longest_name = 0;
  for (const Group& group : groups) longest_name = std::max(longest_name, group.name.size());
  const double left = std::min(kWidth / 2, 24 + kLetterWidth * static_cast<double>(longest_name));
  const auto x_of = [&](double ratio) {
    return left + (kRight - left) * (std::log2(ratio) - lowest) / (highest - lowest);
  };
  const double bottom = kTop + kRowHeight * static_cast<double>(groups.size());

  Picture picture(bottom + 34);
  picture.write(16, 26, "start", speedups.describe()).append_attribute("style") = "font-size: 16px; font-weight: 600";
  picture.write(16, 48, "start",
                fmt::format("{}. Dots are the {} cases; bars and figures are geometric means.", speedups.hardware,
                            speedups.cases.size()));
  for (int power = lowest; power <= highest; ++power) {
    const double x = x_of(std::exp2(power));
    picture.add("rect", power == 0 ? "#1c2330" : "#e2e6ec",
                {{"x", x - 0.5}, {"y", kTop}, {"width", 1}, {"height", bottom - kTop}});
    picture.write(x, bottom + 18, "middle", fmt::format("{}{}x", power < 0 ? "1/" : "", std::exp2(std::abs(power))));
  }
  double y = kTop + kRowHeight / 2;
  for (const Group& group : groups) {
    const double mean = geometric_mean(group.ratios);
    picture.write(left - 10, y + 4, "end", group.name);
    picture.add("rect", mean >= 1 ? "#8db7ea" : "#f0b27e",
                {{"x", std::min(x_of(1), x_of(mean))},
                 {"y", y - 7},
                 {"width", std::abs(x_of(mean) - x_of(1))},
                 {"height", 14}});
    for (const double ratio : group.ratios)
      picture.add("circle", "#17406f", {{"cx", x_of(ratio)}, {"cy", y}, {"r", 2.5}});
    picture.write(kWidth - 16, y + 4, "end", format_ratio(mean));
    y += kRowHeight;
  }
  return picture.text();
}

}  // namespace kernport::harness
