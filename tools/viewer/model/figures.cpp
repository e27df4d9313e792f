#include "viewer/model/figures.h"

#include <algorithm>
#include <cctype>

#include "common/table.h"

namespace osgserial::viewer {

Figures figuresOf(const FrameStatistics& frame, double secondsToDraw, const SceneFiles& files) {
    const auto total = [&](std::uint64_t Counts::*count) {
        std::uint64_t sum = 0;
        for (const auto& file : files) sum += file->counts.stored.*count;
        return cli::grouped(sum);
    };
    Figures figures{{"This frame", ""},
                    {"Drawn in", cli::decimal(secondsToDraw * 1000, 1) + " ms"},
                    {"Drawables", cli::grouped(frame.drawables)},
                    {"Draw calls", cli::grouped(frame.drawCalls)},
                    {"State changes", cli::grouped(frame.stateChanges)},
                    {"Triangles", cli::grouped(frame.triangles)},
                    {"Lines", cli::grouped(frame.lines)},
                    {"Points", cli::grouped(frame.points)},
                    {"Too small to draw", cli::grouped(frame.tooSmall)},
                    {"Stored", ""},
                    {"Nodes", total(&Counts::nodes)},
                    {"Vertices", total(&Counts::vertices)},
                    {"Triangles", total(&Counts::triangles)}};
    std::ranges::copy(cullingFiguresOf(frame), std::back_inserter(figures));
    return figures;
}

Figures cullingFiguresOf(const FrameStatistics& frame) {
    if (frame.manager.empty()) return {};
    Figures figures{{"Manager: " + frame.manager, ""},
                    {"Objects culled", cli::grouped(frame.culled)},
                    {"Drawables drawn", cli::grouped(frame.drawables)}};
    for (auto [name, value] : frame.managerCounts) {
        if (!name.empty()) name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
        figures.emplace_back(name, cli::grouped(value));
    }
    return figures;
}

std::string toText(const Figures& figures) {
    std::string text;
    for (const auto& [name, value] : figures) text += name + (value.empty() ? "" : "\t") + value + '\n';
    return text;
}

std::string abbreviated(const Figures& coordinates) {
    std::string line;
    for (const auto& [name, value] : coordinates) {
        const bool isAngle = name == "Latitude" || name == "Longitude";
        line += (line.empty() ? "" : "    ") + name.substr(0, isAngle ? 3 : 1) + ' ' + value;
    }
    return line;
}

std::string describePages(const std::vector<PagerStatistics>& pagers) {
    const auto total = [&](std::uint64_t PagerStatistics::*count) {
        std::uint64_t sum = 0;
        for (const PagerStatistics& pager : pagers) sum += pager.*count;
        return sum;
    };
    const auto ifAny = [&](std::uint64_t PagerStatistics::*count, const char* what) {
        return total(count) > 0 ? ", " + cli::grouped(total(count)) + what : "";
    };
    return "Pages: " + cli::grouped(total(&PagerStatistics::loaded)) + " loaded (" +
           cli::byteSize(total(&PagerStatistics::memory)) + "), " + cli::grouped(total(&PagerStatistics::pending)) +
           " pending" + ifAny(&PagerStatistics::overBudget, " left out by --memory") +
           ifAny(&PagerStatistics::failed, " failed");
}

}  // namespace osgserial::viewer
