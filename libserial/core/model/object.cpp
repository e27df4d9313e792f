#include <osgserial/core/described_values.h>
#include <osgserial/core/object.h>
#include <osgserial/core/wrapper.h>

#include <vector>

#include "small_block_allocator.h"

namespace osgserial {

Object::~Object() = default;

DescribedPart::DescribedPart(DescribedValues values) : values_(new DescribedValues(std::move(values))) {}

DescribedValues* DescribedPart::copy() const { return new DescribedValues(*values_); }

void DescribedPart::Deleter::operator()(DescribedValues* values) const noexcept { delete values; }

const ObjectWrapper* detail::describedWrapperOf(const Object& object) {
    return object.described && *object.described->objectType == typeid(object) ? object.described->wrapper.get()
                                                                               : nullptr;
}

void detail::GraphDeleter::operator()(Object* object) const noexcept {
    // Shallow nesting is deleted directly. Anything deeper waits until the outermost deletion is done.
    constexpr int maxNesting = 64;
    thread_local int nesting = 0;
    thread_local std::vector<Object*>* waiting = nullptr;

    if (nesting == 0) {
        std::vector<Object*> deferred;
        waiting = &deferred;
        nesting = 1;
        delete object;
        while (!deferred.empty()) {
            Object* next = deferred.back();
            deferred.pop_back();
            delete next;
        }
        nesting = 0;
        waiting = nullptr;
    } else if (nesting < maxNesting) {
        ++nesting;
        delete object;
        --nesting;
    } else {
        waiting->push_back(object);
    }
}

Ref<Object> detail::adopt(Object* object) { return {object, GraphDeleter{}, SmallBlockAllocator<Object>()}; }

}  // namespace osgserial
