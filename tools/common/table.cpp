#include "table.h"

#include <osgserial/core/error.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace osgserial::cli {
namespace {

std::size_t characterCount(std::string_view text) {
    const auto startsCharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; };
    return static_cast<std::size_t>(std::ranges::count_if(text, startsCharacter));
}

}  // namespace

void Table::add(std::vector<std::string> cells) {
    constexpr std::size_t longestCell = 1000;
    for (std::string& cell : cells)
        cell = printable(std::string_view(cell).substr(0, longestCell)) + (cell.size() > longestCell ? "..." : "");
    rows_.push_back(std::move(cells));
}

void Table::shortenTo(std::size_t rows) {
    if (rows_.size() <= rows + 1) return;
    leftOut_ += rows_.size() - rows;
    rows_.resize(rows);
}

std::string Table::toText(std::string_view indent) const {
    constexpr std::size_t widestColumn = 60;  // A longer cell pushes only its own row aside.
    std::vector<std::size_t> widths(alignments_.size());
    for (const auto& row : rows_) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::size_t width = characterCount(row[column]);
            widths.at(column) = std::max(widths.at(column), std::min(width, widestColumn));
        }
    }

    std::string text;
    for (const auto& row : rows_) {
        std::string line(indent);
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (widths[column] == 0) continue;
            const std::string padding(widths[column] - std::min(widths[column], characterCount(row[column])), ' ');
            line += (alignments_[column] == 'r' ? padding + row[column] : row[column] + padding) + "  ";
        }
        text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
    }
    if (leftOut_ > 0) text += std::string(indent) + "... and " + grouped(leftOut_) + " more; --all lists them\n";
    return text;
}

std::string Table::toSection(std::string_view title) const {
    return rows_.empty() ? "" : "\n" + std::string(title) + ":\n" + toText("  ");
}

std::string grouped(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

std::string counted(std::uint64_t number, std::string_view noun, std::string_view plural) {
    if (number != 1 && !plural.empty()) return grouped(number) + " " + std::string(plural);
    return grouped(number) + " " + std::string(noun) + (number == 1 ? "" : "s");
}

std::string byteSize(std::uint64_t bytes) {
    if (bytes < 1000) return std::to_string(bytes) + " B";
    constexpr std::array units{" kB", " MB", " GB", " TB"};
    double size = static_cast<double>(bytes) / 1000;
    std::size_t unit = 0;
    for (; size >= 999.95 && unit + 1 < units.size(); ++unit) size /= 1000;
    return decimal(size, 1) + units[unit];
}

std::string duration(double seconds) {
    if (seconds < 120) return decimal(seconds, seconds < 10 ? 1 : 0) + " s";
    return seconds < 7200 ? decimal(seconds / 60, 0) + " min" : decimal(seconds / 3600, 1) + " h";
}

std::string decimal(double number, int digits) {
    std::array<char, 48> text{};
    const bool roundsToZero = std::abs(number) < 0.5 * std::pow(10.0, -digits);  // It would show as -0.000.
    std::snprintf(text.data(), text.size(), std::abs(number) < 1e15 ? "%.*f" : "%.*e", digits,
                  roundsToZero ? 0 : number);
    return text.data();
}

}  // namespace osgserial::cli
