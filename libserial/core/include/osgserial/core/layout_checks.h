#pragma once

// Mistakes in a layout that would otherwise lose data, or bury their cause in pages of compiler output.

#include <type_traits>

#pragma GCC visibility push(default)
namespace osgserial::detail {

/// Whether `Function` takes just these parameters. If the last is no reference, what is read into it is lost.
template <class Function, class... Parameters>
concept Takes = std::is_same_v < std::decay_t<Function>,
void (*)(Parameters...) > || requires { static_cast<void (Function::*)(Parameters...) const>(&Function::operator()); };

/// Is instantiated once for reading and writing together, so the compiler gives one error.
template <class... Items>
struct NotAllItems {
    static_assert(sizeof...(Items) == 0,
                  "one of these is no item of a stream, or is const in a layout that reads; store a struct, optional, "
                  "variant or container with OSGSERIAL_VALUE or transferValue() from <osgserial/core/values.h>");
};

}  // namespace osgserial::detail
#pragma GCC visibility pop
