#include "type_names.h"

#include <cxxabi.h>
#include <osgserial/core/text.h>

#include <cstdlib>
#include <map>
#include <memory>
#include <span>

namespace osgserial::adapter {
namespace {

std::string demangled(const std::type_info& type) {
    const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                      std::free);
    return name ? name.get() : type.name();
}

}  // namespace

TypeName::TypeName(std::string_view spelled) : name(spelled.substr(0, spelled.find('<'))) {
    int depth = 0;
    std::size_t start = name.size() + 1;
    for (std::size_t i = name.size(); i < spelled.size(); ++i) {
        if (spelled[i] == '<') ++depth;
        if (depth == 1 && (spelled[i] == ',' || spelled[i] == '>')) {
            std::string_view argument = withoutLeadingSpace(spelled.substr(start, i - start));
            if (argument.ends_with(' ')) argument.remove_suffix(1);
            arguments.emplace_back(argument);
            start = i + 1;
        }
        if (spelled[i] == '>') --depth;
    }
}

TypeName::TypeName(const std::type_info& type) : TypeName(demangled(type)) {}

std::string describedType(const std::string& spelled) {
    // OpenSceneGraph stores a long in four bytes.
    static const std::map<std::string, std::string> named{{"bool", "bool"},
                                                          {"char", "char"},
                                                          {"signed char", "char"},
                                                          {"unsigned char", "uchar"},
                                                          {"short", "short"},
                                                          {"unsigned short", "ushort"},
                                                          {"int", "int"},
                                                          {"unsigned int", "uint"},
                                                          {"long", "int"},
                                                          {"unsigned long", "uint"},
                                                          {"float", "float"},
                                                          {"double", "double"},
                                                          {"osg::Quat", "quat"},
                                                          {"osg::Plane", "plane"},
                                                          {"osg::Matrixf", "matrixf"},
                                                          {"osg::Matrixd", "matrixd"},
                                                          {"osg::BoundingBoxImpl<osg::Vec3f>", "boxf"},
                                                          {"osg::BoundingBoxImpl<osg::Vec3d>", "boxd"},
                                                          {"osg::BoundingSphereImpl<osg::Vec3f>", "spheref"},
                                                          {"osg::BoundingSphereImpl<osg::Vec3d>", "sphered"},
                                                          {"osg::ref_ptr<osg::Image>", "image"},
                                                          {"osg::ref_ptr<osg::Array>", "array"},
                                                          {"osg::ref_ptr<osg::PrimitiveSet>", "primitiveset"},
                                                          {demangled(typeid(std::string)), "string"}};
    if (const auto found = named.find(spelled); found != named.end()) return found->second;
    if (spelled.starts_with("osg::ref_ptr<")) return "object";
    const bool isVector = spelled.starts_with("osg::Vec") && spelled.size() <= std::string_view("osg::Vec4ub").size();
    return isVector ? lowerCase(spelled.substr(spelled.find('V'))) : "?";
}

std::vector<TypeName> ancestryOf(const std::type_info& type) {
    std::vector<const std::type_info*> types{&type};
    std::vector<TypeName> names;
    while (names.size() < types.size()) {
        const std::type_info* next = types[names.size()];
        names.emplace_back(*next);
        if (const auto* single = dynamic_cast<const abi::__si_class_type_info*>(next)) {
            types.push_back(single->__base_type);
        } else if (const auto* several = dynamic_cast<const abi::__vmi_class_type_info*>(next)) {
            for (const auto& base : std::span(&several->__base_info[0], several->__base_count))
                types.push_back(base.__base_type);
        }
    }
    return names;
}

}  // namespace osgserial::adapter
