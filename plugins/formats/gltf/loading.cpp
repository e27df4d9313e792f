#include "loading.h"

#include <osgserial/core/line_counter.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <utility>

#include "conventions.h"
#include "materials.h"

namespace osgserial::gltf {
namespace {

constexpr std::size_t jsonChunkStart = 20;

[[noreturn]] void failAtByte(ErrorCode code, std::size_t offset, std::string message) {
    throw Error(code, Diagnostic{.message = std::move(message), .position = {Position::Unit::Byte, offset}});
}

std::size_t wordIn(ByteView file, std::size_t offset) {
    std::uint32_t word = 0;
    if (offset + sizeof word > file.size())
        failAtByte(ErrorCode::Truncated, file.size(), "the file ends within a header");
    std::memcpy(&word, &file[offset], sizeof word);
    return word;
}

/// Returns the JSON.
std::string_view readChunks(ByteView file, std::optional<ByteView>& binaryChunk, Losses& losses) {
    if (const std::size_t version = wordIn(file, 4); version != 2)
        failAtByte(ErrorCode::Unsupported, 4,
                   "this is glTF version " + std::to_string(version) + ", and only 2 can be read");
    const std::size_t length = wordIn(file, 8);
    if (length > file.size())
        failAtByte(ErrorCode::Truncated, file.size(),
                   "the file ends before its stated " + std::to_string(length) + " bytes");
    const auto chunkAt = [&](std::size_t start) {
        const std::size_t size = wordIn(file, start);
        if (start + 8 + size > length)
            failAtByte(ErrorCode::Malformed, start, "this chunk runs past the end of the file");
        return file.subspan(start + 8, size);
    };
    const std::string_view json = asText(chunkAt(12));
    if (asText(file).substr(16, 4) != "JSON") failAtByte(ErrorCode::Malformed, 16, "the first chunk is not JSON");
    for (std::size_t start = jsonChunkStart + json.size(); start + 8 <= length;) {
        const ByteView chunk = chunkAt(start);
        if (!binaryChunk && asText(file).substr(start + 4, 3) == "BIN")
            binaryChunk = chunk;
        else if (!chunk.empty())
            losses.add("further chunks of the .glb");
        start += 8 + chunk.size();
    }
    return json;
}

/// Where the JSON first lies deeper than that; reading would follow it until the stack is gone.
std::optional<std::size_t> findTooDeep(std::string_view json, unsigned mostDepth) {
    std::int64_t depth = 0;
    bool isInString = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        if (json[i] == '\\') {
            ++i;
        } else if (json[i] == '"') {
            isInString = !isInString;
        } else if (!isInString) {
            depth += (json[i] == '{' || json[i] == '[') - (json[i] == '}' || json[i] == ']');
            if (depth > mostDepth) return i;
        }
    }
    return std::nullopt;
}

std::string asOneLine(const std::string& messages) {
    constexpr std::size_t longest = 200;
    const std::vector<std::string_view> lines = split(messages, "\n");
    return lines.empty() ? "the file is damaged" : std::string(lines.front().substr(0, longest));
}

nlohmann::json parseJson(std::string_view text, bool isBinary, const Limits& limits) {
    const auto failure = [&](ErrorCode code, std::optional<std::size_t> offset, std::string message) {
        Diagnostic diagnostic{std::move(message)};
        if (offset)
            diagnostic.position = isBinary ? Position{Position::Unit::Byte, jsonChunkStart + *offset}
                                           : LineCounter(text).positionOf(*offset);
        return Error(code, std::move(diagnostic));
    };
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        throw failure(ErrorCode::Unsupported, {}, "the file is in UTF-16; save it as UTF-8, which glTF requires");
    constexpr unsigned deepestSafely = 1000;
    const unsigned mostDepth = std::min(limits.maxDepth, deepestSafely);
    if (const std::optional<std::size_t> offset = findTooDeep(text, mostDepth)) {
        throw failure(ErrorCode::LimitExceeded, offset,
                      "the JSON lies more than " + std::to_string(mostDepth) + " deep, which is " +
                          (mostDepth < deepestSafely ? "the limit \"depth\"" : "the most that can be parsed"));
    }
    const auto causeIn = [](const std::string& message, std::string_view endOfPrefix) {
        return asOneLine(message.substr(message.find(endOfPrefix) + endOfPrefix.size()));
    };
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::parse_error& error) {
        const std::size_t offset = std::min(std::max<std::size_t>(error.byte, 1) - 1, text.size());
        throw failure(offset == text.size() ? ErrorCode::Truncated : ErrorCode::Malformed, offset,
                      causeIn(error.what(), ": "));
    } catch (const nlohmann::json::exception& error) {
        throw failure(ErrorCode::Malformed, {}, causeIn(error.what(), "] "));
    }
}

void checkVersion(const nlohmann::json& file) {
    const Entry asset = Entry(file, {}, 0)["asset"];
    const nlohmann::json& given = asset["version"].json();
    if (given.is_null()) throw Error(ErrorCode::Malformed, "this JSON is no glTF, since it has no asset.version");
    const std::string version = given.is_string() ? given.get<std::string>() : given.dump();
    if (const std::string major = version.substr(0, version.find('.')); major != "2")
        throw Error(ErrorCode::Unsupported, "this is glTF version " + asOneLine(major) + ", and only 2 can be read");
}

/// JSON has one kind of number, so 36.0 and 3.6e1 are the integer 36. A member that is null counts as absent.
void normalizeJson(nlohmann::json& value) {
    if (value.is_number_float()) {
        const auto number = value.get<double>();
        if (number == std::trunc(number) && std::abs(number) < 0x1p53) value = static_cast<std::int64_t>(number);
    }
    if (!value.is_structured()) return;
    for (auto member = value.begin(); member != value.end();) {
        if (value.is_object() && member->is_null()) {
            member = value.erase(member);
            continue;
        }
        if (value.is_array() || member.key() != "extras") normalizeJson(*member);
        ++member;
    }
}

/// tinygltf takes a member of the wrong type for an absent one, and cuts a large number short.
void checkReferences(const Entry& entry) {
    constexpr std::array<std::string_view, 11> names{"mesh",
                                                     "skin",
                                                     "camera",
                                                     "source",
                                                     "sampler",
                                                     "node",
                                                     "index",
                                                     "input",
                                                     "output",
                                                     "texCoord",
                                                     "inverseBindMatrices"};
    for (const auto& [name, member] : entry.json().items()) {
        if (name == "extras" || name == "extensions") continue;
        if (std::ranges::count(names, name) > 0 && entry.reference(name) == INT_MAX)
            entry.fail("its " + inQuotes(name) + " is too large");
        if (member.is_structured()) checkReferences({member, entry.list(), entry.position()});
    }
}

std::vector<Entry> entriesOf(const nlohmann::json& file, std::string_view list) {
    std::vector<Entry> entries;
    for (std::size_t i = 0, count = Entry(file, list, 0)[list].json().size(); i < count; ++i)
        entries.push_back(Entry::in(file, list, static_cast<std::int64_t>(i)));
    return entries;
}

/// A material that has only shaders, which are not run, shows their diffuse texture unlit. Converters of surveys to 3D
/// Tiles write those, in KHR_techniques_webgl or as glTF 1 had them.
void replaceTechnique(nlohmann::json& material) {
    const Entry given(material, "materials", 0);
    const Entry values =
        given.json().contains("values") ? given["values"] : given["extensions"]["KHR_techniques_webgl"]["values"];
    if (!values.json().is_object() || given["pbrMetallicRoughness"].json().contains("baseColorTexture")) return;
    nlohmann::json texture;
    for (const auto& [name, value] : values.json().items()) {
        const bool isDiffuse = lowerCase(name).find("diffuse") != std::string::npos;
        if (value.contains("index") && (isDiffuse || texture.is_null())) texture = value;
        if (name == "diffuse" && value.is_number_unsigned()) texture = {{"index", value}};
    }
    const auto isObject = [&](const char* name) { return !material.contains(name) || material[name].is_object(); };
    if (texture.is_null() || !isObject("pbrMetallicRoughness") || !isObject("extensions")) return;
    material["pbrMetallicRoughness"]["baseColorTexture"] = std::move(texture);
    material["extensions"][unlitExtension] = nlohmann::json::object();
}

/// Moves them out of `file`.
nlohmann::json takeBinaryLists(nlohmann::json& file) {
    nlohmann::json lists;
    for (const char* list : {"buffers", "bufferViews", "accessors", "images"}) {
        lists[list] = std::move(file[list]);
        file.erase(list);
    }
    for (const Entry& given : entriesOf(file, "meshes")) {
        if (!given.json().is_object()) given.fail("it must be an object");
        nlohmann::json& mesh = file["meshes"][static_cast<std::size_t>(given.position())];
        lists["meshes"].emplace_back()["primitives"] = std::move(mesh["primitives"]);
        mesh.erase("primitives");
    }
    return lists;
}

tinygltf::Model parseWithTinyGltf(const std::string& json, Losses& losses) {
    if (json.size() > UINT32_MAX) throw Error(ErrorCode::Unsupported, "a glTF's JSON cannot be larger than 4 GiB");
    tinygltf::Model model;
    tinygltf::TinyGLTF library;
    library.SetStoreOriginalJSONForExtrasAndExtensions(true);
    std::string errors;
    std::string warnings;
    if (!library.LoadASCIIFromString(&model, &errors, &warnings, json.data(), static_cast<unsigned>(json.size()), ""))
        throw Error(ErrorCode::Malformed, asOneLine(errors));
    // It takes a skin without matrices for damaged.
    for (const std::string_view line : split(errors, "\n")) {
        if (line.find("inverseBindMatrices") == std::string_view::npos)
            losses.add("parts that cannot be parsed", 1, line);
    }
    return model;
}

tinygltf::Image imageOf(const Entry& entry) {
    tinygltf::Image image;
    image.name = entry.text("name");
    image.uri = entry.text("uri");
    image.bufferView = entry.reference("bufferView");
    if (image.uri.empty() && image.bufferView < 0) entry.fail("it has neither a URI nor a buffer view");
    return image;
}

void checkExtensions(const tinygltf::Model& model, Losses& losses) {
    constexpr std::array<std::string_view, 6> known{"EXT_mesh_gpu_instancing", "KHR_mesh_quantization",
                                                    "KHR_lights_punctual",     "CESIUM_RTC",
                                                    meshoptExtension,          dracoExtension};
    for (const std::string& name : model.extensionsRequired) {
        if (std::ranges::count(known, name) > 0 || isMaterialExtension(name) || name.starts_with("KHR_materials_") ||
            name.starts_with("KHR_technique"))
            continue;
        throw Error(ErrorCode::Unsupported,
                    Diagnostic{.message = "the model needs " + inQuotes(name) +
                                          ", which osgserial cannot read; export it without that",
                               .fieldPath = "extensionsRequired"});
    }
    for (const std::string& name : model.extensionsUsed)
        losses.add("the extension " + inQuotes(name),
                   std::ranges::count(known, name) == 0 && !isMaterialExtension(name));
}

}  // namespace

LoadedFile load(ByteView file, const ReadOptions& options, Losses& losses) {
    LoadedFile loaded;
    const bool isBinary = asText(file).starts_with("glTF");
    nlohmann::json json =
        parseJson(isBinary ? readChunks(file, loaded.binaryChunk, losses) : asText(file), isBinary, options.limits);
    checkVersion(json);
    json["asset"]["version"] = "2.0";
    normalizeJson(json);
    for (const Entry& material : entriesOf(json, "materials"))
        replaceTechnique(json["materials"][static_cast<std::size_t>(material.position())]);
    for (const char* list : {"nodes", "skins", "animations", "materials", "textures"}) {
        for (const Entry& entry : entriesOf(json, list)) checkReferences(entry);
    }
    loaded.lists = takeBinaryLists(json);
    const std::string rest = std::exchange(json, {}).dump();
    loaded.model = parseWithTinyGltf(rest, losses);
    checkExtensions(loaded.model, losses);

    for (const Entry& image : entriesOf(loaded.lists, "images")) loaded.model.images.push_back(imageOf(image));
    for (const char* list : {"buffers", "bufferViews", "accessors", "images"}) {
        for (const Entry& entry : entriesOf(loaded.lists, list))
            losses.add(std::string("extras of ") + list, !entry["extras"].json().empty());
    }
    loaded.lists.erase("images");
    return loaded;
}

}  // namespace osgserial::gltf
