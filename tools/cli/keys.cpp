// The commands `keygen` and `rekey`.

#include <osgserial/core/files.h>

#include "command.h"
#include "scene_input.h"
#include "secrets.h"
#include "terminal.h"

namespace osgserial::cli {
namespace {

struct RekeyRequest {
    std::string input;
    std::string output;
    bool inPlace = false;
    SceneInput reader;
    SecretSource newSecret{"new-"};
};

// The scene is not parsed, so it needs no plugin and stays the same to the byte.
int rekey(const RekeyRequest& request) {
    const std::string output = resolveOutput("rekey", request.input, request.output, request.inPlace);
    request.reader.secret.refuseToReplace(output);
    request.newSecret.refuseToReplace(output);
    MemorySink encrypted;
    try {
        const Bytes file = request.input == pipeName ? readStandardInput() : readFile(request.input);
        const Bytes plain = request.reader.secret.forReading()->decrypt(file, request.reader.limits);
        request.newSecret.forWriting()->encrypt(plain, encrypted);
    } catch (const Error& error) {
        throw error.inFile(inputName(request.input));
    }
    if (output == pipeName) {
        printResult(asText(encrypted.bytes));
    } else {
        writeFile(output, encrypted.bytes);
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
                    "Change the password or key of an encrypted file.",
                    {"osgserial rekey tile.osgb --in-place",
                     "osgserial rekey tile.osgb new.osgb --key-file old.key --new-key-file new.key"},
                    {
                        argument("IN", request->input, "The encrypted file; - is standard input"),
                        argument("OUT", request->output, "The result; - is standard output"),
                        flag("--in-place", request->inPlace, "Replace IN; OUT may then be left out"),
                        request->reader.limitOption(),
                    },
                    [request](const ExtendedRegistry& /*host*/) { return rekey(*request); }};
    command.addGroup("The old secret (default: OSGSERIAL_PASSWORD, or a prompt)", request->reader.secret.options());
    command.addGroup("The new secret (default: OSGSERIAL_NEW_PASSWORD, or a prompt)", request->newSecret.options());
    return command;
}

}  // namespace osgserial::cli
