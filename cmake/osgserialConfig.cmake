# Defines osgserial::osgserial.
include("${CMAKE_CURRENT_LIST_DIR}/osgserialTargets.cmake")
