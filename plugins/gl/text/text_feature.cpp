#include <osgserial/spatial/transforms.h>

#include "text/fading.h"
#include "text/text_meshes.h"
#include "text/text_placement.h"
#include "text/text_states.h"

namespace osgserial::gl {
namespace {

/// What the texts of a scene share.
struct TextResources {
    GlyphAtlas atlas;
    TextStates states;
    Fading fading;
    std::unordered_map<const Glyph*, Ref<Geometry>> solids;
};

/// Places a text and draws its boxes.
class TextHandler : public NodeHandler {
public:
    TextHandler(const text::TextBase& text, TextBlock block, float depth, TextResources& shared)
        : block_(std::move(block)),
          shared_(shared),
          placement_(text, frameOf(text, block_), depth),
          decorations_(decorationsOf(text, frameOf(text, block_))),
          fades_(dynamic_cast<const text::FadeText*>(&text) != nullptr) {
        if ((text.drawMode & text::TextBase::drawText) == 0) block_.glyphs.clear();
    }

    const TextPlacement& placement() const { return placement_; }

    void collect(Collector& collector, const DrawNode& entry, const CullState& inner) final {
        const std::optional<Matrix> modelView = placement_.modelViewIn(inner);
        if (!modelView) return;
        const std::size_t firstItem = collector.list().items.size();
        CullState placed = inner;
        placed.setModelView(*modelView);
        if (!decorations_.empty()) {
            CullState behind = placed;
            shared_.states.enterFlat(collector, entry.stateSet, behind);
            shared_.states.enterLayer(collector, false, behind);
            for (const Ref<Geometry>& decoration : decorations_)
                collector.addItem(*decoration, placement_.box(), behind);
        }
        addLetters(collector, entry, placed);
        if (fades_) shared_.fading.add(collector, placement_.box(), placed, firstItem);
    }

protected:
    virtual void addLetters(Collector& collector, const DrawNode& entry, CullState placed) = 0;

    TextBlock block_;
    TextResources& shared_;

private:
    TextPlacement placement_;
    std::vector<Ref<Geometry>> decorations_;
    bool fades_;
};

class FlatTextHandler final : public TextHandler {
public:
    FlatTextHandler(const text::Text& text, TextBlock block, TextResources& shared)
        : TextHandler(text, std::move(block), 0, shared) {
        reserveGlyphs(text, block_, shared.atlas);
    }

private:
    void addLetters(Collector& collector, const DrawNode& entry, CullState placed) override {
        const int size = GlyphAtlas::sizeFor(placement().pixelsPerEmIn(placed));
        std::vector<TextLayer>& layers = layersBySize_[size];
        if (layers.empty()) layers = layersOf(static_cast<const text::Text&>(*entry.node), block_, shared_.atlas, size);
        shared_.states.enterFlat(collector, entry.stateSet, placed);
        // Among so many, changing the state twice for each label would take most of the time.
        constexpr std::size_t crowd = 1000;
        const bool keepsOneState =
            collector.list().items.size() > crowd && !layers.empty() && layers.front().isBackdrop;
        for (const TextLayer& layer : layers) {
            CullState own = placed;
            shared_.states.enterLayer(collector, !layer.isBackdrop && !keepsOneState, own);
            collector.enterState(*layer.page, own);
            collector.addItem(*layer.geometry, placement().box(), own);
        }
    }

    std::map<int, std::vector<TextLayer>> layersBySize_;
};

class SolidTextHandler final : public TextHandler {
public:
    SolidTextHandler(const text::Text3D& text, TextBlock block, TextResources& shared)
        : TextHandler(text, std::move(block), text.characterDepth, shared) {
        const auto color = make<Vec4Array>(std::vector{text.color}, Array::Binding::Overall);
        for (const PlacedGlyph& placed : block_.glyphs) {
            const Glyph& glyph = *placed.glyph;
            Ref<Geometry>&plain = shared.solids[&glyph], &colored = solids_[&glyph];
            if (!plain) plain = extruded(glyph.face->polygonOf(glyph.index));
            if (!colored) colored = make<Geometry>(*plain);
            colored->colorArray = color;
        }
    }

private:
    void addLetters(Collector& collector, const DrawNode& /*entry*/, CullState placed) override {
        shared_.states.enterSolid(collector, placed);
        const Matrix modelView = placed.modelView;
        for (const auto& [glyph, pen] : block_.glyphs) {
            const Rectangle& ink = glyph->metrics.ink;
            placed.modelView = Matrix::translation({pen.x, pen.y, 0}) * modelView;
            collector.addItem(*solids_[glyph], {{ink.left, ink.bottom, -1}, {ink.right, ink.top, 0}}, placed);
        }
    }

    std::unordered_map<const Glyph*, Ref<Geometry>> solids_;  ///< They share all but their colour with other texts.
};

class TextFeature final : public Feature {
public:
    explicit TextFeature(const FeatureContext& context) : problems_(context.problems), fonts_(context) {}

    bool handlesClassOf(const Node& node) const override {
        return dynamic_cast<const text::Text*>(&node) != nullptr || dynamic_cast<const text::Text3D*>(&node) != nullptr;
    }

    std::unique_ptr<NodeHandler> handlerFor(const DrawGraph& /*graph*/, DrawNode& entry) override {
        const auto& text = static_cast<const text::TextBase&>(*entry.node);
        const std::u32string characters = charactersOf(text);
        Font* font = characters.empty() ? nullptr : fonts_.fontOf(text);
        if (font == nullptr) return nullptr;
        if (!shared_) shared_ = std::make_unique<TextResources>();

        TextBlock block = typeset(text, characters, *font, fonts_);
        std::unique_ptr<TextHandler> handler;
        if (const auto* flat = dynamic_cast<const text::Text*>(&text)) {
            handler = std::make_unique<FlatTextHandler>(*flat, std::move(block), *shared_);
        } else {
            handler =
                std::make_unique<SolidTextHandler>(static_cast<const text::Text3D&>(text), std::move(block), *shared_);
        }
        const Extent extent = handler->placement().extent();
        if (isEmpty(extent.box)) {
            problems_.report(text, "is left out: its size or place is not a number");
            return nullptr;
        }
        entry.extent = enclosing({entry.extent, extent});
        entry.isCullable = entry.isCullable && !handler->placement().followsEye();
        return handler;
    }

private:
    /// Texts can share their characters, so a small file can hold any number.
    std::u32string charactersOf(const text::TextBase& text) {
        std::size_t& left =
            dynamic_cast<const text::Text*>(&text) != nullptr ? flatCharactersLeft_ : solidCharactersLeft_;
        std::u32string characters = left > 0 ? codePointsOf(text) : std::u32string();
        characters.resize(std::min(characters.size(), left));
        left -= characters.size();
        if (left == 0) problems_.report("the scene has more text than can be drawn, and the rest is left out");
        return characters;
    }

    Problems& problems_;
    FontCache fonts_;
    std::unique_ptr<TextResources> shared_;
    std::size_t flatCharactersLeft_ = 2'000'000;
    std::size_t solidCharactersLeft_ = 100'000;
};

}  // namespace

std::unique_ptr<Feature> makeTextFeature(const FeatureContext& context) {
    return std::make_unique<TextFeature>(context);
}

}  // namespace osgserial::gl
