#include "handover.h"

#include <osgserial/core/file_names.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <map>
#include <osg/Shader>
#include <osgDB/FileNameUtils>
#include <osgDB/Registry>
#include <osgText/Font>
#include <utility>

#include "memory_stream.h"

namespace osgserial::adapter {
namespace {

/// A font that was read from a stream has no name, and a text that is saved with it would lose its font.
class NamedFont final : public osgText::Font::FontImplementation {
public:
    static void name(osgText::Font& font, const std::string& fileName) {
        const osg::ref_ptr<FontImplementation> glyphs = font.getImplementation();
        font.setImplementation(new NamedFont(glyphs.get(), fileName));
        glyphs->_facade = &font;
    }

    std::string getFileName() const override { return fileName_; }
    bool supportsMultipleFontResolutions() const override { return glyphs_->supportsMultipleFontResolutions(); }
    osgText::Glyph* getGlyph(const osgText::FontResolution& size, unsigned code) override {
        return glyphs_->getGlyph(size, code);
    }
    osgText::Glyph3D* getGlyph3D(const osgText::FontResolution& size, unsigned code) override {
        return glyphs_->getGlyph3D(size, code);
    }
    osg::Vec2 getKerning(const osgText::FontResolution& size, unsigned left, unsigned right,
                         osgText::KerningType type) override {
        return glyphs_->getKerning(size, left, right, type);
    }
    bool hasVertical() const override { return glyphs_->hasVertical(); }
    bool getVerticalSize(float& ascender, float& descender) const override {
        return glyphs_->getVerticalSize(ascender, descender);
    }

private:
    NamedFont(FontImplementation* glyphs, std::string fileName) : glyphs_(glyphs), fileName_(std::move(fileName)) {}

    const osg::ref_ptr<FontImplementation> glyphs_;
    const std::string fileName_;
};

osg::Shader::Type shaderTypeOf(const std::string& extension) {
    using osg::Shader;
    static const std::map<std::string, Shader::Type> types{
        {"vert", Shader::VERTEX},       {"vs", Shader::VERTEX},
        {"frag", Shader::FRAGMENT},     {"fs", Shader::FRAGMENT},
        {"geom", Shader::GEOMETRY},     {"gs", Shader::GEOMETRY},
        {"tctrl", Shader::TESSCONTROL}, {"teval", Shader::TESSEVALUATION},
        {"compute", Shader::COMPUTE},   {"cs", Shader::COMPUTE}};
    const auto found = types.find(extension);
    return found != types.end() ? found->second : Shader::UNDEFINED;
}

/// What plugins take from a file's name, which a stream does not have.
void applyFileName(osg::Object* object, const std::string& path, const std::string& extension) {
    if (auto* image = dynamic_cast<osg::Image*>(object)) {
        if (image->getFileName().empty()) image->setFileName(path);
    } else if (auto* shader = dynamic_cast<osg::Shader*>(object)) {
        if (shader->getFileName().empty()) shader->setFileName(path);
        if (shader->getType() == osg::Shader::UNDEFINED) shader->setType(shaderTypeOf(extension));
    } else if (auto* font = dynamic_cast<osgText::Font*>(object)) {
        if (font->getImplementation() != nullptr && font->getFileName().empty()) NamedFont::name(*font, path);
    }
}

}  // namespace

bool hasOption(const osgDB::Options* options, std::string_view word) {
    return options != nullptr && std::ranges::count(split(options->getOptionString(), " "), word) > 0;
}

std::string innerExtensionOf(const std::string& path) {
    const std::string outer = extensionOf(path);
    return outer == "gz" || outer == "zst" ? extensionOf(osgDB::getNameLessExtension(path)) : outer;
}

ReadResult handOver(ByteView content, const std::string& extension, StreamReader read, const std::string& path,
                    const osgDB::Options* options) {
    const osgDB::ReaderWriter* plugin = osgDB::Registry::instance()->getReaderWriterForExtension(extension);
    if (plugin == nullptr || read == nullptr) return ReadResult::FILE_NOT_HANDLED;

    const osg::ref_ptr<osgDB::Options> local = options != nullptr ? options->cloneOptions() : new osgDB::Options;
    local->getDatabasePathList().push_front(osgDB::getFilePath(path));
    local->removePluginStringData("fileType");  // The encoding of the scene that names this file.
    local->setPluginStringData("STREAM_FILENAME", osgDB::getSimpleFileName(path));

    MemoryStream stream(content);
    ReadResult result = (plugin->*read)(stream, local.get());
    applyFileName(result.getObject(), path, extension);
    return result;
}

}  // namespace osgserial::adapter
