// Two kinds of file, as a plugin:
//
//     osgserial convert cloud.points cloud.survey --plugin build/libsurvey_formats.so

#include <osgserial/core/plugin.h>

#include "formats.h"

class SurveyPlugin : public osgserial::Plugin {
public:
    std::string_view name() const override { return "survey-formats"; }

    void install(osgserial::Registry& registry) override {
        registry.add(survey::pointList());
        registry.add(survey::stampedBinary());
    }
};

OSGSERIAL_PLUGIN(SurveyPlugin)
