#pragma once

namespace osgserial {

/// Whether so little of this thread's stack is left that recursion should stop. False where that cannot be told.
bool isStackNearlyFull();

}  // namespace osgserial
