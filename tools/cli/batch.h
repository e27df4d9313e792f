#pragma once

// How a command shows work on many files.

#include <osgserial/assets/batch.h>

#include "common/command.h"
#include "common/terminal.h"
#include "json.h"

namespace osgserial::cli {

/// --jobs, for a command that takes a folder.
Option jobsOption(unsigned& jobs);

/// They print each failure, stop at Ctrl-C, and on a terminal show a bar for as long as they live.
BatchOptions batchOptions(unsigned jobs);

/// One of each kind, with its count.
void printWarnings(const BatchReport& report);
Json failuresAsJson(const BatchReport& report);
Json warningsAsJson(const BatchReport& report);
int statusUnlessFailed(const BatchReport& report, int status);

}  // namespace osgserial::cli
