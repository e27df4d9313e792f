#pragma once

#include <osgserial/core/encoding.h>
#include <osgserial/core/module.h>

#include <optional>
#include <string>

#pragma GCC visibility push(default)
namespace osgserial {

/// All that needs an XML parser, and so lies in the module "xml". The calls throw Error.
class XmlModule {
public:
    virtual OpenedInput openScene(std::string_view file, const InputSettings& settings) const = 0;

    /// The text in and below the first element that an XPath selects, converted to UTF-8 from the encoding that the
    /// file's byte order mark or declaration gives. Empty if there is no such element.
    virtual std::optional<std::string> textAt(ByteView file, const std::string& path) const = 0;
    /// The file with this text in a child of its root, which is added if need be. All else stays as it is spelled.
    virtual Bytes withText(ByteView file, const std::string& child, const std::string& text) const = 0;

protected:
    ~XmlModule() = default;
};

}  // namespace osgserial
#pragma GCC visibility pop
