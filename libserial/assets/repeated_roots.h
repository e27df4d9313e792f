#pragma once

#include "root_search.h"

namespace osgserial {

/// A scene of a survey that has been read.
struct SurveyScene {
    const RootSearch::Candidate* scene;
    const RootSearch* survey;  ///< The search that found the metadata.xml above it, if there is one.
    std::string name;          ///< In the survey's folder.
    std::optional<Georeference> georeference = {};
};

/// Takes out the roots that show what others do: copies in another encoding, further indexes of the same tiles, and
/// earlier exports. They are noted in `survey`.
void removeRepeatedRoots(std::vector<SurveyScene>& roots, Survey& survey);

}  // namespace osgserial
