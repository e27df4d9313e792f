#include "loading.h"

#include <osgserial/core/line_counter.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <charconv>

#include <exchange/neighbours.h>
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

/// Checks the frame of a .glb, which tinygltf does only in part and without saying where.
std::string_view jsonOfGlb(ByteView file) {
    if (const std::size_t version = wordIn(file, 4); version != 2)
        failAtByte(ErrorCode::Unsupported, 4,
                   "this is glTF version " + std::to_string(version) + ", and only 2 can be read");
    const std::size_t length = wordIn(file, 8);
    if (length > file.size())
        failAtByte(ErrorCode::Truncated, file.size(),
                   "the file ends before its stated " + std::to_string(length) + " bytes");
    const auto endOfChunk = [&](std::size_t start) {
        const std::size_t end = start + 8 + wordIn(file, start);
        if (end > length) failAtByte(ErrorCode::Malformed, start, "this chunk runs past the end of the file");
        return end;
    };
    const std::size_t jsonEnd = endOfChunk(12);
    if (jsonEnd < length) endOfChunk(jsonEnd);
    if (asText(file).substr(16, 4) != "JSON") failAtByte(ErrorCode::Malformed, 16, "the first chunk is not JSON");
    return asText(file).substr(jsonChunkStart, jsonEnd - jsonChunkStart);
}

/// Where the JSON first lies deeper than that; tinygltf would follow it until the stack is gone.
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

/// The parser's messages end in "at line 3, column 7: cause".
std::optional<std::size_t> takeOffsetFrom(std::string& message, std::string_view json) {
    std::size_t line = 0;
    std::size_t column = 0;
    int causeStart = 0;
    const std::size_t place = message.find("at line ");
    if (!message.starts_with("[json.") || place == std::string::npos ||
        std::sscanf(&message[place], "at line %zu, column %zu: %n", &line, &column, &causeStart) != 2)
        return std::nullopt;
    message.erase(0, place + static_cast<std::size_t>(causeStart));
    std::size_t offset = 0;
    for (; line > 1; --line) offset = json.find('\n', offset) + 1;
    return std::min(offset + std::max<std::size_t>(column, 1) - 1, json.size());
}

std::string asOneLine(const std::string& messages) {
    constexpr std::size_t longest = 200;
    const std::vector<std::string_view> lines = split(messages, "\n");
    return lines.empty() ? "the file is damaged" : std::string(lines.front().substr(0, longest));
}

/// Lets tinygltf reach only the files that the caller allows.
struct FileAccess {
    exchange::Neighbours neighbours;
    const tinygltf::Model& model;

    static std::optional<std::filesystem::path> find(const std::string& name, void* self) {
        const FileAccess& access = *static_cast<FileAccess*>(self);
        // Buffers are loaded before all of these, and images after. Those are left to whoever uses them.
        const bool isBuffer =
            access.model.bufferViews.empty() && access.model.scenes.empty() && access.model.materials.empty();
        if (!isBuffer) return std::nullopt;
        if (auto file = access.neighbours.find(name)) return file;
        // tinygltf takes a plus, which most tiles have in their names, for a space.
        std::string withPlusses = name;
        std::ranges::replace(withPlusses, ' ', '+');
        return access.neighbours.find(withPlusses);
    }

    template <class Callbacks = tinygltf::FsCallbacks>
    Callbacks callbacks() {
        Callbacks all{};
        all.user_data = this;
        all.ExpandFilePath = [](const std::string& name, void*) { return name; };
        all.FileExists = [](const std::string& name, void* self) { return find(name, self).has_value(); };
        all.ReadWholeFile = [](Bytes* content, std::string*, const std::string& name, void* self) {
            *content = static_cast<FileAccess*>(self)->neighbours.read(find(name, self).value_or(""));
            return true;
        };
        all.WriteWholeFile = [](std::string*, const std::string&, const Bytes&, void*) { return false; };
        if constexpr (requires { all.GetFileSizeInBytes; }) {  // Since tinygltf 2.8.
            all.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& name, void* self) {
                std::error_code error;
                *size = std::filesystem::file_size(find(name, self).value_or(""), error);
                return !error;
            };
        }
        return all;
    }
};

/// The bytes of an image in a buffer view are not touched: tinygltf has not checked that they exist.
bool keepImageFile(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                   int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

void checkExtensions(const tinygltf::Model& model, Losses& losses) {
    constexpr std::array<std::string_view, 4> known{"EXT_mesh_gpu_instancing", "KHR_mesh_quantization",
                                                    "KHR_lights_punctual", "CESIUM_RTC"};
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

tinygltf::Model load(ByteView file, const ReadOptions& options, Losses& losses) {
    const bool isBinary = asText(file).starts_with("glTF");
    if (file.size() > UINT32_MAX) throw Error(ErrorCode::Unsupported, "a glTF file cannot be larger than 4 GiB");
    const std::string_view json = isBinary ? jsonOfGlb(file) : asText(file);
    const auto failure = [&](ErrorCode code, std::optional<std::size_t> offset, std::string message) {
        Diagnostic diagnostic{std::move(message)};
        if (offset)
            diagnostic.position = isBinary ? Position{Position::Unit::Byte, jsonChunkStart + *offset}
                                           : LineCounter(json).positionOf(*offset);
        return Error(code, std::move(diagnostic));
    };
    constexpr unsigned deepestSafely = 1000;
    const unsigned mostDepth = std::min(options.limits.maxDepth, deepestSafely);
    if (const std::optional<std::size_t> offset = findTooDeep(json, mostDepth)) {
        throw failure(ErrorCode::LimitExceeded, offset,
                      "the JSON lies more than " + std::to_string(mostDepth) + " deep, which is the limit \"depth\"");
    }

    tinygltf::Model model;
    FileAccess access{exchange::Neighbours(options), model};
    tinygltf::TinyGLTF library;
    library.SetFsCallbacks(access.callbacks());
    library.SetImageLoader(keepImageFile, nullptr);
    library.SetStoreOriginalJSONForExtrasAndExtensions(true);
    std::string errors;
    std::string warnings;
    const auto size = static_cast<unsigned>(file.size());
    bool isLoaded = false;
    try {
        isLoaded = isBinary ? library.LoadBinaryFromMemory(&model, &errors, &warnings, file.data(), size)
                            : library.LoadASCIIFromString(&model, &errors, &warnings, json.data(), size, "");
    } catch (const std::out_of_range&) {
        errors = "a buffer or an image is empty";
    }
    if (model.asset.version.starts_with("1"))
        throw Error(ErrorCode::Unsupported, "this is glTF version 1, and only 2 can be read");
    checkExtensions(model, losses);
    if (!isLoaded) {
        const std::optional<std::size_t> offset = takeOffsetFrom(errors, json);
        throw failure(offset == json.size() ? ErrorCode::Truncated : ErrorCode::Malformed, offset, asOneLine(errors));
    }
    // It passes over a damaged primitive, and takes a skin without matrices for damaged.
    for (const std::string_view line : split(errors, "\n")) {
        if (line.find("inverseBindMatrices") == std::string_view::npos)
            losses.add("parts that cannot be parsed", 1, line);
    }
    return model;
}

std::string fileNameOfUri(std::string_view uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        std::uint8_t byte = 0;
        const bool isEscape = uri[i] == '%' && i + 2 < uri.size() &&
                              std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
        name += isEscape ? static_cast<char>(byte) : uri[i];
        if (isEscape) i += 2;
    }
    return name;
}

}  // namespace osgserial::gltf
