// The throughput of each compressor and of the cipher, on the binary of a scanned surface.

#include <osgserial/core/compressor.h>
#include <osgserial/core/encryption.h>
#include <osgserial/osgserial.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>

#include "workloads.h"

namespace {

using namespace osgserial;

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
    const Bytes plain = writeToMemory(benchmark::scannedSurface(400));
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
