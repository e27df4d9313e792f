// A compressor for binary files, as a plugin:
//
//     osgserial convert scene.osgt scene.osgb --compress zero-runs --plugin build/libzero_runs.so

#include <osgserial/core/compressor.h>
#include <osgserial/core/error.h>
#include <osgserial/core/plugin.h>

namespace {

using osgserial::Bytes;
using osgserial::ByteView;
using osgserial::Error;
using osgserial::ErrorCode;

/// A run of zeros becomes one zero and the length of the run. A length of 0 ends the data.
class ZeroRuns : public osgserial::Compressor {
public:
    std::string_view name() const override { return "zero-runs"; }
    std::string_view description() const override { return "shortens runs of zero bytes"; }

    void compress(ByteView payload, osgserial::ByteSink& sink, const Settings& /*settings*/) const override {
        Bytes packed;
        bool isInRun = false;
        for (const std::uint8_t byte : payload) {
            if (byte != 0) {
                packed.push_back(byte);
            } else if (isInRun && packed.back() < longestRun) {
                ++packed.back();
            } else {
                packed.insert(packed.end(), {0, 1});
            }
            isInRun = byte == 0;
        }
        packed.insert(packed.end(), {0, 0});
        sink.append(packed);
    }

    Bytes decompress(ByteView packed, const Settings& settings) const override {
        Bytes payload;
        for (std::size_t i = 0; i + 1 < packed.size(); ++i) {
            const std::uint8_t byte = packed[i];
            const std::size_t count = byte == 0 ? packed[++i] : 1;
            if (count == 0 && i + 1 == packed.size()) return payload;
            if (count == 0) throw Error(ErrorCode::Malformed, "bytes follow the end of the packed data");
            if (payload.size() + count > settings.limits.maxInflatedBytes)
                throw Error(ErrorCode::LimitExceeded, "the payload is larger than the limit");
            payload.insert(payload.end(), count, byte);
        }
        throw Error(ErrorCode::Truncated, "the file is cut: its packed data has no end");
    }

private:
    static constexpr std::uint8_t longestRun = 255;
};

class ZeroRunsPlugin : public osgserial::Plugin {
public:
    std::string_view name() const override { return "zero-runs"; }
    void install(osgserial::Registry& registry) override { registry.add(std::make_shared<ZeroRuns>()); }
};

}  // namespace

OSGSERIAL_PLUGIN(ZeroRunsPlugin)
