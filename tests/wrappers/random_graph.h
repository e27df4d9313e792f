#pragma once

#include <osgserial/core/document.h>

#include <cstdint>

namespace osgserial::test {

/// One object of every registered class, with awkward values in the fields of this file version, laid out as its
/// release did. Objects are shared, often through fields meant for another class, but never form a cycle. A seed gives
/// the same graph everywhere.
Document randomGraph(std::uint32_t seed, int version);

}  // namespace osgserial::test
