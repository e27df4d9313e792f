#include "json_values.h"

#include <exchange/mesh.h>

namespace osgserial::gltf {
namespace {

using tinygltf::Value;

const Value& nothing() {
    static const Value null;
    return null;
}

}  // namespace

Value valueOfNumbers(const std::vector<double>& numbers) {
    return Value(exchange::mapped(numbers, [](double each) { return Value(each); }));
}

Value objectWith(const std::string& name, Value member) { return Value(Value::Object{{name, std::move(member)}}); }

const Value& memberOf(const Value& object, const std::string& name) {
    return object.Has(name) ? object.Get(name) : nothing();
}

const Value& extensionIn(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    const auto found = extensions.find(name);
    return found == extensions.end() ? nothing() : found->second;
}

std::vector<double> numbersOr(const Value& value, std::vector<double> fallback) {
    if (value.ArrayLen() != fallback.size()) return fallback;
    for (std::size_t i = 0; i < fallback.size(); ++i) fallback[i] = numberOr(value.Get<Value::Array>()[i], fallback[i]);
    return fallback;
}

double numberOr(const Value& value, double fallback) { return value.IsNumber() ? value.GetNumberAsDouble() : fallback; }

}  // namespace osgserial::gltf
