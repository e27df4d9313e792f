#pragma once

#include <osgserial/core/encoding.h>
#include <osgserial/core/serializer.h>

#include <memory>
#include <string_view>

namespace osgserial::described {

/// Reads a field's value as .osgt spells it.
class DefaultReader {
public:
    /// Throws Error if the registry lacks that encoding.
    explicit DefaultReader(const Registry& registry);

    /// `value` is what the codec works on. Throws Error unless the text is exactly one value, without objects.
    void read(std::string_view text, const ValueCodec& codec, void* value) const;

private:
    std::shared_ptr<const Encoding> encoding_;
};

/// In a default, unlike in a file, a word may be quoted.
bool readsDefault(const InputStream& in);

}  // namespace osgserial::described
