#pragma once

#include <functional>

#pragma GCC visibility push(default)
namespace osgserial {

/// A function in a wrapper's table: a plain one in a constant table, or one with data of its own in a table that is
/// filled at run time.
template <class Signature>
struct TableCall {
    Signature* plain = nullptr;
    const std::function<Signature>* bound = nullptr;  ///< Belongs to the table's owner.

    constexpr TableCall(Signature* function = nullptr) : plain(function) {}
    constexpr explicit TableCall(const std::function<Signature>& function) : bound(&function) {}
    explicit TableCall(const std::function<Signature>&& function) = delete;

    template <class... Arguments>
    auto operator()(Arguments&... arguments) const {
        return bound == nullptr ? plain(arguments...) : (*bound)(arguments...);
    }

    constexpr explicit operator bool() const { return plain != nullptr || bound != nullptr; }
    bool operator==(const TableCall&) const = default;
};

}  // namespace osgserial
#pragma GCC visibility pop
