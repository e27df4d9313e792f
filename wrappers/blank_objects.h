#pragma once

// OpenSceneGraph saves helper objects that every release makes by itself. A version without a place for one loses
// nothing, unless it has been given a name, user data or a setting.

#include <osgserial/scene/buffer.h>
#include <osgserial/scene/user_data.h>

#include <typeinfo>

namespace osgserial {

/// Whether osg::Object's own part holds nothing. The data variance is only a hint to the running program.
inline bool isAnonymous(const Object& object) {
    if (!object.name.empty() || object.provenance.remnant || object.provenance.standsFor || object.described)
        return false;
    const UserDataContainer* container = object.userDataContainer.get();
    if (container == nullptr) return true;
    if (typeid(*container) != typeid(DefaultUserDataContainer) || container->userDataContainer) return false;
    const auto& values = static_cast<const DefaultUserDataContainer&>(*container);
    return !values.userData && values.descriptions.empty() && values.userObjects.empty() && isAnonymous(values);
}

/// Whether it is null, or just a `Class` that has no fields of its own.
template <class Class>
bool isBlank(const Object* object) {
    return object == nullptr || (typeid(*object) == typeid(Class) && isAnonymous(*object));
}

inline bool hasBufferSettings(const BufferData& data) {
    const BufferObject* buffer = data.bufferObject.get();
    const auto isAsNew = [&]<class Class>(const Class& fresh) {
        return isBlank<Class>(buffer) && buffer->target == fresh.target && buffer->usage == fresh.usage &&
               !buffer->copyDataAndReleaseGlBufferObject && buffer->mappingBitfield == fresh.mappingBitfield;
    };
    return buffer != nullptr && !isAsNew(VertexBufferObject()) && !isAsNew(ElementBufferObject());
}

}  // namespace osgserial
