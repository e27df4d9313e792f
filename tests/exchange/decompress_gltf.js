// node decompress_gltf.js FILE...: writes FILE.plain.glb for each .glb, through the decoders of the makers of meshopt and
// Draco. The Khronos validator can then check the numbers too, which it cannot see in a compressed file.
"use strict";
const assert = require("assert");
const fs = require("fs");

const MESHOPT = "EXT_meshopt_compression";
const DRACO = "KHR_draco_mesh_compression";
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };
const TYPES = {
    5120: ["DT_INT8", 1],
    5121: ["DT_UINT8", 1],
    5122: ["DT_INT16", 2],
    5123: ["DT_UINT16", 2],
    5125: ["DT_UINT32", 4],
    5126: ["DT_FLOAT32", 4],
};

const padded = (bytes, filler = 0) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);

function decodeDraco(draco, gltf, primitive, contents) {
    const extension = primitive.extensions[DRACO];
    const decoder = new draco.Decoder();
    const mesh = new draco.Mesh();
    const data = contents[extension.bufferView];
    assert(decoder.DecodeArrayToMesh(data, data.length, mesh).ok());
    const fetch = (size, copy) => {
        const address = draco._malloc(size);
        assert(copy(size, address));
        const bytes = Buffer.from(draco.HEAPU8.slice(address, address + size));
        draco._free(address);
        return bytes;
    };
    const place = (accessor, bytes, view) => {
        accessor.bufferView = gltf.bufferViews.push(view) - 1;
        contents.push(bytes);
    };

    for (const [name, id] of Object.entries(extension.attributes)) {
        const accessor = gltf.accessors[primitive.attributes[name]];
        assert.equal(accessor.count, mesh.num_points());
        const [type, numberSize] = TYPES[accessor.componentType];
        const size = numberSize * WIDTHS[accessor.type];
        const attribute = decoder.GetAttributeByUniqueId(mesh, id);
        const packed = fetch(size * accessor.count, (length, address) =>
            decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[type], length, address));
        const byteStride = (size + 3) & ~3;
        const bytes = Buffer.alloc(byteStride * accessor.count);
        for (let i = 0; i < accessor.count; ++i) packed.copy(bytes, i * byteStride, i * size, (i + 1) * size);
        place(accessor, bytes, { byteStride });
    }
    const indices = gltf.accessors[primitive.indices];
    assert.equal(indices.count, 3 * mesh.num_faces());
    const indexSize = TYPES[indices.componentType][1];
    const call = `GetTrianglesUInt${8 * indexSize}Array`;
    place(indices, fetch(indexSize * indices.count, (length, address) => decoder[call](mesh, length, address)), {});
    delete primitive.extensions;
    draco.destroy(mesh);
    draco.destroy(decoder);
}

function decompress(file, meshopt, draco) {
    const jsonEnd = 20 + file.readUInt32LE(12);
    const gltf = JSON.parse(file.subarray(20, jsonEnd));
    if (!gltf.bufferViews) return file;
    const bytesOf = (range) => file.subarray(jsonEnd + 8 + (range.byteOffset ?? 0)).subarray(0, range.byteLength);
    const contents = gltf.bufferViews.map((view) => {
        const packed = view.extensions?.[MESHOPT];
        if (!packed) return bytesOf(view);
        delete view.extensions;
        const bytes = Buffer.alloc(view.byteLength);
        meshopt.decodeGltfBuffer(bytes, packed.count, packed.byteStride, bytesOf(packed), packed.mode, packed.filter);
        return bytes;
    });
    for (const primitive of (gltf.meshes ?? []).flatMap((mesh) => mesh.primitives)) {
        if (primitive.extensions?.[DRACO]) decodeDraco(draco, gltf, primitive, contents);
    }
    for (const list of ["extensionsUsed", "extensionsRequired"]) {
        gltf[list] = gltf[list]?.filter((name) => name !== MESHOPT && name !== DRACO);
        if (!gltf[list]?.length) delete gltf[list];
    }

    let size = 0;
    contents.forEach((bytes, i) => {
        Object.assign(gltf.bufferViews[i], { buffer: 0, byteOffset: size, byteLength: bytes.length });
        size += (bytes.length + 3) & ~3;
    });
    gltf.buffers = [{ byteLength: size }];
    const json = padded(Buffer.from(JSON.stringify(gltf)), " ");
    return Buffer.concat([
        ...[Buffer.from("glTF"), words(2, 28 + json.length + size, json.length), Buffer.from("JSON"), json],
        ...[words(size), Buffer.from("BIN\0"), ...contents.map((bytes) => padded(bytes))],
    ]);
}

async function main(files) {
    const meshopt = require("meshoptimizer").MeshoptDecoder;
    await meshopt.ready;
    const draco = await require("draco3dgltf").createDecoderModule();
    for (const file of files) {
        try {
            fs.writeFileSync(`${file}.plain.glb`, decompress(fs.readFileSync(file), meshopt, draco));
        } catch (error) {
            console.log(`${file}: ${error.stack}`);
            process.exitCode = 1;
        }
    }
}

main(process.argv.slice(2));
