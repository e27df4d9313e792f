#pragma once

#include <imgui.h>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace osgserial::viewer {

/// The desktop's sans-serif font, and for the characters that it lacks whichever others have them.
class FontChoice {
public:
    FontChoice();

    void cover(std::string_view text);
    /// Whether characters have been added since the atlas was filled.
    bool hasGrown() const { return characters_.size() > countInAtlas_; }
    /// The atlas needs this object until it has been built.
    void fill(ImFontAtlas& atlas, float scale);

private:
    struct Face {
        std::string file;
        int index = 0;
        std::vector<ImWchar> ranges = {};
    };

    void chooseFaces();

    std::set<ImWchar> characters_;
    std::size_t countInAtlas_ = 0;
    std::vector<Face> faces_;
};

/// For widgets: the next layout can show these characters, if a font on this machine has them.
inline void requestCharacters(std::string_view text) { static_cast<FontChoice*>(ImGui::GetIO().UserData)->cover(text); }

}  // namespace osgserial::viewer
