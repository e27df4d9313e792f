#pragma once

#include <osgserial/core/fields.h>
#include <osgserial/scene/node.h>

namespace harbor {

class Buoy : public osgserial::Group {
public:
    struct Flash {
        float seconds = 1;
        float brightness = 1;
        bool operator==(const Flash&) const = default;
    };

    const std::string& label() const { return label_; }
    void setLabel(std::string label) { label_ = std::move(label); }

    bool hasBell = false;
    std::vector<Flash> pattern;

private:
    std::string label_;
};

constexpr auto flashList = [](auto& io, auto& flashes) {
    io.list(flashes, [&](auto& flash) { io.line("Flash", flash.seconds, flash.brightness); });
};

OSGSERIAL_WRAPPER(buoyTable, Buoy, "harbor::Buoy", "osg::Object osg::Node osg::Group harbor::Buoy",
    OSGSERIAL_STRING(Label, label, setLabel),
    OSGSERIAL_BOOL(HasBell, hasBell).until(1),
    OSGSERIAL_USER(Pattern, pattern, flashList).since(2));
constexpr auto buoyWrapper = buoyTable.inDomain("harbor", 2);

}  // namespace harbor
