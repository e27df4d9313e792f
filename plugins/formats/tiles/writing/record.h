#pragma once

// What lets --resume pass over a whole root without reading its files. See docs/3d-tiles.md.

#include "source_file.h"

namespace osgserial::tiling {

/// What a root, or the top of the tileset, was made from and has become.
struct Record {
    std::vector<UsedFile> files = {};
    std::vector<Tile> tiles = {};  ///< Without children.
    Audience audience = {};
};

/// The file of one record. It has a ResumeStamp over `facts` and over all the files that it lists.
class RecordFile {
public:
    RecordFile(const Site& site, const std::string& name, std::string facts);

    /// Empty unless it is up to date.
    std::optional<Record> read() const;
    void write(const Record& record) const;
    void remove() const;

private:
    const Site& site_;
    const std::filesystem::path path_;
    const std::string facts_;
};

UsedFile usedOutput(const Site& site, const std::string& uri);

}  // namespace osgserial::tiling
