#pragma once

#include <osgserial/core/object.h>
#include <osgserial/core/serializer.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// Says which of its own fields each listed class has in a binary file, and in what order.
class Schema {
public:
    struct Field {
        std::string name;
        FieldType type = {};  ///< None of the named ones if the schema does not say.
    };

    static FieldType typeOf(const Serializer& field) {
        return field.type == FieldType::Flags ? FieldType::Int : field.type;
    }

    /// Takes the embedded form, `osg::Group=Children:1`, and that of schema files, `osg::Group = Children:1`.
    static Schema parse(std::string_view text);

    /// Null if the class is not listed.
    const std::vector<Field>* fieldsOf(std::string_view className) const;

private:
    std::map<std::string, std::vector<Field>, std::less<>> classes_;
};

/// The schema to embed in a binary file of this graph: the classes that it uses.
std::string embeddedSchemaFor(const Registry& registry, const Ref<Object>& root);

/// The content of a schema file: every registered class.
std::string schemaFileFor(const Registry& registry);

}  // namespace osgserial
#pragma GCC visibility pop
