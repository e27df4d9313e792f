// Pictures of a tileset from CesiumJS and of its survey from `osgserial render`, from the same camera.
"use strict";
const fs = require("fs");
const path = require("path");
const { PNG } = require("pngjs");
const { results, osgserial, toEarth } = require("./surveys");

const verticalFov = 40;

/** A camera is {eye, center, up} in the survey's coordinates. Returns the picture, and the command's warnings. */
function render(name, survey, { eye, center, up = [0, 0, 1] }, { width, height }) {
    const { stderr } = osgserial("render", survey.folder, "-o", `${name}-render.png`, "--size", `${width}x${height}`,
        `--eye=${eye}`, `--center=${center}`, `--up=${up}`, "--fov", verticalFov,
        "--background", "1,0,1", "--samples", 1, "--smallest", 0);
    return { picture: PNG.sync.read(fs.readFileSync(path.join(results, `${name}-render.png`))), warnings: stderr };
}

function aim(page, survey, { eye, center, up = [0, 0, 1] }) {
    const onEarth = toEarth(survey, [eye, center, eye.map((value, axis) => value + up[axis])]);
    return page.evaluate((view) => look(view), { eye: onEarth[0], center: onEarth[1], above: onEarth[2], verticalFov });
}

/** Returns the picture, and the URLs of the content in it. */
async function screenshot(name, page) {
    const { png, shown } = await page.evaluate(() => settle());
    const file = Buffer.from(png, "base64");
    fs.writeFileSync(path.join(results, `${name}-cesium.png`), file);
    return { picture: PNG.sync.read(file), shown };
}

const isBackground = ({ data }, at) => data[at] > 250 && data[at + 1] < 5 && data[at + 2] > 250;

/** Among the pixels that `counts`, the share that `fails`. Both take a pixel's offset. */
function shareOf(picture, counts, fails) {
    let counted = 0, failed = 0;
    for (let at = 0; at < picture.data.length; at += 4) {
        if (!counts(at)) continue;
        ++counted;
        if (fails(at)) ++failed;
    }
    return failed / counted;
}

/** The share of the pixels with something in them that differ by more than 16 of 255. NaN if both are empty. */
const difference = (a, b) => shareOf(a, (at) => !isBackground(a, at) || !isBackground(b, at),
    (at) => [0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > 16));

/** The share of what `whole` shows where `picture` has only background. */
const holes = (picture, whole) => shareOf(whole, (at) => !isBackground(whole, at), (at) => isBackground(picture, at));

module.exports = { render, aim, screenshot, difference, holes };
