#include "track_reader.h"

namespace osgserial::gltf {

void readKeys(const tinygltf::AnimationSampler& sampler, std::size_t width, BufferReader& buffers,
              exchange::Track& track) {
    const std::vector<double>& times = buffers.elements(sampler.input, 1).numbers;
    const std::vector<double>& numbers = buffers.elements(sampler.output, 1).numbers;
    const bool isSpline = sampler.interpolation == "CUBICSPLINE";
    const std::size_t valuesPerKey = isSpline ? 3 : 1;  // A spline has the slopes before and after the value.
    const int pieces = isSpline ? 8 : 1;
    if (numbers.size() < times.size() * valuesPerKey * width)
        failOn("accessors", sampler.output, "it has too few values for its times");
    buffers.allow(numbers.size() + times.size(), sizeof(float) * static_cast<unsigned>(pieces), "accessors",
                  sampler.output);
    track.isStepped = sampler.interpolation == "STEP";

    const auto addKey = [&](double time, const auto& numberAt) {
        if (!track.times.empty() && static_cast<float>(time) <= track.times.back()) return;
        track.times.push_back(static_cast<float>(time));
        for (std::size_t i = 0; i < width; ++i) track.values.push_back(static_cast<float>(numberAt(i)));
    };
    for (std::size_t key = 0; key < times.size(); ++key) {
        const double* value = &numbers[(key * valuesPerKey + valuesPerKey / 2) * width];
        addKey(times[key], [&](std::size_t i) { return value[i]; });
        for (int piece = 1; piece < pieces && key + 1 < times.size(); ++piece) {
            const double span = times[key + 1] - times[key];
            const double done = static_cast<double>(piece) / pieces;
            const double left = 1 - done;
            addKey(times[key] + span * done, [&](std::size_t i) {
                return left * left * ((1 + 2 * done) * value[i] + done * span * value[width + i]) +
                       done * done * ((1 + 2 * left) * value[3 * width + i] - left * span * value[2 * width + i]);
            });
        }
    }
}

}  // namespace osgserial::gltf
