// The commands `keygen` and `rekey`.

#include <osgserial/core/files.h>

#include "convert.h"
#include "folders/batch.h"

namespace osgserial::cli {
namespace {

struct RekeyRequest : ConvertRequest {
    SecretSource replacement{"new-"};
};

// The scene is not parsed, so it needs no plugin and stays the same to the byte.
int rekeyOneFile(const RekeyRequest& request) {
    const std::string output = resolveOutput("rekey", request.input, request.output, request.inPlace);
    const std::shared_ptr<Sources> sources = request.reader.newSources();
    request.replacement.protectFiles(*sources);
    if (request.inPlace) sources->allowReplacing(request.input, FileVersion::of(request.input));
    sources->add(request.input == pipeName ? standardInputFile : request.input);
    Bytes sealed;
    try {
        sealed = rekeyed(request.input == pipeName ? readStandardInput() : readFile(request.input),
                         *request.reader.secret.forReading(), *request.replacement.forWriting(), request.reader.limits);
    } catch (const Error& error) {
        throw error.inFile(inputName(request.input));
    }
    output == pipeName ? printResult(asText(sealed)) : writeFile(output, sealed, {sources});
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
                        flag("--in-place", request->inPlace, "Replace IN; OUT may then be left out"),
                        flag("--force", request->force, "Let a folder inside IN be written over"),
                        jobsOption(request->reader.jobs),
                        request->reader.limitOption(),
                    },
                    [request](const ExtendedRegistry& host) {
                        request->newSecret = &request->replacement;
                        return isFolder(request->input) ? convertTree(host.registry(), *request)
                                                        : rekeyOneFile(*request);
                    }};
    command.addGroup("The old secret (default: OSGSERIAL_PASSWORD, or a prompt)", request->reader.secret.options());
    command.addGroup("The new secret (default: OSGSERIAL_NEW_PASSWORD, or a prompt)", request->replacement.options());
    return command;
}

}  // namespace osgserial::cli
