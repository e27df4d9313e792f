#include <osgserial/core/sources.h>
#include <osgserial/core/text.h>
#include <osgserial/scene/user_data.h>
#include <osgserial/scene/value_object.h>

#include <pugixml.hpp>

#include "survey.h"
#include "workpiece.h"

namespace osgserial::edit {
namespace {

std::optional<std::filesystem::path> metadataFileFor(const std::string& folder) {
    const std::filesystem::path own = std::filesystem::canonical("." / std::filesystem::path(folder));
    Paths places{own};
    for (const std::filesystem::path& each : {own, own.parent_path()}) {
        if (lowerCase(each.filename().string()) == "data") places.push_back(each.parent_path());
    }
    return FileFinder(places).find("metadata.xml");
}

}  // namespace

void addSurveyMetadata(Document& document, const Context& context) {
    const auto file = metadataFileFor(document.folder);
    if (!file) return;
    const Bytes content = document.sources->read(*file);
    pugi::xml_document xml;
    if (const pugi::xml_parse_result parsed = xml.load_buffer(content.data(), content.size()); !parsed) {
        return context.onWarning({std::string(parsed.description()) + ", so the model has no SRS",
                                  file->string(),
                                  {Position::Unit::Byte, static_cast<std::uint64_t>(parsed.offset)}});
    }
    const auto values = make<DefaultUserDataContainer>();
    for (const char* name : {"SRS", "SRSOrigin"}) {
        if (const pugi::xml_node element = xml.child("ModelMetadata").child(name))
            values->userObjects.push_back(make<StringValueObject>(name, element.text().get()));
    }
    if (values->userObjects.empty()) return;
    const auto top = make<Group>();
    top->children = {rootNodeOf(document)};
    top->userDataContainer = values;
    document.root = top;
    Workpiece(document, context).refreshSchema();
}

}  // namespace osgserial::edit
