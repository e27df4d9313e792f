// Makes surveys and tilesets with the programs in $BUILD/bin, and keeps them in $BUILD/cesium/results.
"use strict";
const { spawnSync } = require("child_process");
const fs = require("fs");
const path = require("path");

const source = path.resolve(__dirname, "../..");
const results = path.join(process.env.BUILD, "cesium/results");
const lighthouse = path.join(source, "samples/scenes/lighthouse.osgt");
const corpusFolder = path.join(source, "../shared/corpus/public/scially-Cesium3DTilesConverter/data/Production_5");

// Each has the steps of a PROJ pipeline from the map to Earth-centred coordinates, which owe nothing to osgserial.
const projected = (projection) => `+step +inv ${projection} +step +proj=cart +ellps=WGS84`;
const gaussKruger = (settings) => projected(`+proj=tmerc +x_0=500000 +ellps=GRS80 ${settings}`);
const systems = {
    "utm-south": {
        srs: "EPSG:32733",
        origin: [715000, 7503000, 1650],
        toEarth: projected("+proj=utm +zone=33 +south +ellps=WGS84"),
    },
    "northing-first": { srs: "EPSG:4547", origin: [431000, 2551000, 40], toEarth: gaussKruger("+lon_0=114") },
    enu: {
        srs: "ENU:-33.9,151.2",
        origin: [0, 0, 55],
        toEarth: "+step +inv +proj=topocentric +lat_0=-33.9 +lon_0=151.2 +ellps=WGS84",
    },
    wkt: {
        srs: `PROJCS["Site grid",GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],
            PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],
            PARAMETER["latitude_of_origin",0],PARAMETER["central_meridian",-71.25],PARAMETER["scale_factor",1],
            PARAMETER["false_easting",500000],PARAMETER["false_northing",0],UNIT["metre",1],AUTHORITY["EPSG","32619"]]`,
        origin: [541000, 5190000, 60],
        toEarth: projected("+proj=tmerc +x_0=500000 +lon_0=-71.25 +ellps=WGS84"),
    },
};

const sample = {
    folder: path.join(source, "samples/survey"),
    origin: [540000, 5360000, 720],
    toEarth: projected("+proj=utm +zone=32 +ellps=WGS84"),
};

const corpus = {
    folder: corpusFolder,
    origin: [501027.524, 2488718.808, 0],
    toEarth: gaussKruger("+lon_0=113.37 +y_0=90"),
    skip: !fs.existsSync(corpusFolder) && "../shared/corpus is absent",
};

/** Runs a program that must succeed. Arguments may be arrays of numbers. */
function run(program, words, input) {
    const outcome = spawnSync(program, words.map(String), { cwd: results, encoding: "utf8", input });
    if (outcome.status !== 0) throw new Error(`${program} ${words.join(" ")}\n${outcome.error ?? outcome.stderr}`);
    return outcome;
}

const osgserial = (...words) => run(path.join(process.env.BUILD, "bin/osgserial"), words);

/** The settings are those of make-survey. */
function generate(name, system, ...settings) {
    const folder = path.join(results, `${name}-survey`);
    run(path.join(process.env.BUILD, "bin/make-survey"),
        [folder, "--srs", system.srs, "--origin", system.origin, ...settings]);
    return { ...system, folder };
}

/** Terrain of four tiles, 64 m wide in all. Returns its folder. */
function generateTerrain(name) {
    const heights = Uint16Array.from({ length: 65 * 65 }, (_, i) => 30000 + 20000 * Math.sin(i % 65 / 9 + i / 700));
    fs.writeFileSync(path.join(results, `${name}.r16`), heights);
    osgserial("terrain", `${name}.r16`, `${name}-world`, "--tile-size", 33, "--max-batch", 33);
    return path.join(results, `${name}-world`);
}

/** Returns the name of the tileset within the results. */
function convert(name, input, ...options) {
    osgserial("convert", input, name, "--to", "3dtiles", ...options);
    return `${name}/tileset.json`;
}

/** From a survey's own coordinates, through PROJ's cct. */
function toEarth(survey, points) {
    const lines = points.map((point) => `${point.map((value, axis) => value + survey.origin[axis]).join(" ")} 0\n`);
    const { stdout } = run("cct", ["-d", 6, "+proj=pipeline", ...survey.toEarth.split(" ")], lines.join(""));
    return stdout.trim().split("\n").map((line) => line.trim().split(/\s+/).slice(0, 3).map(Number));
}

module.exports = {
    source, results, systems, sample, corpus, lighthouse, osgserial, generate, generateTerrain, convert, toEarth,
};
