#pragma once

#include "number_list.h"

namespace osgserial::cli {

/// `take` is given the numbers if they have that shape, and says whether they will do.
inline Option numbersOption(const std::string& name, std::string valueName, std::string shape, std::string wanted,
                            std::function<bool(const NumberList&)> take, std::string help) {
    auto set = [name, shape = std::move(shape), wanted = std::move(wanted),
                take = std::move(take)](const std::string& text) {
        const NumberList list(text);
        if (list.shape != shape || !take(list)) refuseValue(name, text, wanted);
    };
    return option(name, std::move(valueName), std::move(set), std::move(help));
}

inline Option secondsOption(const std::string& name, std::optional<double>& seconds, std::string help) {
    const auto take = [&seconds](const NumberList& list) { return (seconds = list.numbers[0]) >= 0; };
    return numbersOption(name, "SECONDS", "n", "seconds from 0 on", take, std::move(help));
}

}  // namespace osgserial::cli
