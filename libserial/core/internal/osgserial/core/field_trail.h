#pragma once

#include <osgserial/core/class_layout.h>
#include <osgserial/core/error.h>
#include <osgserial/platform/memory.h>

#include <string>

#pragma GCC visibility push(default)
namespace osgserial {

/// Where in the graph a stream is, for messages and for the limit on depth. An exception leaves it at the innermost
/// field.
class FieldTrail {
public:
    struct Place {
        const ClassLayout* layout = nullptr;
        const LayoutField* field = nullptr;
    };

    explicit FieldTrail(unsigned maxDepth) : maxDepth_(maxDepth) {}

    /// Runs `body` one object deeper. `layout` is null for an unknown class.
    template <class Body>
    void within(const ClassLayout* layout, const Body& body) {
        if (++depth_ > maxDepth_) {
            throw Error(ErrorCode::LimitExceeded, "objects are nested more than " + std::to_string(maxDepth_) +
                                                      " deep, which is the limit \"depth\"");
        }
        if (depth_ % levelsPerStackCheck == 0 && isStackNearlyFull()) {
            throw Error(ErrorCode::Unsupported, "the stack is too small for objects nested " + std::to_string(depth_) +
                                                    " deep; raise it, as with ulimit -s");
        }
        const Place outer = place_;
        if (layout != nullptr) place_ = {layout, nullptr};
        body();
        place_ = outer;
        --depth_;
    }

    const LayoutField* field() const { return place_.field; }
    void setField(const LayoutField* field) { place_.field = field; }

    /// Such as `osg::LOD/RangeList`.
    std::string path() const {
        if (place_.layout == nullptr) return {};
        return place_.field != nullptr ? place_.layout->pathOf(*place_.field)
                                       : std::string(place_.layout->wrapper->name);
    }

private:
    static constexpr unsigned levelsPerStackCheck = 16;

    Place place_;
    unsigned depth_ = 0;
    unsigned maxDepth_;
};

}  // namespace osgserial
#pragma GCC visibility pop
