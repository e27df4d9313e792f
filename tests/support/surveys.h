#pragma once

// Generated surveys, laid out as real ones are:
//
//     generateSurvey(folder / "in", {.system = "EPSG:4547", .origin = {500000, 2500000, 0}, .columns = 3, .rows = 2});

#include "make-survey/generator.h"

namespace osgserial::test {

using samples::generateSurvey;
using samples::SurveyRecipe;

}  // namespace osgserial::test
