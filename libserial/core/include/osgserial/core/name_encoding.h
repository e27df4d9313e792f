#pragma once

#include <osgserial/core/error.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

/// How a scene spells the names of its objects and files. A scene always holds their bytes, as OpenSceneGraph does, so
/// whatever shows or exports a name converts it with this. Threads may share it.
class NameEncoding {
public:
    /// UTF-8.
    NameEncoding() = default;
    /// `charset` is one that iconv knows, such as "gbk", or empty for UTF-8; any other is an Error. `onWarning` hears
    /// of the first name that shown() cannot convert, once for all copies of this.
    explicit NameEncoding(std::string charset, std::function<void(const Warning&)> onWarning = {});

    const std::string& charset() const { return charset_; }

    /// This one if it reports to someone, and else the same encoding that reports to `onWarning`.
    NameEncoding orReportingTo(std::function<void(const Warning&)> onWarning) const;

    /// Empty if the name is not valid in this encoding.
    std::optional<std::string> toUtf8(std::string_view name) const;
    /// The same, but a name that is not valid has all but its ASCII bytes spelled as `\xHH`.
    std::string shown(std::string_view name) const;
    /// As shown(), for a name that may become a file's. One that is not valid loses its folders, and the backslashes of
    /// its escapes.
    std::string shownAsFileName(std::string_view name) const;
    /// The bytes that a scene would hold for this UTF-8 text; the text itself if this encoding cannot spell it.
    std::string spelled(std::string_view text) const;

private:
    struct Listener;

    std::string charset_;
    std::shared_ptr<Listener> listener_;
};

struct Document;

/// The one that the document was read with.
NameEncoding namesOf(const Document& document);

}  // namespace osgserial
#pragma GCC visibility pop
