#pragma once

// Aligned text and human units, for reports.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace osgserial::cli {

/// Rows of cells in columns. Cells go through printable().
class Table {
public:
    /// A letter for each column: `l` to align it left, `r` to align it right.
    explicit Table(std::string_view alignments) : alignments_(alignments) {}

    void add(std::vector<std::string> cells);
    /// Keeps the first rows, and ends with a line that says how many more there are.
    void shortenTo(std::size_t rows);

    std::string toText(std::string_view indent = {}) const;
    /// An empty line, the title and the indented rows; nothing if there are no rows.
    std::string toSection(std::string_view title) const;

private:
    std::string_view alignments_;
    std::vector<std::vector<std::string>> rows_;
    std::size_t leftOut_ = 0;
};

/// `12,345`
std::string grouped(std::uint64_t number);
/// `1 node`, `12,345 nodes`. Without `plural`, that is the noun with an s.
std::string counted(std::uint64_t number, std::string_view noun, std::string_view plural = {});
/// `980 B`, `12.3 kB`, `4.5 MB`
std::string byteSize(std::uint64_t bytes);
/// `8.0 s`, `5 min`, `2.5 h`
std::string duration(double seconds);
/// The number with so many digits after the point, or in scientific notation if it is huge.
std::string decimal(double number, int digits);

}  // namespace osgserial::cli
