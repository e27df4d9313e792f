#pragma once

namespace osgserial::cli {

/// The `formats` command.
void listFormats(bool asJson);

}  // namespace osgserial::cli
