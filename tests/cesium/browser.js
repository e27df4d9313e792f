// A server on loopback for the results and CesiumJS, and Debian's Chromium, which can reach nothing else.
"use strict";
const assert = require("assert");
const fs = require("fs");
const http = require("http");
const path = require("path");
const { chromium } = require("playwright-core");
const { results } = require("./surveys");

const cesium = path.join(path.dirname(require.resolve("cesium/package.json")), "Build/Cesium");
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

class Browser {
    /** The size in bytes of each answer, other than for CesiumJS itself. */
    served = [];
    /** Requests that left the server or failed there, and uncaught errors. */
    faults = [];

    async start() {
        this.server = http.createServer((request, response) => this.answer(request, response));
        await new Promise((resolve) => this.server.listen(0, "127.0.0.1", resolve));
        this.address = `http://127.0.0.1:${this.server.address().port}/`;
        this.chromium = await chromium.launch({
            executablePath: "/usr/bin/chromium",
            args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking",
                "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        });
    }

    async stop() {
        await this.chromium?.close();
        this.server.closeAllConnections();
        this.server.close();
    }

    answer(request, response) {
        const name = path.normalize(decodeURIComponent(new URL(request.url, this.address).pathname));
        const inCesium = name.split("/cesium/")[1];
        const file = inCesium ? path.join(cesium, inCesium) :
            path.join(name === "/client.html" ? __dirname : results, name);
        if (!fs.existsSync(file)) {
            if (name !== "/favicon.ico") this.faults.push(`not found: ${name}`);
            response.writeHead(404).end();
            return;
        }
        const content = fs.readFileSync(file);
        if (!inCesium) this.served.push(content.length);
        response.writeHead(200, { "Content-Type": types[path.extname(file)] ?? "application/octet-stream" });
        response.end(content);
    }

    async open(name, viewport) {
        const page = await this.chromium.newPage({ viewport });
        page.on("pageerror", (error) => this.faults.push(error.message));
        page.on("request", (request) => {
            const url = request.url().replace(/^blob:/, "");
            if (!url.startsWith(this.address) && !url.startsWith("data:")) this.faults.push(`outside: ${url}`);
        });
        await page.goto(this.address + name);
        return page;
    }

    assertNoFaults() {
        assert.deepStrictEqual(this.faults.splice(0), []);
    }
}

module.exports = { Browser };
