#pragma once

// The code behind editing.h is a module, since it needs meshoptimizer and stb's encoders.

#include <osgserial/editing/editing.h>
#include <osgserial/math/point_map.h>

#pragma GCC visibility push(default)
namespace osgserial::edit {

/// The caller's options, with `onWarning` and `sources` always set.
struct Context : ReadOptions {
    const Registry& registry;
    std::function<Document(const std::filesystem::path&)> read;
    bool allowHoles = false;
};

class Editor {
public:
    virtual ~Editor() = default;

    virtual void apply(const Edits& edits, Document& document, const Context& context) const = 0;
    virtual double reproject(Document& document, const PointMap& move, const Context& context) const = 0;
    virtual Document pickLevel(const Document& scene, const std::filesystem::path& file, int level,
                               const Context& context) const = 0;
    virtual Document joinSurvey(const std::filesystem::path& folder, int level, const Context& context) const = 0;
    virtual Document merge(const std::vector<Document>& parts, const std::filesystem::path& folder,
                           const Context& context) const = 0;
};

}  // namespace osgserial::edit
#pragma GCC visibility pop
