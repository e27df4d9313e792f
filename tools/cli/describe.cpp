#include <osgserial/osgserial.h>
#include <osgserial/wrappers/describing.h>

#include "common/command.h"
#include "common/terminal.h"

namespace osgserial::cli {
namespace {

struct DescribeRequest {
    std::vector<std::string> libraries;
    std::string output;
};

int describeClasses(const DescribeRequest& request) {
    if (request.libraries.empty() || request.output.empty())
        refuse("describe needs a library and an output, as in: osgserial describe libferry.so -o ferry.classes");
    const Registry& builtIn = standardRegistry();
    auto classes = describeLibraries(builtIn, {request.libraries.begin(), request.libraries.end()}, printWarning);
    if (request.output == "-") {
        printResult(toText(classes));
    } else {
        for (const Warning& warning : saveDescriptions(builtIn, std::move(classes), request.output))
            printWarning(warning);
    }
    return exitSuccess;
}

}  // namespace

Command describeCommand() {
    const auto request = std::make_shared<DescribeRequest>();
    return {"describe",
            "Write a file for --classes from an application's own wrappers for OpenSceneGraph.",
            {"osgserial describe libferry.so -o ferry.classes"},
            {repeatable("LIBRARY", "", request->libraries, "A shared library that registers wrappers; its code is run"),
             option("-o", "FILE", request->output,
                    "The description, whose layouts are kept if it exists; - is standard output")},
            [request](const ExtendedRegistry& /*host*/) { return describeClasses(*request); }};
}

}  // namespace osgserial::cli
