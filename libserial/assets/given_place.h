#pragma once

// The rule for --srs, --origin and --height-offset. See docs/surveys.md.

#include <osgserial/assets/georeference.h>
#include <osgserial/core/place_override.h>

namespace osgserial {

/// Whether nothing that the input says of its place is needed, so that it may be damaged.
inline bool replacesWholePlace(const PlaceOverride& given) { return given.system && given.origin; }

/// The place of a scene that says `own` and whose content lies in `box`. Throws Error if too little is given, or the
/// system is not understood.
Georeference withGivenPlace(const std::optional<Georeference>& own, const PlaceOverride& given,
                            const BoundingBoxd& box);

/// What a scene states itself. Empty too if that is damaged and not needed.
std::optional<Georeference> statedPlaceUnlessReplaced(const Document& document);

}  // namespace osgserial
