#include "relief.h"

namespace landscape {
namespace {

/// Sharp crests from 0 to about 1, with most detail near the tops.
double ridges(const Noise& noise, double x, double y) {
    double sum = 0, amplitude = 0.55, sharpness = 1;
    for (int octave = 0; octave < 7; ++octave, amplitude *= 0.47) {
        const double crest = std::pow(1 - std::abs(noise.other(octave).smooth(x, y)), 2) * sharpness;
        sum += amplitude * crest;
        sharpness = std::min(1.0, 0.15 + 1.4 * crest);
        const double turnedX = 1.6 * x - 1.2 * y + 0.3;
        y = 1.2 * x + 1.6 * y + 0.7;
        x = turnedX;
    }
    return sum;
}

}  // namespace

double heightAt(const Noise& noise, double x, double y) {
    const double hills = noise.other(10).layered(x / 260, y / 260, 5, 0.45);
    const double fromLake = std::hypot((x + 110) / 1.5, y + 170) + 45 * hills;
    const double valley = -12 + 26 * ramp(50, 190, fromLake) + 22 * (hills + 0.6) * ramp(120, 420, fromLake);
    const double mountains = (90 + 560 * ridges(noise, x / 1100, y / 1100)) * ramp(260, 1250, fromLake);

    const double crag = (46 + 9 * noise.other(11).layered(x / 50, y / 50, 4)) * ramp(135, 25, std::hypot(x, y - 40));
    const double ledge = Cave::floor + std::max(y, 0.0) * Cave::steepness;
    const double wild = valley + mountains + crag * ramp(-25, 35, y + 14 * hills);
    const double nearCave = ramp(55, 22, std::hypot(x, y - 2));
    return std::lerp(wild, std::min(ledge, std::max(wild, Cave::floor + 36)), nearCave);
}

bool isInCaveMouth(const Vec3d& point) {
    return point.y > 0 && point.y < Cave::height &&
           std::hypot(point.x / Cave::halfWidth, (point.z - Cave::floor) / Cave::height) < 1.05;
}

Vec4f groundAt(const Noise& noise, const Vec3d& point, const Vec3d& normal) {
    const double patches = noise.other(12).layered(point.x / 70, point.y / 70, 4, 0.6);
    const double altitude = point.z + 45 * patches, flatness = normal.z + 0.04 * patches;
    const double snow = ramp(290, 340, altitude) * ramp(0.56, 0.7, flatness + altitude / 5000);
    const double rock = std::max(ramp(0.82, 0.72, flatness), ramp(190, 280, altitude)) * (1 - snow);
    const double apron = ramp(24, 10, std::hypot(point.x, point.y) + 8 * patches);
    const double gravel = std::max(ramp(2.6, 1, point.z + 1.5 * patches), apron) * (1 - rock - snow);
    return {static_cast<float>(1 - rock - snow - gravel), static_cast<float>(rock), static_cast<float>(snow),
            static_cast<float>(gravel)};
}

}  // namespace landscape
