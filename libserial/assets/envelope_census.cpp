#include <osgserial/assets/envelope_census.h>
#include <osgserial/assets/file_tree.h>
#include <osgserial/assets/folder_state.h>
#include <osgserial/core/sources.h>

#include <algorithm>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

bool anyOpens(const std::vector<fs::path>& files, Sources sources, bool mayFail) {
    std::optional<Error> refusal;
    for (const fs::path& file : files) {
        try {
            sources.read(file);
            return true;
        } catch (const Error& error) {
            // An error with a place in the file is damage there, and says nothing about the secret.
            const bool isOfFile =
                error.diagnostic().position.unit != Position::Unit::None || error.code() == ErrorCode::NotSealed;
            if (!isOfFile && !refusal) refusal = error;
        }
    }
    if (refusal && !mayFail) throw Error(*refusal);
    return false;
}

}  // namespace

void EnvelopeCensus::add(const fs::path& file) {
    constexpr std::size_t mostSamples = 3;  // Some may be damaged.
    ++files_;
    const std::optional<Envelope> envelope = envelopeOfFile(file);
    if (!envelope) return;
    const auto folder = envelope->seal ? SealedFolders::folderOf(file, *envelope->seal) : std::nullopt;
    const auto known = std::ranges::find(groups_, folder, &Group::folder);
    Group& group = known != groups_.end() ? *known : groups_.emplace_back(Group{folder});
    if (++group.count <= mostSamples) group.samples.push_back(file);
}

std::vector<SealedFolders::Folder> EnvelopeCensus::folders() const {
    std::vector<SealedFolders::Folder> named;
    for (const Group& group : groups_) {
        if (group.folder) named.push_back(*group.folder);
    }
    return named;
}

std::vector<SealedFolders::Folder> EnvelopeCensus::open(const std::shared_ptr<Keyring>& keys, const Limits& limits,
                                                        bool mayLeaveOne) {
    // The larger groups first, so that where two claim one folder, the few files are the strangers.
    std::ranges::stable_sort(groups_, std::greater(),
                             [](const Group& each) { return std::pair(each.folder.has_value(), each.count); });
    std::vector<SealedFolders::Folder> confirmed;
    for (const Group& group : groups_) {
        const bool mayFail = mayLeaveOne && group.count == 1 && files_ > 1;
        if (anyOpens(group.samples, Sources(keys, limits), mayFail) && group.folder) confirmed.push_back(*group.folder);
    }
    return confirmed;
}

void openSealedFolders(const fs::path& folder, const std::shared_ptr<Keyring>& keys, const Limits& limits,
                       std::size_t most) {
    struct Enough {};
    EnvelopeCensus census;
    try {
        walkTree(folder, [&](const TreeEntry& entry) {
            if (entry.kind != TreeEntry::Kind::File) return;
            if (most-- == 0) throw Enough();
            census.add(folder / entry.name);
        });
    } catch (const Enough&) {
        // The rest is checked as it is read.
    }
    census.open(keys, limits);
}

}  // namespace osgserial
