#pragma once

#include <osgserial/core/document.h>
#include <osgserial/platform/process.h>

#include <list>
#include <utility>

namespace osgserial::cli {

/// For a command that is about to end: freeing a large scene takes half as long as reading it.
inline void keepUntilExit(Document document) {
    static auto* const kept = new std::list<Document>;  // Reachable, so that no leak checker complains.
    kept->push_back(std::move(document));
}

}  // namespace osgserial::cli
