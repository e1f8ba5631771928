#pragma once

#include <string>
#include <vector>

#include "harness/results/results.h"

namespace kernport::harness {

/// Shows a line that the next output replaces, if the standard error is a terminal.
void show_progress(const std::string& text);

void print_line(const std::string& text);

/// The outcome and message of a result, and the start of its log.
void print_detail(const Result& result);

/// A table whose rows are printed as they come. The first column is aligned left, and the others right.
class Table {
 public:
  Table(const std::vector<std::string>& headings, size_t first_width, size_t other_width);
  void print_row(const std::vector<std::string>& cells) const;

 private:
  std::vector<size_t> widths_;
};

}  // namespace kernport::harness
