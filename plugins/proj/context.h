#pragma once

#include <proj.h>

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace osgserial::proj {

/// The module's one PROJ context, locked while this lives. One is enough, since MapProjection asks for few points, and
/// each more would open the database again. It prints nothing, has no network, and reads only in dataFolders().
class Context {
public:
    Context();

    operator PJ_CONTEXT*() const { return context_; }
    /// PROJ's first complaint since the last call.
    std::string takeError() const;

private:
    std::unique_lock<std::recursive_mutex> lock_;
    PJ_CONTEXT* context_;
};

/// Where PROJ looks for its database and grids. The user's own folder comes first.
const std::vector<std::filesystem::path>& dataFolders();

struct Destroy {
    void operator()(PJ* object) const;
};

using Handle = std::unique_ptr<PJ, Destroy>;

/// PROJ gives null for a text that it lacks.
inline std::string textOf(const char* text) { return text != nullptr ? text : ""; }

inline bool contains(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

}  // namespace osgserial::proj
