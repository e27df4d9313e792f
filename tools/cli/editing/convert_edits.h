#pragma once

// Where the changes on request meet a conversion.

#include "cli/convert.h"

namespace osgserial::cli {

/// Works out what the arguments mean together: which files are inputs, and what -O stands for.
void prepareEdits(const Registry& registry, ConvertRequest& request);

/// The job's scene, joined and changed as requested. Fills `references` from the result.
Document readAndEdit(const Registry& registry, const ConvertRequest& request, const ConversionJob& job,
                     FileReferenceIndex& references);

/// The format of OUT; null if that depends on the input.
const Format* outputFormatOf(const Registry& registry, const ConvertRequest& request);

/// Turns OpenSceneGraph's option strings into the options that do the same. One that is not supported is an error.
void applyOptionStrings(const Registry& registry, ConvertRequest& request);

}  // namespace osgserial::cli
