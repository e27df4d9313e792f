#pragma once

// Names and references in XML, and the repair of what OpenSceneGraph gets wrong about them.

#include <span>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)  // For the module that reads.
namespace osgserial::osgx {

constexpr std::string_view dialect = "osgx";
/// As the `text` of a header element, it says that the next element is a domain. OpenSceneGraph looks for this very
/// token, which cannot be an element's name, and so does not find the CustomDomain elements that it writes itself.
constexpr std::string_view domainMark = "#CustomDomain";
/// Ends a file whose characters stand for single bytes. Unlike the declaration, it outlasts a change of encoding.
constexpr const char* latin1Mark = "osgserial--Latin1";

/// Whether every parser takes this as an element's name.
bool isPlainName(std::string_view name);

/// A legal element name for any word: `osg--Group` for `osg::Group`, and an escaped form where that is not enough.
std::string elementNameFor(std::string_view word);

/// The word that an element's name stands for. It may lie in `storage`.
std::string_view wordOfElement(std::string_view name, std::string& storage);

/// The file with the element names escaped that no parser takes, such as `<36281 attribute="ON" />`. Lines stay as they
/// were.
std::string withLegalElementNames(std::string_view file);

/// The file with references in place of NUL bytes, at which the parser would stop.
std::string withoutNulBytes(std::string_view file);

/// Turns the UTF-8 of the characters below 256 back into single bytes, in place. Returns the new text.
std::span<char> narrowToLatin1(std::span<char> text);

/// Replaces references in place: the five standard ones, numeric ones, and OpenSceneGraph's `&nl;`. Anything else stays
/// as it is. With `isLatin1`, a number below 256 stands for a byte. Returns the new text.
std::string_view decodeReferences(std::span<char> text, bool isLatin1);

}  // namespace osgserial::osgx
#pragma GCC visibility pop
