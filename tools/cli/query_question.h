#pragma once

// What `osgserial query` is asked, on its command line or on standard input.

#include <osgserial/spatial/scene_manager.h>

#include "common/command.h"

namespace osgserial::cli {

struct Question {
    struct Pairs {};
    struct Ground {
        double x = 0, y = 0;
    };

    std::variant<Ray, Region, Pairs, Ground> figure;
    std::string text;  ///< As it was asked: `sphere 0,0,0,2`.
};

/// --ray, --sphere and the others. Each use adds a question.
std::vector<Option> questionOptions(std::vector<Question>& questions);

/// One to a line, spelled like the options, with or without their dashes. `#` starts a comment.
std::vector<Question> questionsOnStandardInput();

/// --mask, --type and --exact.
std::vector<Option> filterOptions(QueryFilter& filter);

/// As --type spells it.
std::string_view nameOfKind(ObjectKind kind);

}  // namespace osgserial::cli
