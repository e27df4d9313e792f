#pragma once

#include <osgserial/core/plugin.h>
#include <osgserial/osgserial.h>

#include <mutex>
#include <osg/Notify>

#include "keys.h"

namespace osgserial::adapter {

inline void notify(const Warning& warning) { OSG_WARN << "osgserial: " << warning.toString() << std::endl; }

/// What the adapter's ReaderWriters share.
class Library {
public:
    /// With the plugins of OSGSERIAL_PLUGIN_PATH, which may bring compressors. Throws Error if one does not load.
    const Registry& registry() {
        const std::lock_guard lock(mutex_);
        if (!hasPlugins_) host_.load(pluginsFromEnvironment());
        hasPlugins_ = true;
        return host_.registry();
    }

    Keys keys;

private:
    std::mutex mutex_;
    PluginHost host_{makeStandardRegistry()};
    bool hasPlugins_ = false;
};

}  // namespace osgserial::adapter
