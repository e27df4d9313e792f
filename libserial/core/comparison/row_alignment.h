#pragma once

#include "comparison/alignment.h"
#include "comparison/fingerprints.h"

namespace osgserial::comparison {

/// The same for two objects that are counterparts already; empty for an object that has none yet.
using PairingOf = std::function<std::optional<Hash>(std::size_t side, const Reference& reference)>;

/// Decides which row of a field on the left is which on the right.
Alignment alignRows(const Both<Outline>& outlines, Both<Fingerprints>& prints, const PairingOf& pairingOf);

}  // namespace osgserial::comparison
