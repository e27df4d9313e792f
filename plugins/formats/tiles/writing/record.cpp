#include "record.h"

#include <osgserial/core/number_text.h>
#include <osgserial/core/text.h>
#include <osgserial/folders/resume_stamp.h>

#include <array>

namespace osgserial::tiling {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view recordHeading = "osgserial tiles 1";

ResumeStamp stampOf(const Site& site, const Record& record, const std::string& facts) {
    std::uint64_t sum = 0;
    for (const UsedFile& file : record.files) sum += file.fingerprint;
    return {site.request, {site.folder, site.request.output}, {}, facts + std::to_string(sum) + '\n' + site.patterns()};
}

std::string lineOf(const Tile& tile) {
    const auto& [low, high] = tile.box;
    std::string line = "=";
    for (const double number : {tile.error, low.x, low.y, low.z, high.x, high.y, high.z}) {
        std::array<char, maxNumberLength> digits{};
        line.append(digits.data(), formatNumber(digits.data(), number)) += ' ';
    }
    return line + tile.uri + '\n';
}

std::optional<Tile> tileIn(std::string_view line) {
    const std::vector<std::string_view> words = split(line, " ");
    if (words.size() != 8) return std::nullopt;
    const auto number = [&](std::size_t i) { return parseFloatingPoint<double>(words[i]).value_or(0); };
    return Tile{
        {{number(1), number(2), number(3)}, {number(4), number(5), number(6)}}, std::string(words[7]), number(0)};
}

}  // namespace

UsedFile usedOutput(const Site& site, const std::string& uri) {
    const fs::path path = site.output.pathOf(uri);
    return {UsedFile::Kind::Output, uri, fingerprintOf(path, FileVersion::of(path))};
}

RecordFile::RecordFile(const Site& site, const std::string& name, std::string facts)
    : site_(site), path_(site.request.output / tilesetRecordFolder / name), facts_(std::move(facts)) {}

std::optional<Record> RecordFile::read() const {
    const std::optional<FileVersion> version = FileVersion::of(path_);
    if (!site_.request.folder.resume || !version) return std::nullopt;
    const Bytes text = readStartOfFile(path_, version->size);
    const std::vector<std::string_view> lines = split(asText(text), "\n");
    if (lines.empty() || lines.front() != recordHeading) return std::nullopt;

    Record record{.audience = Audience::of(path_)};
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const std::string rest(line.substr(1));
        if (line.starts_with('<') || line.starts_with('+')) {
            const fs::path path = site_.folder / rest;
            record.files.push_back(
                {static_cast<UsedFile::Kind>(line.front()), rest, fingerprintOf(path, FileVersion::of(path))});
        } else if (line.starts_with('>')) {
            record.files.push_back(usedOutput(site_, rest));
        } else if (const std::optional<Tile> tile = tileIn(rest)) {
            record.tiles.push_back(*tile);
        }
    }
    return stampOf(site_, record, facts_).isOn(path_) ? std::optional(std::move(record)) : std::nullopt;
}

void RecordFile::write(const Record& record) const {
    std::string text = std::string(recordHeading) + '\n';
    for (const UsedFile& file : record.files) text += static_cast<char>(file.kind) + file.name + '\n';
    for (const Tile& tile : record.tiles) text += lineOf(tile);
    writeFile(path_, asBytes(text), {.audience = record.audience},
              [&](const fs::path& written) { stampOf(site_, record, facts_).putOn(written, Sources(), {}); });
}

void RecordFile::remove() const {
    std::error_code error;
    fs::remove(path_, error);
}

}  // namespace osgserial::tiling
