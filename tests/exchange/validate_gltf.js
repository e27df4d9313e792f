// node validate_gltf.js FILE...: prints the errors that the Khronos validator finds, and fails if there is any.
"use strict";
const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

// A copy, since the validator ignores the offset at which a small Buffer lies in its pool.
const bytesOf = (file) => new Uint8Array(fs.readFileSync(file));

async function errorsIn(file) {
    const report = await validator.validateBytes(bytesOf(file), {
        maxIssues: 0,
        externalResourceFunction: async (uri) => bytesOf(path.join(path.dirname(file), decodeURIComponent(uri))),
    });
    return report.issues.messages.filter((issue) => issue.severity === 0);
}

async function main(files) {
    let invalid = 0;
    for (const file of files) {
        const errors = await errorsIn(file);
        for (const error of errors.slice(0, 3)) console.log(`${file}: ${error.pointer}: ${error.message}`);
        if (errors.length > 0) invalid += 1;
    }
    console.log(`${files.length - invalid} of ${files.length} files are valid`);
    process.exitCode = invalid === 0 && files.length > 0 ? 0 : 1;
}

main(process.argv.slice(2));
