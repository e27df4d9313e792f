#pragma once

// Small scenes and hand-built files that the tests of the core and of the encodings share.

#include <osgserial/scene/texture.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "plugins/image_samples.h"
#include "support/scenes.h"

/// As EACH_ENCODING, for text and XML.
#define EACH_TEXTUAL_ENCODING GENERATE(std::string("osgt"), std::string("osgx"))

namespace osgserial::test {

/// A group that holds one node twice. After textFile()'s header, `NodeMask` is on line 7.
constexpr std::string_view tinyBody = R"(osg::Group {
  UniqueID 1
  Name "a b"
  NodeMask 0xff
  Children 2 {
    osg::Node {
      UniqueID 2
    }
    osg::Node {
      UniqueID 2
    }
  }
})";

inline Document tiny() { return parseBody(tinyBody); }

/// The body of a node whose StateSet has these fields.
inline std::string stateSetBody(const std::string& fields) {
    return "osg::Node { UniqueID 1 StateSet TRUE { osg::StateSet { UniqueID 2 " + fields + " } } }";
}

/// The text with every `from` replaced. The test fails if there is none.
inline std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
    std::string text(original);
    REQUIRE(contains(text, from));
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// The text with its first `from` replaced. The test fails if there is none.
inline std::string replaceFirst(std::string text, std::string_view from, std::string_view to) {
    REQUIRE(contains(text, from));
    return text.replace(text.find(from), from.size(), to);
}

inline void checkSame(const Document& left, const Document& right) {
    const std::string found = differences(left, right);
    INFO(found);
    CHECK(found.empty());
}

inline std::string everyByte() {
    std::string bytes;
    for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
    return bytes;
}

inline Ref<Node> childOf(const Document& document, std::size_t index) {
    const auto group = as<Group>(document.root);
    REQUIRE(group);
    return group->children.at(index);
}

/// Spells binary without the library's writer.
struct HandBuilt {
    std::uint32_t version = 161;
    bool bigEndian = false;
    bool blockSizes = true;
    std::size_t sizeBytes = version < 149 ? 4 : 8;

    std::string number(std::uint64_t value, std::size_t size = 4) const {
        std::string bytes;
        for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
        if (bigEndian) std::ranges::reverse(bytes);
        return bytes;
    }
    std::string flag(bool value) const { return number(value ? 1 : 0, 1); }
    std::string string(const std::string& text) const { return number(text.size()) + text; }
    std::string block(const std::string& content) const {
        return blockSizes ? number(sizeBytes + content.size(), sizeBytes) + content : content;
    }
    std::string object(const std::string& className, std::uint32_t id, const std::string& fields = {}) const {
        return string(className) + block(number(id) + fields);
    }

    std::string header(const std::string& compressor = "0", std::uint32_t moreAttributes = 0) const {
        return number(0x6C910EA1) + number(0x1AFB4545) + number(1) + number(version) +
               number((blockSizes ? 4 : 0) | moreAttributes) + string(compressor);
    }

    /// Those of osg::Object and osg::Node.
    std::string nodeFields(const std::string& name = {}, std::uint32_t mask = 0xFFFFFFFF) const {
        return string(name) + number(2) + std::string(6, '\0') + flag(true) + number(mask) + flag(false);
    }
    std::string children(std::uint32_t count, const std::string& objects) const {
        return flag(true) + number(count) + block(objects);
    }

    /// The payload of tinyBody.
    std::string tiny() const {
        const std::string twice = object("osg::Node", 2, nodeFields()) + object("osg::Node", 2);
        return object("osg::Group", 1, nodeFields("a b", 0xFF) + children(2, twice));
    }

    /// A whole file: a group with an object of an unknown class, and a node that is first defined inside that.
    std::string unknownClassFile() const {
        const std::string inside = "\x01\xFE" + object("osg::Node", 3, nodeFields("shared")) + "tail";
        const std::string both = object("my::Thing", 2, inside) + object("osg::Node", 3);
        return header() + object("osg::Group", 1, nodeFields() + children(2, both));
    }
};

/// One byte to a pixel.
inline Ref<Image> pixelImage(int width, int height, Bytes data) {
    auto image = make<Image>();
    image->width = width;
    image->height = height;
    image->depth = 1;
    image->internalTextureFormat = image->pixelFormat = GlEnum::Alpha;
    image->dataType = GlEnum::UnsignedByte;
    image->packing = 1;
    image->data = std::move(data);
    return image;
}

/// Grey, 8 by 16. Comments make files differ, and as large as wanted.
inline Ref<Image> jpegImage(std::string fileName, const std::string& comment = {}) {
    constexpr std::size_t perSegment = 60000;
    Bytes comments;
    for (std::size_t at = 0; at < comment.size(); at += perSegment) {
        comments = image_samples::join(
            {comments, image_samples::jpegSegment(0xFE, image_samples::text(comment.substr(at, perSegment)))});
    }
    auto image = make<Image>();
    image->fileName = std::move(fileName);
    image->storage = Image::Storage::EmbeddedFile;
    image->writeHint = Image::WriteHint::StoreInline;
    image->data = image_samples::jpeg(comments);
    return image;
}

/// A node with a texture unit for each image.
inline Document texturedWith(const std::vector<Ref<Image>>& images) {
    const auto node = make<Node>();
    node->stateSet = make<StateSet>();
    for (const Ref<Image>& image : images) {
        const auto texture = make<Texture2D>();
        texture->image = image;
        node->stateSet->textureAttributes.push_back({{texture}});
    }
    return documentOf(node);
}

inline Ref<Image> imageOf(const Ref<Object>& node, std::size_t unit = 0) {
    const auto texture = as<Texture2D>(as<Node>(node)->stateSet->textureAttributes.at(unit).at(0).attribute);
    REQUIRE(texture->image);
    return texture->image;
}

}  // namespace osgserial::test
