// What CesiumJS loads and shows, beside `osgserial render` of the survey that the tileset was made from.
"use strict";
const assert = require("assert");
const fs = require("fs");
const path = require("path");
const { describe, it, before, after } = require("node:test");
const { Browser } = require("./browser");
const { render, aim, screenshot, difference, holes } = require("./pictures");
const { source, results, systems, sample, corpus, lighthouse, generate, generateTerrain, convert } = require("./surveys");

const size = { width: 480, height: 360 };
const mostDifference = 0.02;
const percent = (share) => `${(100 * share).toFixed(2)}%`;

const fromAbove = ([x, y, z], distance) => ({ eye: [x, y, z + distance], center: [x, y, z], up: [0, 1, 0] });
const villageStreet = ([x, y] = [0, 0]) => ({ eye: [x + 70, y - 10, 85], center: [x + 115, y + 75, 25] });

/** 0 for the content of a top tile of a generated survey, 1 for _L16_, and so on. */
const levelOf = (url) => Number(url.match(/_L(\d+)_[^/]*$/)?.[1] ?? 15) - 15;
const levelsIn = (shown) => [...new Set(shown.map(levelOf))].sort();

describe("CesiumJS", () => {
    const browser = new Browser();
    let page;
    before(async () => {
        await browser.start();
        page = await browser.open("client.html", size);
    });
    after(() => browser.stop());

    const load = (tileset) => page.evaluate((url) => load(url), tileset);
    const check = (claim, body, skip = false) => it(claim, { skip, timeout: 300_000 }, async (t) => {
        await body(t);
        browser.assertNoFaults();
    });

    async function assertSamePicture(t, name, survey, camera) {
        await aim(page, survey, camera);
        const theirs = await screenshot(name, page);
        const ours = render(name, survey, camera, size).picture;
        const share = difference(theirs.picture, ours);
        t.diagnostic(`${name}: ${percent(share)} of the pixels differ`);
        assert(share <= mostDifference, `${name}: ${percent(share)} of the pixels differ`);
        return { ...theirs, ours };
    }

    check("refines the sample level by level as the camera nears, and shows what render shows", async (t) => {
        await load(convert("sample", sample.folder));
        const cameras = [fromAbove([120, 80, 25], 1400), fromAbove([120, 80, 25], 660), villageStreet()];
        for (const [level, camera] of cameras.entries()) {
            const { shown } = await assertSamePicture(t, `sample-level-${level}`, sample, camera);
            assert.deepStrictEqual(levelsIn(shown), [level]);
        }
    });

    check("shows another picture if the tileset is shifted, turned or left coarse", async (t) => {
        await load(convert("wrong", sample.folder));
        await aim(page, sample, villageStreet());
        const ours = render("wrong", sample, villageStreet(), size).picture;
        const faults = {
            "shifted-20-cm": () => misplace({ metres: 0.2 }),
            "turned-0.3-degrees": () => misplace({ degrees: 0.3 }),
            "coarse": () => {
                misplace({});
                tileset.maximumScreenSpaceError = 150;
            },
        };
        for (const [name, cause] of Object.entries(faults)) {
            await page.evaluate(cause);
            const { picture } = await screenshot(`wrong-${name}`, page);
            const share = difference(picture, ours);
            t.diagnostic(`${name}: ${percent(share)} of the pixels differ`);
            assert(holes(picture, ours) < 0.05 && share > 2 * mostDifference, name);
        }
    });

    const offset = [-8250, 6080];
    const variants = [["utm-south", "--tiles-version", "1.0"], ["northing-first", "--compress-meshes", "draco"],
        ["enu", "--compress-meshes", "meshopt"], ["wkt"]];
    for (const [name, ...options] of variants) {
        check(`shows what render shows 10 km from the origin in ${[name, ...options].join(" ")}`, async (t) => {
            const survey = generate(name, systems[name], "--offset", offset, "--levels", 2, "--texels", 96);
            await load(convert(name, survey.folder, ...options));
            const { shown } = await assertSamePicture(t, name, survey, villageStreet(offset));
            assert.deepStrictEqual(levelsIn(shown), [1]);
        });
    }

    check("shows what render shows of the corpus's survey, down to its finest level", async (t) => {
        await load(convert("corpus", corpus.folder));
        await assertSamePicture(t, "corpus-far", corpus, fromAbove([50, 1350, 20], 380));
        const { shown } = await assertSamePicture(t, "corpus-near", corpus, fromAbove([50, 1350, 20], 70));
        assert(shown.length > 0 && shown.every((url) => url.includes("_L19_")), shown.join("\n"));
    }, corpus.skip);

    check("leaves no hole for a missing child", async (t) => {
        const survey = generate("missing", systems.enu);
        fs.rmSync(path.join(survey.folder, "Data/Tile_+001_+000/Tile_+001_+000_L17_02.osgb"));
        fs.rmSync(path.join(survey.folder, "Data/Tile_+001_+001/Tile_+001_+001_L16_0.osgb"));
        await load(convert("missing", survey.folder));
        const { picture, ours, shown } = await assertSamePicture(t, "missing", survey, fromAbove([120, 80, 25], 190));
        assert.deepStrictEqual(levelsIn(shown), [0, 1, 2]);
        assert(holes(picture, ours) < 0.002);
    });

    check("switches levels within a tenth of the distance at which render does", async (t) => {
        const survey = generate("switch", systems["utm-south"], "--tiles", "1,1", "--levels", 2);
        await load(convert("switch", survey.folder));
        // render warns of a missing file only if it wants that level.
        fs.rmSync(path.join(survey.folder, "Data/Tile_+000_+000/Tile_+000_+000_L16_0.osgb"));
        const switchingDistance = async (isFiner) => {
            let [near, far] = [300, 3000];
            while (far / near > 1.02) {
                const distance = Math.sqrt(near * far);
                if (await isFiner(fromAbove([40, 40, 25], distance))) near = distance;
                else far = distance;
            }
            return near;
        };
        const ours = await switchingDistance((camera) => render("switch", survey, camera, size).warnings.includes("_L16_"));
        const theirs = await switchingDistance(async (camera) => {
            await aim(page, survey, camera);
            return levelsIn((await screenshot("switch", page)).shown).includes(1);
        });
        t.diagnostic(`render switches at ${ours.toFixed()} m, and CesiumJS at ${theirs.toFixed()} m`);
        assert(ours > 310 && ours < 2900 && Math.abs(theirs / ours - 1) < 0.1);
    });

    check("shows a site of 2,000 top tiles after fewer than 20 requests and 5 MB, and then refines it", async (t) => {
        // To save time, only the corner that is visited gets a finer level.
        const settings = [systems["utm-south"], "--width", 40, "--cells", 2, "--texels", 32];
        generate("town", ...settings, "--tiles", "50,40", "--levels", 1);
        const survey = generate("town", ...settings, "--tiles", "5,4", "--levels", 2);
        const tileset = convert("town", survey.folder);
        // A quarter of the error in a quarter of the width asks for the same tiles as 1920 x 1080, and draws faster.
        const screen = { width: 480, height: 270 };
        const camera = fromAbove([1000, 800, 20], 2300);
        await page.setViewportSize(screen);
        await aim(page, survey, camera);
        browser.served = [];
        await load(tileset);
        await page.evaluate(() => void (tileset.maximumScreenSpaceError /= 4));
        const { picture } = await screenshot("town", page);
        await page.evaluate(() => zoomTo());
        await screenshot("town-zoomed", page);

        const requests = browser.served.length, bytes = browser.served.reduce((sum, each) => sum + each);
        const missing = holes(picture, render("town", survey, camera, screen).picture);
        t.diagnostic(`${percent(1 - missing)} of the site shows after ${requests} requests and ${bytes} bytes`);
        assert(missing < 0.002 && requests < 20 && bytes < 5e6);

        await page.setViewportSize(size);
        await load(tileset);
        const { shown } = await assertSamePicture(t, "town-near", survey, fromAbove([100, 80, 25], 110));
        assert.deepStrictEqual(levelsIn(shown), [1]);
    });

    // The two light them differently. Only render gives terrain a skirt, which does not show from above.
    check("shows the outlines that render shows of a plain model and of terrain", async (t) => {
        const { srs, origin } = systems["utm-south"];
        const scenes = [["model", lighthouse, { eye: [40, -60, 25], center: [0, 0, 8] }],
            ["terrain", generateTerrain("terrain"), fromAbove([32, 32, 0], 100)]];
        for (const [name, folder, camera] of scenes) {
            const scene = { ...systems["utm-south"], folder };
            await load(convert(name, folder, "--srs", srs, "--origin", origin));
            await aim(page, scene, camera);
            const theirs = (await screenshot(name, page)).picture, ours = render(name, scene, camera, size).picture;
            const share = holes(theirs, ours) + holes(ours, theirs);
            t.diagnostic(`${name}: ${percent(share)} of the outline differs`);
            assert(share <= mostDifference, name);
        }
    });

    check("shows the sample on the guide's page", async () => {
        const guide = fs.readFileSync(path.join(source, "docs/guides/survey-to-web-map.md"), "utf8");
        convert("guide/tiles", sample.folder);
        fs.writeFileSync(path.join(results, "guide/index.html"), guide.match(/```html\n([^]*?)```/)[1]);
        const map = await browser.open("guide/index.html", { width: 480, height: 270 });
        // The bare globe takes most of the time to draw in software, and is no part of the tileset.
        await map.evaluate(() => void (viewer.scene.globe.show = false));
        await map.waitForFunction(() => {
            const { primitives } = viewer.scene;
            return primitives.length > 0 && primitives.get(0).tilesLoaded &&
                primitives.get(0).statistics.numberOfTrianglesSelected > 3000;
        }, null, { polling: 200, timeout: 120_000 });
        await map.screenshot({ path: path.join(results, "guide.png") });
        await map.close();
    });
});
