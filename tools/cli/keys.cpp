// The commands `keygen` and `rekey`.

#include <osgserial/core/files.h>

#include <algorithm>

#include "batch.h"
#include "convert.h"

namespace osgserial::cli {
namespace {

struct RekeyRequest : ConvertRequest {
    SecretSource replacement{"new-"};
};

int rekey(const Registry& registry, const RekeyRequest& request) {
    requireInAndOut("rekey", request);
    const SceneInput& reader = request.reader;
    RekeyOptions options{reader.readOptions({}, reader.newSources()), request.replacement.forWriting(),
                         request.options.inPlace, request.options.force, reader.secret.files()};
    std::ranges::copy(request.replacement.files(), std::back_inserter(options.secretFiles));
    if (isFolder(request.input)) {
        return reportOnFolder(request, true, [&](const FolderOptions& folder) {
            return rekeyFolder(registry, request.input, request.output, options, folder);
        });
    }
    const bool fromPipe = request.input == pipeName;
    if (fromPipe) options.read.sources->add(standardInputFile);
    const Bytes piped = fromPipe ? readStandardInput() : Bytes();
    try {
        if (request.output == pipeName) {
            printResult(asText(rekeyed(fromPipe ? piped : readFile(request.input), *reader.secret.forReading(),
                                       *options.newKeys, reader.limits)));
        } else {
            rekeyFile(fromPipe ? Source(piped) : Source(request.input), request.output, options);
        }
    } catch (const Error& error) {
        throw error.inFile(inputName(request.input));
    }
    return exitSuccess;
}

}  // namespace

Command keygenCommand() {
    const auto path = std::make_shared<std::string>();
    return {"keygen",
            "Make a key file for --key-file. Only you can read it, and no file is replaced.",
            {"osgserial keygen survey.key"},
            {argument("FILE", *path, "The new key file")},
            [path](const ExtendedRegistry& /*host*/) {
                if (path->empty() || *path == pipeName)
                    refuse("keygen needs a file's name, as in: osgserial keygen survey.key");
                makeKeyFile(*path);
                return exitSuccess;
            }};
}

Command rekeyCommand() {
    const auto request = std::make_shared<RekeyRequest>();
    Command command{"rekey",
                    "Change the password or key of an encrypted file, or of a folder of them.",
                    {"osgserial rekey tile.osgb --in-place",
                     "osgserial rekey survey --in-place --key-file old.key --new-key-file new.key"},
                    {
                        argument("IN", request->input, "The encrypted file or folder; - is standard input"),
                        argument("OUT", request->output, "The result; - is standard output"),
                        flag("--in-place", request->options.inPlace, "Replace IN; OUT may then be left out"),
                        flag("--force", request->options.force, "Let a folder inside IN be written over"),
                        jobsOption(request->reader.jobs),
                        request->reader.limitOption(),
                    },
                    [request](const ExtendedRegistry& host) { return rekey(host.registry(), *request); }};
    command.addGroup("The old secret (default: OSGSERIAL_PASSWORD, or a prompt)", request->reader.secret.options());
    command.addGroup("The new secret (default: OSGSERIAL_NEW_PASSWORD, or a prompt)", request->replacement.options());
    return command;
}

}  // namespace osgserial::cli
