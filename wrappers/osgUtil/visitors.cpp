// osgUtil: the settings of the cull and update traversals.

#include <osgserial/core/registry.h>
#include <osgserial/core/wrapper.h>
#include <osgserial/scene/util.h>

#include "namespaces.h"

namespace osgserial {
namespace {

OSGSERIAL_WRAPPER(cullVisitorWrapper, util::CullVisitorSettings, "osgUtil::CullVisitor",
    "osg::Object osg::NodeVisitor osgUtil::CullVisitor");

OSGSERIAL_WRAPPER(updateVisitorWrapper, util::UpdateVisitorSettings, "osgUtil::UpdateVisitor",
    "osg::Object osg::NodeVisitor osgUtil::UpdateVisitor");

}  // namespace

void addUtilWrappers(Registry& registry) { registry.add({cullVisitorWrapper, updateVisitorWrapper}); }

}  // namespace osgserial
