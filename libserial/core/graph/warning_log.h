#pragma once

#include <osgserial/core/error.h>

#include <functional>
#include <string>
#include <vector>

namespace osgserial {

/// Holds warnings until the work has succeeded, and never more than a screenful.
class WarningLog {
public:
    bool isEmpty() const { return kept_.empty(); }
    bool isFull() const { return kept_.size() >= most; }

    void add(Warning warning) {
        if (isFull()) {
            ++leftOut_;
        } else {
            kept_.push_back(std::move(warning));
        }
    }

    void deliver(const std::string& file, const std::function<void(const Warning&)>& onWarning) {
        if (!onWarning) return;
        if (leftOut_ > 0) kept_.push_back({"and " + std::to_string(leftOut_) + " more warnings"});
        for (Warning& warning : kept_) {
            warning.file = file;
            onWarning(warning);
        }
    }

private:
    static constexpr std::size_t most = 25;

    std::vector<Warning> kept_;
    std::size_t leftOut_ = 0;
};

}  // namespace osgserial
