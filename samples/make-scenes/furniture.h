#pragma once

#include "parts.h"

namespace samples {

/// Each piece stands at the origin and faces south. One may be placed many times.
struct Furniture {
    Furniture();

    Ref<Node> bookcase, table, chair, diningSet, plant, tree, statue, chest, lamp;
};

}  // namespace samples
