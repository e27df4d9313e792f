#pragma once

// The comments of OBJ, STL and PLY, which are a user value in a scene: one text, with a line for each.

#include <exchange/model.h>

namespace osgserial::exchange {

using Comments = std::vector<std::string>;

constexpr std::string_view commentKey = "comment";

/// Gives them to the root, if there are any.
void addComments(Model& model, const Comments& lines, std::string_view key = commentKey);

/// Takes them from whichever nodes have them, so that they do not count as lost. The lines have no control characters.
Comments takeComments(Model& model, std::string_view key = commentKey);

}  // namespace osgserial::exchange
