// Many threads use one registry, one keyring, one finder and one scene at once. Each must get what a single thread
// gets, and ThreadSanitizer must have nothing to say.
//
//     test_threads SCENE SCRATCH_FOLDER

#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/references.h>
#include <osgserial/core/compare.h>
#include <osgserial/core/encryption.h>
#include <osgserial/core/files.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/osgserial.h>
#include <osgserial/platform/worker_pool.h>
#include <osgserial/scene/array.h>
#include <osgserial/scene/user_data.h>
#include <osgserial/spatial/bounds.h>

#include <algorithm>
#include <cstdio>
#include <future>
#include <latch>
#include <map>
#include <numeric>
#include <stdexcept>

#include "paged_world.h"
#include "plugins/image_samples.h"

namespace {

using namespace osgserial;
namespace fs = std::filesystem;

constexpr std::size_t threadCount = 6;

/// What a thread made, by the name of the step.
using Results = std::map<std::string, std::string>;

void require(bool holds, const std::string& claim) {
    if (!holds) throw std::runtime_error("it is not true that " + claim);
}

/// Calls `work` with each thread's number, on all threads at the same moment.
template <class Work>
auto onAllThreads(const Work& work) {
    using Result = decltype(work(0));
    std::latch start(threadCount);
    std::vector<std::future<Result>> running(threadCount);
    for (std::size_t i = 0; i < threadCount; ++i) {
        running[i] = std::async(std::launch::async, [&, i] {
            start.arrive_and_wait();
            return work(i);
        });
    }
    std::vector<Result> results(threadCount);
    std::ranges::transform(running, results.begin(), [](std::future<Result>& each) { return each.get(); });
    return results;
}

class SharedWork {
public:
    SharedWork(Document scene, fs::path folder) : scene_(std::move(scene)), folder_(std::move(folder)) {}

    Results run(std::size_t thread) const {
        Results results;
        for (const std::string format : {"osgb", "osgt", "osgx"}) {
            encode(format, results);
            encrypt(format);
        }
        codeImages(results);
        inspect(results);
        useFiles(thread, results);
        return results;
    }

private:
    void requireSameScene(const Document& copy, const std::string& way) const {
        require(compareDocuments(registry_, scene_, copy).empty(), "the scene comes back from " + way);
    }

    void encode(const std::string& format, Results& results) const {
        for (const std::string compressor : {"none", "zlib", "zstd"}) {
            const Bytes file = writeToMemory(scene_, {.format = format, .compressor = compressor, .checksum = true});
            requireSameScene(readDocument(file), format + " with " + compressor);
            results[format + " " + compressor] = asText(file);
        }
        const Bytes old = writeToMemory(scene_, {.format = format, .targetVersion = 130, .allowLoss = true});
        results[format + " 130"] = asText(old);
        try {
            readDocument(ByteView(old).first(old.size() / 2));
        } catch (const Error& error) {
            results[format + " cut"] = error.what();
        }
        require(results.contains(format + " cut"), "half a file is refused");
    }

    void encrypt(const std::string& format) const {
        const Bytes file = writeToMemory(scene_, {.format = format, .encryptWith = keys_});
        requireSameScene(readDocument(file, {.keys = keys_}), "encrypted " + format);
    }

    void codeImages(Results& results) const {
        for (const auto& codec : registry_.imageCodecs()) {
            if (!codec->holdsExactly(picture_)) continue;
            const Bytes file = codec->encode(picture_);
            require(codec->decode(file, 1 << 20)->data == picture_.data,
                    "pixels come back from " + std::string(codec->name()));
            results[std::string(codec->name())] = asText(file);
        }
        require(results.contains("png"), "there is a codec for PNG");
        namespace samples = image_samples;
        const Bytes pixels = samples::counting(8);
        for (const Bytes& file : {samples::jpeg(), samples::gif(), samples::bmp(1, 2, 24, pixels),
                                  samples::tga(2, 1, 2, 32, 8, pixels), samples::sgi(false, 2, 2, 1, 2, pixels)}) {
            const ImageCodec* codec = findImageCodec(registry_, file);
            require(codec != nullptr, "each sample has a codec");
            results["decoded " + std::string(codec->name())] = asText(codec->decode(file, 1 << 20)->data);
        }
    }

    void inspect(Results& results) const {
        forEachObject(registry_, scene_.root, [&](const Ref<Object>& object) { results["names"] += object->name; });
        results["references"] = std::to_string(fileReferencesOf(registry_, scene_.root).size());
        results["height"] = std::to_string(worldBounds(NodeGraph(scene_.root)).maximum.z);

        const Document changed = readDocument(writeToMemory(scene_));
        changed.root->name += " changed";
        const std::vector<Difference> differences = compareDocuments(registry_, scene_, changed);
        require(differences.size() == 1, "a new name is one difference");
        results["difference"] = differences[0].description;
    }

    void useFiles(std::size_t thread, Results& results) const {
        for (const std::string& name : {std::to_string(thread) + ".osgt", std::string("contested.osgb")}) {
            write(scene_, folder_ / name, {.verify = true});
            requireSameScene(readDocument(folder_ / name), name);
        }
        results["found"] = finder_.find("gone\\CONTESTED.osgb").value().string();
    }

    static Image gradient() {
        Image image;
        image.width = image.height = 8;
        image.depth = image.packing = 1;
        image.internalTextureFormat = image.pixelFormat = GlEnum::Rgb;
        image.dataType = GlEnum::UnsignedByte;
        image.data.resize(std::size_t{8} * 8 * 3);
        std::iota(image.data.begin(), image.data.end(), std::uint8_t{0});
        return image;
    }

    const Registry& registry_ = standardRegistry();
    const Document scene_;
    const fs::path folder_;
    const Image picture_ = gradient();
    const FileFinder finder_{{folder_}};
    const std::shared_ptr<Keyring> keys_ = std::make_shared<Keyring>(Secret::password("shared"), ScryptCost{4, 8, 1});
};

void checkWorkerPool() {
    std::vector<int> expected(2000);
    std::iota(expected.begin(), expected.end(), 0);
    std::vector<int> concluded;
    WorkerPool pool(threadCount);
    for (const int job : expected) pool.add([&, job] { return [&, job] { concluded.push_back(job); }; });
    pool.finish();
    require(concluded == expected, "a pool concludes its jobs in order");
}

/// Large enough that the library starts threads of its own, for the array and for the list.
void checkLargeScene() {
    std::vector<float> numbers(200'000);
    std::iota(numbers.begin(), numbers.end(), 0.5F);
    const auto root = make<Group>();
    const auto shared = make<DefaultUserDataContainer>();
    shared->userData = make<FloatArray>(numbers);
    root->userDataContainer = shared;
    for (int i = 0; i < 2000; ++i) {
        const Ref<Node>& part = root->children.emplace_back(make<Group>());
        part->name = std::to_string(i) + std::string(4000, '.');
        part->userDataContainer = shared;
    }
    for (const std::string format : {"osgb", "osgt"}) {
        const Bytes file = writeToMemory(root, {.format = format, .threads = 1});
        const Document copy = readDocument(file, {.threads = threadCount});
        require(writeToMemory(copy, {.threads = threadCount}) == file, "a large scene comes back from " + format);
    }
}

void checkLibrary(const fs::path& scene, const fs::path& folder) {
    fs::create_directories(folder);
    // The threads come first, so that they also meet at whatever is made or loaded on first use.
    const SharedWork work(onAllThreads([&](std::size_t /*thread*/) { return readDocument(scene); }).front(), folder);
    const std::vector<Results> together = onAllThreads([&](std::size_t thread) { return work.run(thread); });
    for (const auto& [step, alone] : work.run(0)) {
        for (const Results& results : together) require(results.at(step) == alone, "all threads agree on " + step);
    }
}

}  // namespace

int main(int argc, char** argv) {
    try {
        require(argc == 3, "a scene and a scratch folder are given");
        checkLibrary(argv[1], argv[2]);
        checkLargeScene();
        checkWorkerPool();
        checkPager(argv[2]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
