#include "context.h"

#include <osgserial/core/text.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace osgserial::proj {
namespace fs = std::filesystem;
namespace {

bool isDataFile(const char* name) {
    const fs::path file = fs::path(name).lexically_normal();
    std::error_code error;
    const auto holdsIt = [&](const fs::path& folder) {
        const fs::path inside = file.lexically_relative(folder.lexically_normal());
        return !inside.empty() && *inside.begin() != "..";
    };
    return std::ranges::any_of(dataFolders(), holdsIt) && fs::is_regular_file(name, error);
}

std::FILE* streamOf(PROJ_FILE_HANDLE* handle) { return reinterpret_cast<std::FILE*>(handle); }

/// A reference system comes from a file, and can name any path as a grid or with +init.
constexpr PROJ_FILE_API dataFilesOnly{
    .version = 1,
    .open_cbk =
        [](PJ_CONTEXT*, const char* name, PROJ_OPEN_ACCESS access, void*) {
            const bool isAllowed = access == PROJ_OPEN_ACCESS_READ_ONLY && isDataFile(name);
            return reinterpret_cast<PROJ_FILE_HANDLE*>(isAllowed ? std::fopen(name, "rbe") : nullptr);
        },
    .read_cbk = [](PJ_CONTEXT*, PROJ_FILE_HANDLE* file, void* bytes, std::size_t size,
                   void*) { return std::fread(bytes, 1, size, streamOf(file)); },
    .write_cbk = [](PJ_CONTEXT*, PROJ_FILE_HANDLE*, const void*, std::size_t, void*) { return std::size_t{0}; },
    .seek_cbk = [](PJ_CONTEXT*, PROJ_FILE_HANDLE* file, long long offset, int whence,
                   void*) { return static_cast<int>(std::fseek(streamOf(file), offset, whence) == 0); },
    .tell_cbk = [](PJ_CONTEXT*, PROJ_FILE_HANDLE* file,
                   void*) { return static_cast<unsigned long long>(std::ftell(streamOf(file))); },
    .close_cbk = [](PJ_CONTEXT*, PROJ_FILE_HANDLE* file, void*) { std::fclose(streamOf(file)); },
    .exists_cbk = [](PJ_CONTEXT*, const char* name, void*) { return static_cast<int>(isDataFile(name)); },
    .mkdir_cbk = [](PJ_CONTEXT*, const char*, void*) { return 0; },
    .unlink_cbk = [](PJ_CONTEXT*, const char*, void*) { return 0; },
    .rename_cbk = [](PJ_CONTEXT*, const char*, const char*, void*) { return 0; }};

struct SharedContext {
    SharedContext() {
        proj_log_func(context, &error, [](void* kept, int level, const char* message) {
            if (auto& text = *static_cast<std::string*>(kept); level == PJ_LOG_ERROR && text.empty()) text = message;
        });
        proj_log_level(context, PJ_LOG_ERROR);
        proj_context_set_enable_network(context, 0);
        proj_context_use_proj4_init_rules(context, 1);  // For +init=epsg:32633.
        proj_context_set_fileapi(context, &dataFilesOnly, nullptr);
    }

    std::recursive_mutex mutex;
    PJ_CONTEXT* context = proj_context_create();
    std::string error;
};

/// Never destroyed, since a program's static objects may hold what needs it.
SharedContext& sharedContext() {
    static auto* const shared = new SharedContext;
    return *shared;
}

}  // namespace

Context::Context() : lock_(sharedContext().mutex), context_(sharedContext().context) {}

std::string Context::takeError() const { return std::exchange(sharedContext().error, {}); }

const std::vector<fs::path>& dataFolders() {
    static const std::vector<fs::path> folders = [] {
        const std::string list = textOf(proj_info().searchpath);
        const std::vector<std::string_view> names = split(list, ":");
        return std::vector<fs::path>(names.begin(), names.end());
    }();
    return folders;
}

void Destroy::operator()(PJ* object) const {
    const Context context;
    proj_destroy(object);
}

}  // namespace osgserial::proj
