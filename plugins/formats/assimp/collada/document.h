#pragma once

#include <osgserial/core/bytes.h>

#include <map>
#include <pugixml.hpp>
#include <string>
#include <vector>

namespace osgserial::assimp::collada {

using Element = pugi::xml_node;

inline std::string_view tagOf(Element element) { return element.name(); }
inline std::string_view attributeOf(Element element, const char* name) { return element.attribute(name).value(); }
/// Its name, or else its identifier.
std::string nameOf(Element element);

/// The numbers that it holds. Throws Error.
std::vector<double> numbersIn(Element element);
double numberIn(Element element, double otherwise);
double numberOf(pugi::xml_attribute attribute, double otherwise);

/// The first one with this tag in any technique of the element's extras.
Element extraOf(Element element, const char* tag);

/// A file that was read, with its elements by identifier.
class Document {
public:
    /// Throws an Error that says where.
    explicit Document(ByteView file);

    Element root() const { return xml_.document_element(); }

    /// By `#id` or `id`. It goes by the tag too, since programs give one identifier to a node and to its mesh.
    Element find(std::string_view tag, std::string_view url) const;
    /// One beside the input comes first, since programs give the sources of all meshes the same identifiers.
    Element sourceOf(Element input) const;
    /// The source that one of the element's inputs names.
    Element inputOf(Element element, const char* semantic) const;
    /// Those in all libraries of their kind.
    std::vector<Element> allIn(const char* library, const char* tag) const;

private:
    pugi::xml_document xml_;
    std::map<std::pair<std::string_view, std::string_view>, Element> elements_;
    std::map<std::pair<Element, std::string_view>, Element> sources_;  ///< By their parent too.
};

Element arrayOf(Element source);
/// The words of a source of names.
std::vector<std::string_view> namesIn(Element source);

}  // namespace osgserial::assimp::collada
