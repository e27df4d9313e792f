// The 3D Tiles validator, which also gives every tile's content to the Khronos validator, must find no error.
"use strict";
const assert = require("assert");
const fs = require("fs");
const path = require("path");
const test = require("node:test");
const { Validators } = require("3d-tiles-validator");
const { results, systems, sample, corpus, lighthouse, generate, generateTerrain, convert } = require("./surveys");

async function errorsIn(tileset) {
    const file = path.join(results, tileset);
    const result = await Validators.validateTilesetFile(file);
    fs.writeFileSync(`${path.dirname(file)}-report.json`, result.serialize());
    return result.issues.filter((issue) => issue.severity === "ERROR").map((issue) => issue.serialize());
}

async function validate(name, input, ...options) {
    assert.deepStrictEqual(await errorsIn(convert(`valid-${name}`, input, ...options)), []);
}

test("the corpus's survey is valid", { skip: corpus.skip }, () => validate("corpus", corpus.folder));

for (const [name, system] of Object.entries(systems)) {
    test(`a survey in ${name} is valid`, () =>
        validate(name, generate(`valid-${name}`, system, "--tiles", "2,1", "--offset", "-8250,6080").folder));
}

for (const options of ["--tiles-version 1.0", "--compress-meshes draco", "--compress-meshes meshopt",
    "--texture-format webp", "--tiles-version 1.0 --compress-meshes draco"]) {
    test(`the sample with ${options} is valid`, () =>
        validate(options.replace(/--\S+ /g, "").replace(" ", "-"), sample.folder, ...options.split(" ")));
}

const place = ["--srs", systems.enu.srs, "--origin", systems.enu.origin];

test("a plain model is valid", () => validate("model", lighthouse, ...place));

test("terrain is valid", () => validate("terrain", generateTerrain("valid-terrain"), ...place));

test("coarser levels are valid", () => {
    const survey = generate("valid-overview", systems.wkt, "--tiles", "7,5", "--levels", 2, "--texels", 16);
    return validate("overview", survey.folder, "--overview");
});

test("the validator reaches the finest content", async () => {
    const tileset = convert("damaged", sample.folder);
    const folder = path.join(results, "damaged/content/Data/Tile_002_001");
    fs.truncateSync(path.join(folder, fs.readdirSync(folder).find((name) => name.includes("_L17_"))), 500);
    assert.notDeepStrictEqual(await errorsIn(tileset), []);
});
