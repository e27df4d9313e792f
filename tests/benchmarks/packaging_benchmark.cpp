// The throughput of each compressor and of the cipher, on the binary of a scanned surface.

#include <osgserial/core/compressor.h>
#include <osgserial/core/encryption.h>
#include <osgserial/osgserial.h>
#include <osgserial/scene/geometry.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>
#include <random>

namespace {

using namespace osgserial;

Bytes scannedSurface() {
    constexpr std::uint32_t side = 500;
    std::mt19937 generator(1);
    const auto noise = [&] { return static_cast<float>(generator() >> 8) / (1 << 24) - 0.5F; };
    std::vector<Vec3f> vertices;
    std::vector<std::uint32_t> triangles;
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const std::uint32_t row = i / side;
        const float x = static_cast<float>(i % side) + noise() / 2;
        const float y = static_cast<float>(row) + noise() / 2;
        vertices.push_back({x, y, 4 * std::sin(x / 14) * std::cos(y / 20) + noise() / 5});
        if (row + 1 < side && i % side + 1 < side)
            triangles.insert(triangles.end(), {i, i + 1, i + side, i + 1, i + side + 1, i + side});
    }
    const auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>(std::move(vertices));
    mesh->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, std::move(triangles))};
    return writeToMemory(mesh);
}

/// Processor time, the best of five runs.
double secondsOf(const std::function<void()>& work) {
    double best = INFINITY;
    for (int run = 0; run < 5; ++run) {
        const std::clock_t start = std::clock();
        work();
        best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return best;
}

void report(const std::string& name, ByteView plain, const std::function<void(ByteSink&)>& pack,
            const std::function<void(ByteView)>& unpack) {
    MemorySink packed;
    const double packing = secondsOf([&] {
        packed.bytes.clear();
        pack(packed);
    });
    const double unpacking = secondsOf([&] { unpack(packed.bytes); });
    const double megabytes = static_cast<double>(plain.size()) / 1e6;
    std::printf("%-12s %5.1f%% of the size, %6.0f MB/s in, %6.0f MB/s out\n", name.c_str(),
                100 * static_cast<double>(packed.size()) / static_cast<double>(plain.size()), megabytes / packing,
                megabytes / unpacking);
}

void run() {
    const Bytes plain = scannedSurface();
    std::printf("%zu bytes\n", plain.size());
    for (const auto& compressor : standardRegistry().compressors()) {
        report(
            std::string(compressor->name()), plain, [&](ByteSink& sink) { compressor->compress(plain, sink, {}); },
            [&](ByteView packed) { compressor->decompress(packed, {}); });
    }
    Keyring keys(Secret::key(Bytes(Secret::keySize, 1)));
    report(
        "AES-256-GCM", plain, [&](ByteSink& sink) { keys.encrypt(plain, sink); },
        [&](ByteView packed) { keys.decrypt(packed); });

    MemorySink sink;
    std::printf("scrypt takes %.2f s\n", secondsOf([&] { Keyring(Secret::password("x")).encrypt({}, sink); }));
}

}  // namespace

int main() try { run(); } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
