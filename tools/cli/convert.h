#pragma once

#include <osgserial/folders/folders.h>

#include <string>
#include <vector>

#include "common/scene_input.h"

namespace osgserial::cli {

/// The arguments of `convert`. Most go straight into the library's options.
struct ConvertRequest {
    std::string input;
    std::string output;
    std::vector<std::string> mergeWith;
    SceneInput reader;
    bool encrypt = false;
    bool recursive = false;
    bool wantsJson = false;
    ConvertOptions options;
    FolderOptions folder;

    edit::Placement& placement() {
        return options.edits.placement ? *options.edits.placement : options.edits.placement.emplace();
    }
};

/// Converts a file or a folder, and prints the outcome. Returns the exit status.
int convert(const Registry& registry, const ConvertRequest& request);

/// `options.write`, with the keys and with what it shares with reading.
WriteOptions writeOptionsOf(const ConvertRequest& request);

/// Refuses unless both are given, and --in-place has a file to replace.
void requireInAndOut(const std::string& command, const ConvertRequest& request);

/// Runs convertFolder() or rekeyFolder() with a progress bar and a summary. Returns the exit status.
int reportOnFolder(const ConvertRequest& request, bool rekeys,
                   const std::function<FolderReport(const FolderOptions&)>& run);

Option compressionLevelOption(WriteOptions& options);
/// --checksum, or with `isWanted` false --no-checksum.
Option checksumOption(WriteOptions& options, bool isWanted, std::string help);

/// The options that change the scene.
void addEditOptions(Command& command, ConvertRequest& request);

/// Turns OpenSceneGraph's option strings into the options that do the same. One that is not supported is an error.
void applyOptionStrings(const Registry& registry, const std::vector<std::string>& strings, ConvertRequest& request);

}  // namespace osgserial::cli
