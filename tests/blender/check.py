"""Has Blender open what osgserial writes, and osgserial open what Blender then writes. `tools/dev blender` runs it:

    blender --background --factory-startup --python-exit-code 1 --python check.py -- OSGSERIAL FOLDER

The folder keeps every file and picture, and report.txt.
"""

import json
import pathlib
import subprocess
import sys

import bpy
import numpy

sys.dont_write_bytecode = True
sys.path.insert(0, str(pathlib.Path(__file__).parent))
from models import MODELS  # noqa: E402

# The glTF add-on of Blender 3.4 uses this name, which numpy 1.24 does not have.
if "bool" not in vars(numpy):
    numpy.bool = bool

OSGSERIAL, FOLDER = sys.argv[-2], pathlib.Path(sys.argv[-1])
FRAMES_PER_SECOND = 30
MIDDLE = 0.8  # Seconds, between the models' keys.
LARGEST_SIZE_ERROR = 0.001  # Metres.
LARGEST_CHANGED_SHARE = 0.01  # Of the pixels that show the model.

OPERATORS = {
    "glb": (bpy.ops.import_scene.gltf, bpy.ops.export_scene.gltf, {}),
    "obj": (bpy.ops.wm.obj_import, bpy.ops.wm.obj_export, {"path_mode": "COPY"}),
    "ply": (bpy.ops.wm.ply_import, bpy.ops.wm.ply_export, {}) if bpy.app.version >= (4, 0)
    else (bpy.ops.import_mesh.ply, bpy.ops.export_mesh.ply, {}),
    "fbx": (lambda filepath: bpy.ops.import_scene.fbx(filepath=filepath, anim_offset=0), bpy.ops.export_scene.fbx,
            {"path_mode": "COPY", "embed_textures": True, "bake_anim_use_all_actions": False,
             "bake_anim_use_nla_strips": False}),
}
if getattr(bpy.app.build_options, "collada", False):
    OPERATORS["dae"] = (bpy.ops.wm.collada_import, bpy.ops.wm.collada_export, {})


def holds_animation(model, extension):
    # Blender reads no animation of a morph from COLLADA.
    return model != "textured" and extension in ("glb", "fbx", "dae") and (model, extension) != ("morphed", "dae")


def osgserial(*arguments):
    result = subprocess.run([OSGSERIAL, *map(str, arguments)], capture_output=True, text=True)
    if result.returncode != 0:
        raise RuntimeError(result.stderr)
    return result.stdout


def bounds_of(file):
    bounds = json.loads(osgserial("info", "--json", file))["bounds"]
    return numpy.array([bounds["minimum"], bounds["maximum"]])


def bounds_in_blender():
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [each.evaluated_get(graph) for each in bpy.context.visible_objects if each.type == "MESH"]
    points = numpy.array([each.matrix_world @ vertex.co for each in meshes for vertex in each.data.vertices])
    return numpy.array([points.min(0), points.max(0)])


def picture_of(file, time):
    """Unlit, since each format has its own idea of a highlight."""
    png = file.with_name(f"{file.name}-{time}.png")
    if not png.exists():
        osgserial("render", file, "-o", png, "--time", time, "--size", "256x256", "--eye", "5,-9,5", "--center",
                  "0,0,1.3", "--lighting", "off", "--background", "transparent")
    return numpy.array(bpy.data.images.load(str(png)).pixels[:]).reshape(-1, 4)


def changed_share(picture, expected):
    return (abs(picture - expected).max(1) > 0.1).sum() / (expected[:, 3] > 0).sum()


def name_texture_in_ply(ours, theirs):
    """Blender keeps a PLY's texture coordinates, but not the name of its texture."""
    line = next(each for each in ours.read_bytes().split(b"\n") if each.startswith(b"comment TextureFile"))
    theirs.write_bytes(theirs.read_bytes().replace(b"\nelement", b"\n" + line + b"\nelement", 1))


def measure(model, source, extension):
    """Yields what was compared, the error, and the largest that passes."""
    folder = FOLDER / f"{model}-{extension}"
    folder.mkdir()
    ours, theirs = folder / f"ours.{extension}", folder / f"blender.{extension}"
    osgserial("convert", source, ours)
    read, write, options = OPERATORS[extension]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps, scene.frame_start, scene.frame_end = FRAMES_PER_SECOND, 0, 2 * FRAMES_PER_SECOND
    read(filepath=str(ours))
    scene.frame_set(0)
    yield "size in Blender", abs(bounds_in_blender() - bounds_of(source)).max(), LARGEST_SIZE_ERROR

    # Blender's COLLADA exporter leaves out the pose of a bone that has no keys.
    if (model, extension) != ("skinned", "dae"):
        write(filepath=str(theirs), **options)
        if extension == "ply":
            name_texture_in_ply(ours, theirs)
        yield "size of Blender's export", abs(bounds_of(theirs) - bounds_of(source)).max(), LARGEST_SIZE_ERROR
        for time in [0, MIDDLE] if holds_animation(model, extension) else [0]:
            error = changed_share(picture_of(theirs, time), picture_of(source, time))
            yield f"picture of Blender's export at {time} s", error, LARGEST_CHANGED_SHARE

    # A fault that our reader and writer share would cancel above, but not in a pose that Blender has evaluated.
    if holds_animation(model, extension):
        scene.frame_set(round(MIDDLE * FRAMES_PER_SECOND))
        for image in bpy.data.images:
            if image.packed_file:
                image.filepath_raw = str(folder / "unpacked.png")
                image.save()
        bpy.ops.wm.obj_export(filepath=str(folder / "pose.obj"), path_mode="COPY")
        error = changed_share(picture_of(folder / "pose.obj", 0), picture_of(source, MIDDLE))
        yield f"pose in Blender at {MIDDLE} s", error, LARGEST_CHANGED_SHARE


def main():
    lines = []
    for model, build in MODELS.items():
        given, source = FOLDER / f"{model}.gltf", FOLDER / f"{model}.osgb"
        given.write_text(build().text())
        osgserial("convert", given, source)
        if model != "textured" and changed_share(picture_of(source, MIDDLE), picture_of(source, 0)) < 0.2:
            lines.append(f"FAILED {model}: it hardly moves")
        for extension in OPERATORS:
            try:
                for what, error, largest in measure(model, source, extension):
                    lines.append(f"{'ok' if error <= largest else 'FAILED':6} {model} {extension}: {what}: {error:.4f}")
            except (RuntimeError, ValueError) as error:
                lines.append(f"FAILED {model} {extension}: {error}")
    (FOLDER / "report.txt").write_text(f"Blender {bpy.app.version_string}\n" + "\n".join(lines) + "\n")
    sys.exit(any(line.startswith("FAILED") for line in lines))


main()
