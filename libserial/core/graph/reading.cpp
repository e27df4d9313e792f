#include <osgserial/core/dismantle.h>
#include <osgserial/core/encoding.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/input_file.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/reading.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/sources.h>
#include <osgserial/core/text.h>
#include <osgserial/core/tileset_module.h>
#include <osgserial/platform/worker_pool.h>

#include <algorithm>
#include <mutex>
#include <new>
#include <set>

#include "annex/carried_classes.h"
#include "graph_reader.h"
#include "packaging/checksum.h"
#include "packaging/packaging.h"
#include "text/unicode.h"

namespace osgserial {
namespace {

constexpr std::size_t mostAttempts = 16;

const Format& recognise(const Registry& registry, ByteView file, std::string_view fileName) {
    if (const Format* format = formatOfContent(registry, file)) return *format;
    std::vector<std::string> names;
    for (const auto& format : registry.formats()) names.emplace_back(format->name());
    if (file.empty()) throw Error(ErrorCode::Truncated, "the file is empty");
    const Format* named = registry.findFormat(extensionOf(fileName));
    if (named != nullptr && !traitsOf(*named).hasSignature) return *named;

    const std::string message = "not a scene in any known format (" + join(names, ", ") + "): it starts with " +
                                inQuotes(asText(file).substr(0, 16));
    throw Error(ErrorCode::UnknownFormat, Diagnostic{.message = message, .position = {Position::Unit::Byte, 0}});
}

struct Attempt {
    Guesses guesses;
    AttemptLog log;
    std::optional<Document> document;
    std::optional<Error> error;

    bool isClean() const { return document && log.unexplainedParts == 0; }
    void discard(const Registry& registry) const {
        if (document) dismantle(registry, document->root);
    }
};

/// Reads a file under one set of guesses after another, until one explains all of it. Nearly every file needs one.
class LayoutSearch {
public:
    LayoutSearch(const Registry& registry, const Encoding& encoding, ByteView file, const ReadOptions& options)
        : registry_(registry), encoding_(encoding), file_(file), options_(options) {}

    Attempt run() {
        Attempt best = attempt({});
        while (next_ < std::min(queue_.size(), mostAttempts) && !best.isClean()) {
            keepBetter(best, attempt(Guesses(queue_[next_++])));
        }
        if (best.error && best.log.openObjectInUnknown) {
            Guesses lastResort = best.guesses;
            lastResort.findObjectsInUnknown = false;
            keepBetter(best, attempt(lastResort));
        }
        return best;
    }

private:
    static bool isBetter(const Attempt& other, const Attempt& best) {
        // The bolder guesses could make some sense of any damage, so they must explain everything.
        const bool isBold = other.guesses.layoutVersion || other.guesses.ignoreNesting;
        if (isBold || !other.document) return other.isClean();
        return !best.document || other.log.unexplainedParts < best.log.unexplainedParts;
    }

    void keepBetter(Attempt& best, Attempt other) const {
        if (isBetter(other, best)) std::swap(best, other);
        other.discard(registry_);
    }

    Attempt attempt(const Guesses& guesses) {
        Attempt result{guesses, {}, {}, {}};
        try {
            OpenedInput input =
                encoding_.openInput(file_, {registry_, options_.limits, guesses.layoutVersion, guesses.ignoreNesting,
                                            [&](const Warning& warning) { result.log.warnings.add(warning); },
                                            threadsToUse(options_.threads)});
            result.log.header = input.header;
            result.document = GraphReader(registry_, input, options_, guesses, result.log).read();
        } catch (const Error& error) {
            if (error.code() == ErrorCode::LimitExceeded && guesses == Guesses{}) throw;
            result.error = error;
        }
        if (!result.isClean() && result.log.header) queueAlternatives(result);
        return result;
    }

    void queueAlternatives(const Attempt& failed) {
        const auto queue = [&](const auto& change) {
            Guesses guesses = failed.guesses;
            change(guesses);
            if (std::ranges::count(queue_, guesses) == 0) queue_.push_back(guesses);
        };
        const auto& variants = failed.log.consultedVariants;
        // A guess that led on to a new question was probably right, so that question comes next.
        const bool ledOn = !variants.empty() && !consulted_.contains(variants.back());
        consulted_.insert(variants.begin(), variants.end());
        if (ledOn && failed.error && !failed.guesses.unusualVariants.empty()) {
            Guesses further = failed.guesses;
            further.unusualVariants.insert(variants.back());
            queue_.insert(queue_.begin() + static_cast<std::ptrdiff_t>(next_), further);
        }
        if (!variants.empty() && failed.guesses == Guesses{})
            queue([](Guesses& guesses) { guesses.expectsVariants = false; });
        std::for_each(variants.rbegin(), variants.rend(), [&](std::string_view variant) {
            queue([&](Guesses& guesses) { guesses.unusualVariants.insert(variant); });
        });
        if (encoding_.mayNestWrongly()) queue([](Guesses& guesses) { guesses.ignoreNesting = true; });

        const int version = failed.log.header->version;
        const bool mayBeOffByOne = !failed.guesses.layoutVersion && !isReleaseVersion(version) &&
                                   oldestFileVersion <= version && version <= newestFileVersion;
        if (mayBeOffByOne && (failed.error || encoding_.isBinary())) {
            for (const int step : {-1, 1}) queue([&](Guesses& guesses) { guesses.layoutVersion = version + step; });
        }
        if (const std::optional<std::size_t> culprit = failed.log.openObjectInUnknown) {
            queue([&](Guesses& guesses) {
                guesses.falseObjects.erase(guesses.falseObjects.upper_bound(*culprit), guesses.falseObjects.end());
                guesses.falseObjects.insert(*culprit);
            });
        }
    }

    const Registry& registry_;
    const Encoding& encoding_;
    ByteView file_;
    const ReadOptions& options_;
    std::vector<Guesses> queue_{Guesses{}};
    std::size_t next_ = 1;
    std::set<std::string_view> consulted_;  ///< The variants that any attempt has met.
};

/// Empty if the layouts of the file's version and of its domains' versions are known.
std::string versionCaveat(const Registry& registry, const FileHeader& header) {
    for (const auto& [name, newest] : registry.domains()) {
        if (header.domainVersion(name) <= newest) continue;
        return "version " + std::to_string(header.domainVersion(name)) + " of the domain " + name +
               " is newer than its wrappers, which know " + std::to_string(newest);
    }
    const int version = header.version;
    if (oldestFileVersion <= version && version <= newestFileVersion) return {};
    return "file version " + std::to_string(version) + " is " + (version < oldestFileVersion ? "older" : "newer") +
           " than the known ones, " + std::to_string(oldestFileVersion) + " to " + std::to_string(newestFileVersion);
}

/// The document of the best attempt, or its error.
Document conclude(const Registry& registry, Attempt result, ByteView file, const ReadOptions& options,
                  WarningLog& warnings) {
    // Damage is the likelier cause of any other error, so the checksum speaks first.
    try {
        if (result.log.header && !options.ignoreChecksum) checksum::verify(*result.log.header, file);
    } catch (const Error&) {
        result.discard(registry);
        throw;
    }

    const std::string caveat = result.log.header ? versionCaveat(registry, *result.log.header) : "";
    if (result.error) {
        Diagnostic diagnostic = result.error->diagnostic();
        if (!caveat.empty()) diagnostic.message += " (" + caveat + ")";
        throw Error(result.error->code(), std::move(diagnostic));
    }
    warnings = std::move(result.log.warnings);
    if (!caveat.empty()) warnings.add({caveat + "; it was read all the same"});
    if (result.guesses.layoutVersion) {
        warnings.add({"a development build wrote this file in the layout of version " +
                      std::to_string(*result.guesses.layoutVersion)});
    }
    result.document->packaging.checksum = checksum::takeFrom(result.document->header);
    return std::move(*result.document);
}

Document decode(const Registry& registry, const Encoding& encoding, ByteView file, const ReadOptions& options,
                WarningLog& warnings) {
    Attempt result = LayoutSearch(registry, encoding, file, options).run();
    const std::set<std::string> carried = result.log.dialectsOfCarriedClasses;
    if (carried.empty()) return conclude(registry, std::move(result), file, options, warnings);

    if (options.dropUnknown) {  // It has dropped objects whose classes turned out to be known.
        result.discard(registry);
        ReadOptions keeping = options;
        keeping.dropUnknown = false;
        result = LayoutSearch(registry, encoding, file, keeping).run();
    }
    Document document = conclude(registry, std::move(result), file, options, warnings);
    const auto read = [&](const Encoding& other, ByteView bytes, const ReadOptions& reading, WarningLog& log) {
        return conclude(registry, LayoutSearch(registry, other, bytes, reading).run(), bytes, reading, log);
    };
    annex::openCarriedClasses(registry, document, carried, options, read, warnings);
    return document;
}

/// For what builds a scene by itself. `read` takes the options.
Document decodeWith(const Registry& registry, const auto& read, ReadOptions options, WarningLog& warnings) {
    options.onWarning = [&](const Warning& warning) { warnings.add(warning); };
    const auto onObject = std::exchange(options.onObject, {});
    Document document = read(options);
    if (!document.root) throw Error(ErrorCode::Malformed, "the file holds nothing");
    if (onObject) forEachObject(registry, document.root, onObject);
    return document;
}

Document decode(const Registry& registry, ByteView file, const Source& source, ReadOptions options,
                WarningLog& warnings) {
    boundInflation(options.limits, file.size());
    Packaging packaging;
    packaging.isEncrypted = isEncrypted(file);
    Bytes unpacked;
    file = options.sources->decrypt(file, source.path, unpacked);
    if (formatOfContent(registry, file) == nullptr) file = unpack(registry, file, options, packaging, unpacked);
    Bytes transcoded;
    if (formatOfContent(registry, file) == nullptr) file = withoutUnicodeWrapping(file, transcoded);
    const Format& format = recognise(registry, file, source.name);
    const auto* encoding = dynamic_cast<const Encoding*>(&format);
    const auto read = [&](const ReadOptions& reading) {
        if (format.name() == tilesetFormat && !source.bytes)
            return TilesetModule::load().readPage({source.path.string(), {}}, registry, reading);
        return static_cast<const FileFormat&>(format).read(file, registry, reading);
    };
    Document document = encoding != nullptr ? decode(registry, *encoding, file, options, warnings)
                                            : decodeWith(registry, read, options, warnings);
    document.format = format.name();
    if (document.omission) document.omission->file = source.name;
    document.folder = options.folder.value_or("").string();
    packaging.checksum = std::move(document.packaging.checksum);
    document.packaging = std::move(packaging);
    document.sources = options.sources;
    return document;
}

Document decodePage(const Registry& registry, const PageName& page, ReadOptions options, WarningLog& warnings) {
    options.sources = sourcesFor(options);
    const auto read = [&](const ReadOptions& reading) {
        return TilesetModule::load().readPage(page, registry, reading);
    };
    Document document = decodeWith(registry, read, options, warnings);
    document.format = tilesetFormat;
    document.folder = std::filesystem::path(page.tileset).parent_path().string();
    document.sources = options.sources;
    return document;
}

Document decode(const Registry& registry, const Source& source, ReadOptions options, WarningLog& warnings) {
    const bool hasOwnSources = !options.sources;
    options.sources = sourcesFor(options);
    const FileSystem& files = options.sources->files();
    if (!options.folder && !(source.bytes && files.isDisk())) options.folder = source.path.parent_path();
    if (source.bytes) return decode(registry, *source.bytes, source, options, warnings);
    if (!files.isDisk()) return decode(registry, files.read(source.path), source, options, warnings);
    if (hasOwnSources) options.sources->allowReplacing(source.path, FileVersion::of(source.path));
    options.sources->add(source.path);
    return InputFile(source.path).parse([&](ByteView file) {
        return decode(registry, file, source, options, warnings);
    });
}

}  // namespace

std::shared_ptr<Sources> sourcesFor(const ReadOptions& options) {
    if (options.sources) return options.sources;
    return std::make_shared<Sources>(options.keys, options.limits, options.resolver, options.names, options.place);
}

ReadOptions forManyFiles(ReadOptions options) {
    struct Heard {
        std::mutex mutex;
        std::set<std::string> lines;
    };
    options.sources = sourcesFor(options);
    options.folder.reset();
    options.onWarning = [onWarning = options.onWarning, sources = options.sources,
                         heard = std::make_shared<Heard>()](const Warning& warning) {
        if (!onWarning || sources->refusal()) return;
        const std::lock_guard lock(heard->mutex);
        if (heard->lines.insert(warning.toString()).second) onWarning(warning);
    };
    return options;
}

Document readDocument(const Registry& registry, const Source& source, const ReadOptions& options) {
    try {
        WarningLog warnings;
        const std::optional<PageName> page = PageName::parse(source.path.native());
        Document document =
            page ? decodePage(registry, *page, options, warnings) : decode(registry, source, options, warnings);
        // What all pages of a tileset lose is then one warning.
        warnings.deliver(page ? page->tileset : source.name, options.onWarning);
        return document;
    } catch (const Error& error) {
        throw error.inFile(source.name);
    } catch (const std::bad_alloc&) {
        throw Error(ErrorCode::OutOfMemory, Diagnostic{"there is not enough memory to read this file", source.name});
    }
}

}  // namespace osgserial
