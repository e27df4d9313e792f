#pragma once

#include <osgserial/core/registry.h>
#include <osgserial/core/remnant.h>
#include <osgserial/rendering/frame.h>
#include <osgserial/rendering/scene_source.h>
#include <osgserial/spatial/view.h>

#include <set>

namespace osgserial::gl {

/// Tells the caller what cannot be drawn, each thing once.
class Problems {
public:
    explicit Problems(const SceneSource& source) : source_(source) {}

    void report(const std::string& message) {
        if (reported_.insert(message).second && source_.onWarning) source_.onWarning({message});
    }

    /// `what` continues a sentence that starts with the object's class.
    void report(const Object& object, const std::string& what) { report(classOf(object) + " " + what); }

private:
    std::string classOf(const Object& object) const {
        const Object& original = object.provenance.standsFor ? *object.provenance.standsFor : object;
        if (const auto* unknown = dynamic_cast<const UnknownObject*>(&original))
            return "the unknown class " + inQuotes(unknown->className);
        const RegisteredClass* known = source_.registry->findClass(original);
        return known != nullptr ? std::string(known->wrapper->name) : "an unregistered class";
    }

    const SceneSource& source_;
    std::set<std::string> reported_;
};

}  // namespace osgserial::gl
