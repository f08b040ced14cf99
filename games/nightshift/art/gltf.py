"""Encodes models as binary glTF 2.0.

Meshes carry no normals: the specification then asks for flat shading, and faces can share vertices.
"""

import json
import struct
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from mesh import Material, Mesh, Vertex
from motion import Clip
from rig import Rig, Transform
from vectors import Triple

Json = dict[str, Any]
Usage = Literal["vertices", "indices", "matrices", "times", "keyframes"]

COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
ELEMENT_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
BUFFER_TARGETS = {"vertices": 34962, "indices": 34963}
# Four byte weights that sum to 255, by the number of joints that share a vertex.
WEIGHTS = {1: (255, 0, 0, 0), 2: (128, 127, 0, 0)}


def encode_prop(name: str, mesh: Mesh, markers: dict[str, Triple] | None = None) -> bytes:
    """An unskinned model. Each marker becomes an empty node."""
    document = Document()
    root: Json = {"name": name, "mesh": document.mesh(mesh)}
    children = [{"name": marker, "translation": position} for marker, position in (markers or {}).items()]
    if children:
        root["children"] = list(range(1, len(children) + 1))

    document.json.update(nodes=[root, *children], scenes=[{"nodes": [0]}])
    return document.encode()


def encode_character(name: str, mesh: Mesh, rig: Rig, clips: dict[str, Clip], morph: str | None = None) -> bytes:
    """A skinned model, whose default pose is the start of its Idle clip. `morph` names its morph target."""
    document, joints = Document(), rig.joints()
    names = list(joints)

    for joint, transform in rig.solve(clips["Idle"].poses[0]).items():
        node: Json = {"name": joint, "translation": rounded(transform.translation)}
        node["rotation"] = rounded(transform.rotation)
        if children := [names.index(child) for child in names if joints[child].parent == joint]:
            node["children"] = children
        document.add("nodes", node)

    inverse_binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(joint.position * -1), 1) for joint in joints.values()]
    skin = {"joints": list(range(len(names))), "inverseBindMatrices": document.accessor("f", inverse_binds, "matrices")}
    body = {"name": name, "mesh": document.mesh(mesh, names, morph), "skin": document.add("skins", skin)}
    document.add("scenes", {"nodes": [0, document.add("nodes", body)]})

    for clip_name, clip in clips.items():
        document.animation(clip_name, clip.seconds, tracks(rig, clip))
    return document.encode()


Tracks = dict[tuple[int, str], list[tuple[float, ...]]]
"""Evenly spaced values, by node index and glTF path."""


def tracks(rig: Rig, clip: Clip) -> Tracks:
    """Every joint has a track in every clip, so that no clip inherits part of another's pose."""
    frames: list[dict[str, Transform]] = [rig.solve(pose) for pose in clip.poses]
    result: Tracks = {(0, "translation"): [rounded(frame["Hips"].translation) for frame in frames]}

    for index, joint in enumerate(rig.joints()):
        rotations = [frames[0][joint].rotation]
        for frame in frames[1:]:
            rotations.append(frame[joint].rotation.nearest_to(rotations[-1]))
        result[index, "rotation"] = [rounded(rotation) for rotation in rotations]

    if clip.morph_weights:
        mesh_node = len(rig.joints())
        result[mesh_node, "weights"] = [(weight,) for weight in clip.morph_weights]
    return result


def rounded(values: Iterable[float]) -> tuple[float, ...]:
    # Adding zero turns -0.0 into 0.0, so that equal values have equal bytes.
    return tuple(round(value, 6) + 0.0 for value in values)


def linear(color: str) -> tuple[float, ...]:
    channels = [byte / 255 for byte in bytes.fromhex(color)]
    return rounded(value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels)


class Document:
    """A glTF file under construction."""

    def __init__(self) -> None:
        self.json: Json = {"asset": {"version": "2.0", "generator": "Nightshift art"}, "scene": 0}
        self.views: list[tuple[Usage, bytearray]] = []
        self.known_accessors: dict[tuple[bytes, int, Usage], int] = {}

    def add(self, collection: str, item: Json) -> int:
        self.json.setdefault(collection, []).append(item)
        return len(self.json[collection]) - 1

    def accessor(self, code: str, rows: Sequence[Sequence[float]], usage: Usage, **fields: Any) -> int:
        """Stores `rows`, whose components have the `struct` format `code`. Equal data is stored once."""
        width = len(rows[0])
        data = b"".join(struct.pack(f"<{width}{code}", *row) for row in rows)
        if (data, width, usage) in self.known_accessors:
            return self.known_accessors[data, width, usage]

        fields.update(self.store(data, usage))
        fields.update(componentType=COMPONENT_TYPES[code], count=len(rows), type=ELEMENT_TYPES[width])
        self.known_accessors[data, width, usage] = self.add("accessors", fields)
        return self.known_accessors[data, width, usage]

    def bounded_accessor(self, rows: Iterable[Iterable[float]], usage: Usage) -> int:
        """Stores floats with their `min` and `max`, which must match the stored 32-bit values."""
        stored = [[struct.unpack("f", struct.pack("f", value))[0] for value in rounded(row)] for row in rows]
        columns = list(zip(*stored, strict=True))
        return self.accessor("f", stored, usage, min=list(map(min, columns)), max=list(map(max, columns)))

    def store(self, data: bytes, usage: Usage) -> Json:
        """Animation data shares a buffer view with other data of its usage, which keeps the JSON short."""
        usages = [known for known, _ in self.views]
        if usage in BUFFER_TARGETS or usage not in usages:
            self.views.append((usage, bytearray(data)))
            return {"bufferView": len(usages)}

        index = usages.index(usage)
        _, contents = self.views[index]
        contents += data
        return {"bufferView": index, "byteOffset": len(contents) - len(data)}

    def material(self, material: Material) -> int:
        factors: Json = {"metallicFactor": material.metallic, "roughnessFactor": material.roughness}
        item: Json = {"name": material.name, "pbrMetallicRoughness": factors}
        if material.emission:
            item["emissiveFactor"] = linear(material.emission)
        return self.add("materials", item)

    def mesh(self, mesh: Mesh, joints: Sequence[str] = (), morph: str | None = None) -> int:
        item: Json = {
            "primitives": [
                self.primitive(corners, joints, morph is not None) | {"material": self.material(material)}
                for material, corners in mesh.triangles.items()
            ]
        }
        if morph:
            item.update(weights=[0], extras={"targetNames": [morph]})
        return self.add("meshes", item)

    def primitive(self, corners: list[Vertex], joints: Sequence[str], has_morph: bool) -> Json:
        vertices = {vertex: index for index, vertex in enumerate(dict.fromkeys(corners))}
        colors = [[round(channel * 255) for channel in (*linear(vertex.color), 1)] for vertex in vertices]
        attributes = {
            "POSITION": self.bounded_accessor((vertex.position for vertex in vertices), "vertices"),
            "COLOR_0": self.accessor("B", colors, "vertices", normalized=True),
        }

        if joints:
            indices = [[*map(joints.index, vertex.joints), 0, 0, 0][:4] for vertex in vertices]
            weights = [WEIGHTS[len(vertex.joints)] for vertex in vertices]
            attributes["JOINTS_0"] = self.accessor("B", indices, "vertices")
            attributes["WEIGHTS_0"] = self.accessor("B", weights, "vertices", normalized=True)

        order = [(vertices[corner],) for corner in corners]
        item: Json = {"attributes": attributes, "indices": self.accessor("H", order, "indices")}
        if has_morph:
            offsets = self.bounded_accessor((vertex.morph for vertex in vertices), "vertices")
            item["targets"] = [{"POSITION": offsets}]
        return item

    def animation(self, name: str, seconds: float, clip_tracks: Tracks) -> None:
        samplers: list[Json] = []
        channels: list[Json] = []

        for (node, path), values in clip_tracks.items():
            keys = values[:2] if len(set(values)) == 1 else values
            times = [(seconds * index / (len(keys) - 1),) for index in range(len(keys))]
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
            output = self.accessor("f", keys, "keyframes")
            samplers.append({"input": self.bounded_accessor(times, "times"), "output": output})

        self.add("animations", {"name": name, "samplers": samplers, "channels": channels})

    def encode(self) -> bytes:
        buffer = bytearray()
        for usage, data in self.views:
            view = {"buffer": 0, "byteOffset": len(buffer), "byteLength": len(data)}
            if usage in BUFFER_TARGETS:
                view["target"] = BUFFER_TARGETS[usage]
            self.add("bufferViews", view)
            buffer += data + bytes(-len(data) % 4)
        self.json["buffers"] = [{"byteLength": len(buffer)}]

        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(buffer), b"BIN\0") + buffer
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
