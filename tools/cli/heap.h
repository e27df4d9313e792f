#pragma once

// Choices about memory that only a program can make, and a library must not.

#include <osgserial/core/document.h>

namespace osgserial::cli {

/// Has the heap grow in large steps, which cost nothing until they are used. A second thread's otherwise grows a page
/// at a time, with a system call for each. One tile's memory is then also kept for the next.
void growHeapInLargeSteps();

/// The opposite, for a process that keeps to a memory budget: large blocks go back to the system when they are freed.
void returnFreedMemoryPromptly();

/// For a command that is about to end: freeing a large scene takes half as long as reading it.
void keepUntilExit(Document document);

}  // namespace osgserial::cli
