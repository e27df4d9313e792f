#include <osgserial/meaning/mesh_expansion.h>
#include <osgserial/meaning/unknown_removal.h>
#include <osgserial/osgserial.h>
#include <osgserial/spatial/generic_manager.h>
#include <osgserial/wrappers/standard_wrappers.h>

#include "compressors/module_compressors.h"
#include "encodings/osgb/osgb.h"
#include "encodings/osgt/osgt.h"
#include "encodings/osgx/osgx.h"
#include "formats/exchange/formats.h"
#include "formats/ive/ive_format.h"
#include "formats/legacy/legacy_format.h"
#include "formats/tiles/tiles_formats.h"
#include "images/images.h"
#include "managers/octree/octree.h"
#include "managers/portal/portal_plugin.h"
#include "managers/terrain/terrain_plugin.h"
#include "sky/sky_wrapper.h"

namespace osgserial {

Registry makeStandardRegistry() {
    Registry registry;
    addStandardWrappers(registry);
    addUnknownRemoval(registry);
    addMeshExpansion(registry);
    addBinaryEncoding(registry);
    addTextEncoding(registry);
    addXmlEncoding(registry);
    addExchangeFormats(registry);
    addTilesFormats(registry);
    addLegacyFormats(registry);
    addIveFormat(registry);
    addModuleCompressors(registry);
    addImageCodecs(registry);
    addGenericManager(registry);
    addOctreeManager(registry);
    // Checking these few wrappers would take as long as adding all the others. A test does it.
    registry.checksWrappers_ = false;
    addPortalPlugin(registry);
    addTerrainPlugin(registry);
    addSkyWrapper(registry);
    registry.checksWrappers_ = true;
    return registry;
}

}  // namespace osgserial
