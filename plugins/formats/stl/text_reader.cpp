#include <exchange/polygons.h>
#include <exchange/vertex_lists.h>
#include <exchange/words.h>
#include <osgserial/platform/memory.h>

#include <algorithm>
#include <numeric>

#include "stl.h"

namespace osgserial::stl {
namespace {

/// Some programs write them in capitals.
bool isKeyword(std::string_view word, std::string_view keyword) {
    return std::ranges::equal(word, keyword, [](char given, char letter) { return (given | 0x20) == letter; });
}

class TextReader {
public:
    TextReader(std::string_view text, Losses& losses) : text_(text), words_(text), losses_(losses) {}

    exchange::Model read() {
        model_.addNode(0);
        model_.materials.push_back(plainMaterial());
        expect(words_.word(), "solid");
        std::string_view word;
        do {
            readSolid();
            word = words_.word();
        } while (isKeyword(word, "solid"));
        losses_.add("bytes after the last solid", exchange::trimmed(text_.substr(words_.offset() - word.size())).size(),
                    word);
        return std::move(model_);
    }

private:
    [[noreturn]] void failAt(std::string_view word, std::string_view wanted) const {
        if (words_.offset() == text_.size()) words_.fail("the file ends before endsolid", ErrorCode::Truncated);
        words_.fail("expected " + std::string(wanted) + ", found " + inQuotes(word));
    }

    void expect(std::string_view word, std::string_view keyword) const {
        if (!isKeyword(word, keyword)) failAt(word, keyword);
    }

    /// `endloop`, or `end loop`.
    void expectEnd(std::string_view word, std::string_view block, std::string_view wanted) {
        const bool isEnd = isKeyword(word.substr(0, 3), "end");
        if (!isEnd || !isKeyword(word.size() > 3 ? word.substr(3) : words_.word(), block)) failAt(word, wanted);
    }

    /// The rest of the line, but for what follows the name in a file that is all one line.
    std::string readName() {
        const char* start = nullptr;
        const char* end = nullptr;
        while (!words_.isAtLineEnd()) {
            exchange::WordReader ahead = words_;
            const std::string_view word = ahead.word();
            if (isKeyword(word, "facet") && isKeyword(exchange::WordReader(ahead).word(), "normal")) break;
            words_ = ahead;
            if (start == nullptr) start = word.data();
            end = word.data() + word.size();
        }
        return {start, end};
    }

    void readSolid() {
        const std::string name = readName();
        positions_.clear();
        std::string_view word = words_.word();
        for (; isKeyword(word, "facet") || isKeyword(word, "color"); word = words_.word()) {
            if (isKeyword(word, "facet")) {
                readFacet();
            } else {
                losses_.add("colours in a text STL");
                const std::string_view rest = words_.restOfLine();
                words_.skipTo(rest.data() + rest.size());
            }
        }
        expectEnd(word, "solid", "facet or endsolid");
        readName();

        exchange::ModelMesh mesh;
        const Vec3d origin = exchange::setFilePositions(mesh, positions_, true, losses_);
        const std::size_t node = model_.addNode(0, name, Matrix::translation(origin));
        if (positions_.empty()) return;
        addTrianglesAndNormals(mesh);
        model_.nodes[node].parts.push_back({model_.meshes.size()});
        model_.meshes.push_back(std::move(mesh));
    }

    void readFacet() {
        std::string_view word = words_.word();
        if (isKeyword(word, "normal")) {
            word = words_.word();
            for (int i = 0; i < 3 && !isKeyword(word, "outer"); ++i) word = words_.word();
        }
        expect(word, "outer");
        expect(words_.word(), "loop");
        loop_.clear();
        for (word = words_.word(); isKeyword(word, "vertex"); word = words_.word())
            loop_.push_back({readNumber(), readNumber(), readNumber()});
        if (loop_.size() < 3) failAt(word, "vertex");
        expectEnd(word, "loop", "vertex or endloop");
        expectEnd(words_.word(), "facet", "endfacet");
        addLoop();
        if (constexpr std::size_t step = 4 << 20; words_.offset() - released_ > step) {
            releaseMappedPages(text_.data() + released_, step);
            released_ += step;
        }
    }

    double readNumber() {
        const std::string_view word = words_.word();
        const std::optional<double> number = exchange::numberIn(word);
        if (!number) failAt(word, "a number");
        return *number;
    }

    void addLoop() {
        if (!std::ranges::all_of(loop_, exchange::isUsablePosition)) return losses_.add(unusableTriangles);
        if (loop_.size() == 3) return void(positions_.insert(positions_.end(), loop_.begin(), loop_.end()));
        exchange::Indices corners(loop_.size());
        std::iota(corners.begin(), corners.end(), 0U);
        exchange::Indices triangles;
        exchange::triangulate(corners, loop_, triangles, losses_);
        for (const std::uint32_t corner : triangles) positions_.push_back(loop_[corner]);
    }

    std::string_view text_;
    exchange::WordReader words_;
    Losses& losses_;
    std::size_t released_ = 0;
    std::vector<Vec3d> loop_;
    std::vector<Vec3d> positions_;
    exchange::Model model_;
};

}  // namespace

exchange::Model readText(std::string_view text, Losses& losses) { return TextReader(text, losses).read(); }

}  // namespace osgserial::stl
