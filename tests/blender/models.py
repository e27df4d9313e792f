"""The models of the check, as glTF. None is symmetric, and each has a texture and at most one two-second clip.

Blender exports a skin's bind pose, and in COLLADA the last frame, as the pose at rest. So clips start and end there.
"""

import base64
import json
import math
import struct
import zlib

import numpy


def data_uri(kind, content):
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def four_colours():
    """A PNG with red, green, blue and yellow quarters."""
    def chunk(name, content):
        return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))

    colours = [[(220, 40, 40), (40, 200, 60)], [(50, 80, 230), (240, 220, 50)]]
    rows = b"".join(b"\0" + b"".join(bytes(colours[y // 16][x // 16]) for x in range(32)) for y in range(32))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 32, 32, 8, 2, 0, 0, 0)) +
            chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def turn(axis, degrees):
    half = math.radians(degrees) / 2
    return [*(numpy.array(axis) / numpy.linalg.norm(axis) * math.sin(half)), math.cos(half)]


def box(low, high):
    """The positions, normals and texture coordinates of its triangles."""
    corners = []
    for axis in range(3):
        for side in (0, 1):
            for u, v in [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)][::1 if side else -1]:
                shares = numpy.roll([side, u, v], axis)
                normal = numpy.roll([2 * side - 1, 0, 0], axis)
                corners.append([*(low + shares * numpy.subtract(high, low)), *normal, 0.1 + 0.8 * u, 0.1 + 0.8 * v])
    return numpy.array(corners)


class Model:
    def __init__(self):
        self.buffer = b""
        self.json = {
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [], "meshes": [], "accessors": [],
            "bufferViews": [], "images": [{"uri": data_uri("image/png", four_colours()), "name": "quarters"}],
            "textures": [{"source": 0}],
            "materials": [{"name": "paint", "doubleSided": True,
                           "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}]}

    def add(self, kind, entry):
        self.json.setdefault(kind, []).append(entry)
        return len(self.json[kind]) - 1

    def accessor(self, values, kind="<f4"):
        values = numpy.array(values, dtype=kind).reshape(len(values), -1)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": values.nbytes})
        self.buffer += values.tobytes()
        return self.add("accessors", {
            "bufferView": view, "componentType": 5126 if kind == "<f4" else 5123, "count": len(values),
            "type": {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[values.shape[1]],
            "min": values.min(0).tolist(), "max": values.max(0).tolist()})

    def mesh(self, corners, attributes=None, **primitive):
        attributes = {"POSITION": self.accessor(corners[:, :3]), "NORMAL": self.accessor(corners[:, 3:6]),
                      "TEXCOORD_0": self.accessor(corners[:, 6:]), **(attributes or {})}
        return self.add("meshes", {"primitives": [{"attributes": attributes, "material": 0, **primitive}]})

    def animate(self, *tracks):
        """Each is a node, a property, and values that are spread over the clip."""
        self.add("animations", {
            "name": "move",
            "samplers": [{"input": self.accessor(numpy.linspace(0, 2, len(values))), "output": self.accessor(values)}
                         for _, _, values in tracks],
            "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                         for i, (node, path, _) in enumerate(tracks)]})

    def text(self):
        buffer = {"byteLength": len(self.buffer), "uri": data_uri("application/octet-stream", self.buffer)}
        return json.dumps({**self.json, "buffers": [buffer]})


def textured():
    model = Model()
    mesh = model.mesh(box((0, 0, 0), (1, 1, 1)))
    model.json["nodes"] = [
        {"name": "yard", "children": [1, 2], "translation": [-1, 0, 0.5], "rotation": turn((0, 1, 0), 20)},
        {"name": "house", "mesh": mesh, "scale": [2, 1.5, 1]},
        {"name": "crate", "mesh": mesh, "translation": [0.5, 1.8, 0], "rotation": turn((1, 2, 3), 50)}]
    return model


def animated():
    model = Model()
    model.json["nodes"] = [
        {"name": "tower", "mesh": model.mesh(box((-0.3, 0, -0.3), (0.3, 2, 0.3))), "children": [1]},
        {"name": "blade", "mesh": model.mesh(box((-0.2, -0.2, 0), (1.5, 0.2, 0.2))), "translation": [0, 2, 0.4]}]
    model.animate((1, "rotation", [turn((0, 0.2, 1), degrees) for degrees in range(0, 361, 20)]),
                  (1, "translation", [(0, 2, 0.4), (0, 1, 0.4), (0, 2, 0.4)]),
                  (1, "scale", [(1, 1, 1), (1.4, 1, 1), (1, 1, 1)]))
    return model


def skinned():
    model = Model()
    corners = numpy.concatenate([box((-0.3, y, -0.2), (0.3, y + 0.5, 0.2)) for y in numpy.arange(0, 3, 0.5)])
    weights = numpy.array([[max(0, 1 - abs(min(y, 2) - joint)) for joint in range(4)] for y in corners[:, 1]])
    mesh = model.mesh(corners, {"JOINTS_0": model.accessor((weights > 0) * numpy.arange(4), "<u2"),
                                "WEIGHTS_0": model.accessor(weights)})
    binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1] for y in range(3)]
    model.add("skins", {"joints": [1, 2, 3], "inverseBindMatrices": model.accessor(binds)})
    model.json["nodes"] = [
        {"name": "rig", "children": [1, 4], "translation": [-0.5, 0, 0]},
        {"name": "shoulder", "children": [2]},
        {"name": "elbow", "children": [3], "translation": [0, 1, 0]},
        {"name": "wrist", "translation": [0, 1, 0]},
        {"name": "arm", "mesh": mesh, "skin": 0}]
    model.animate((2, "rotation", [turn((0, 0, 1), degrees) for degrees in (0, -35, -70, -35, 0)]),
                  (3, "rotation", [turn((1, 0, 0), degrees) for degrees in (0, 30, 60, 30, 0)]))
    return model


def morphed():
    model = Model()
    corners = box((-1, 0, -0.5), (0.5, 1, 0.5))
    offsets = model.accessor([(y, 1.5 * y, 0) for y in corners[:, 1]])
    model.json["nodes"] = [{"name": "dough", "mesh": model.mesh(corners, targets=[{"POSITION": offsets}])}]
    model.animate((0, "weights", [0, 1, 0]))
    return model


MODELS = {"textured": textured, "animated": animated, "skinned": skinned, "morphed": morphed}
