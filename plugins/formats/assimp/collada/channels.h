#pragma once

#include "collada/document.h"
#include "curves.h"

namespace osgserial::assimp::collada {

/// The curves of some animations, by the element whose numbers they change: a transform, or a morph's weights.
class Channels {
public:
    /// With the animations within it.
    void add(const Document& document, Element animation, Losses& losses);

    /// Adds the element's curves to the list.
    void collect(Element element, Curves& curves) const;
    /// Sets those of the element's numbers that have a curve.
    void apply(Element element, double time, std::span<double> numbers) const;

private:
    void addChannel(const Document& document, Element channel, Losses& losses);

    std::map<Element, std::map<std::size_t, Curve>> curves_;
};

}  // namespace osgserial::assimp::collada
