#pragma once

#include <osgserial/core/error.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace osgserial {

/// Finds the uses of shared objects whose definition has been deleted from a text.
///
/// A use is a class name and a UniqueID, and so is the definition of an object with only default values. The numbering
/// tells them apart: writers count up, so a definition continues the count and a use interrupts it.
class IdSequence {
public:
    /// A record without fields whose ID is neither known nor next.
    struct Suspect {
        std::uint32_t id = 0;
        Position position;
        bool isNode = false;
        bool isDrawable = false;
        bool mayBeEmpty = false;  ///< The program that wrote the file could have defined an empty object so.
    };

    bool isEmpty() const { return !last_; }
    bool isNext(std::uint32_t id) const { return last_ && id == *last_ + 1; }

    void addDefinition(std::uint32_t id) {
        if (!undecided_.empty()) decide(id);
        if (last_) ++(isNext(id) ? steps_ : id > *last_ ? gaps_ : descents_);
        lowest_ = std::min(lowest_, id);
        last_ = id;
    }
    void addSuspect(const Suspect& suspect) { undecided_.push_back(suspect); }
    /// For the sequence of a piece of a list, which counts up and has no suspects.
    void append(const IdSequence& later);

    /// After the last record. Finds none in a file whose IDs do not mostly count up.
    std::vector<Suspect> orphans();

private:
    void decide(std::optional<std::uint32_t> nextId);

    std::uint32_t lowest_ = UINT32_MAX;
    std::optional<std::uint32_t> last_;
    std::size_t steps_ = 0;
    std::size_t gaps_ = 0;
    std::size_t descents_ = 0;
    std::vector<Suspect> undecided_;  ///< Those since the last definition.
    std::vector<Suspect> behind_;
    std::vector<Suspect> inGaps_;
};

}  // namespace osgserial
