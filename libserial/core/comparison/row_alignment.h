#pragma once

#include "alignment.h"
#include "fingerprints.h"

namespace osgserial::comparison {

/// Gives two objects the same key if they are counterparts already, and none to an object that is not paired yet.
using PairingOf = std::function<std::optional<Hash>(std::size_t side, const ObjectUse& reference)>;

/// Pairs the rows of a field in the left document with those in the right.
Alignment alignRows(const Both<Outline>& outlines, Both<Fingerprints>& prints, const PairingOf& pairingOf);

}  // namespace osgserial::comparison
