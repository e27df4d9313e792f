#pragma once

// The JSON and the binary headers of 3D Tiles. Every call throws Error.

#include <osgserial/core/bytes.h>

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace osgserial::tiles {

/// Neither parsing nor freeing recurses, but a copy of the result would.
nlohmann::json parseJsonObject(ByteView text);

/// Null if there is no such member.
const nlohmann::json& memberOf(const nlohmann::json& object, const std::string& name);

/// Empty if there is no such member.
std::string textIn(const nlohmann::json& object, const std::string& name);
const nlohmann::json::array_t& listIn(const nlohmann::json& object, const std::string& name);

/// These members must be there.
std::vector<double> numbersIn(const nlohmann::json& object, const std::string& name, std::size_t count);
std::uint64_t countIn(const nlohmann::json& object, const std::string& name);

/// The part of a file that a header has claimed. `what` is its name, for the error if it is not all there.
ByteView partOf(ByteView file, std::uint64_t offset, std::uint64_t size, const std::string& what);

/// A little-endian number in a header.
std::uint64_t wordOf(ByteView file, std::uint64_t offset, std::uint64_t size = 4);

}  // namespace osgserial::tiles
