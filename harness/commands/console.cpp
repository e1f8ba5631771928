#include "harness/commands/console.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "harness/results/text.h"

namespace kernport::harness {

void show_progress(const std::string& text) {
  winsize terminal{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) != 0) return;
  // A line that wrapped could not be erased.
  fmt::print(stderr, "\r\033[K{:.{}}\r", printable(text), terminal.ws_col > 0 ? terminal.ws_col - 1 : 79);
}

void print_line(const std::string& text) {
  show_progress("");
  fmt::print("{}\n", printable(text));
  std::fflush(stdout);
}

void print_detail(const Result& result) {
  constexpr int kLogLines = 12;
  print_line(fmt::format("{}{}{}: {}: {}", result.name, result.backend.empty() ? "" : " on ", result.backend,
                         name_of(result.outcome), result.message));
  std::istringstream log(result.log);
  std::string line;
  for (int i = 0; i < kLogLines && std::getline(log, line); ++i) print_line("    " + line);
}

Table::Table(const std::vector<std::string>& headings, size_t first_width, size_t other_width) {
  for (const std::string& heading : headings) {
    widths_.push_back(std::max(heading.size(), widths_.empty() ? first_width : other_width));
  }
  print_row(headings);
}

void Table::print_row(const std::vector<std::string>& cells) const {
  std::string line = fmt::format("{:<{}}", cells.front(), widths_.front());
  for (size_t i = 1; i < cells.size(); ++i) line += fmt::format("  {:>{}}", cells[i], widths_.at(i));
  print_line(line);
}

}  // namespace kernport::harness
