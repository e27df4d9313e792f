#pragma once

#include <osgserial/core/error.h>

#include <functional>
#include <string>

#include "common/terminal.h"

namespace osgserial::viewer {

/// Runs `work`. If a limit refuses it, returns the message for the user, and otherwise an empty string.
inline std::string refusalOf(const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const Error& error) {
        if (error.code() != ErrorCode::LimitExceeded) throw;
        return error.what() + cli::wayOutOf(error);
    }
}

/// For a question about a view. A view that is too much to draw shows nothing, and the picture says why.
template <class Question>
auto nothingIfRefused(const Question& question) {
    decltype(question()) answer{};
    refusalOf([&] { answer = question(); });
    return answer;
}

}  // namespace osgserial::viewer
