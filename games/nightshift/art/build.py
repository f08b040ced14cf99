#!/usr/bin/env python3
"""Writes Nightshift's models, pictures and sounds into the given folder. It needs no packages."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

import brute
import guard
import icon
import runner
import scenery
import shambler
import sky
import sounds
import textures
import weapons

ASSETS: dict[str, Callable[[], bytes]] = {
    "guard.glb": guard.build,
    "shambler.glb": shambler.build,
    "runner.glb": runner.build,
    "brute.glb": brute.build,
    "pistol.glb": weapons.pistol,
    "rifle.glb": weapons.rifle,
    "shotgun.glb": weapons.shotgun,
    "grenade.glb": weapons.grenade,
    "lamp.glb": scenery.lamp,
    "crate.glb": scenery.crate,
    "barrel.glb": scenery.barrel,
    "container.glb": scenery.container,
    "kiosk.glb": scenery.kiosk,
    "gate.glb": scenery.gate,
    "asphalt.png": textures.asphalt,
    "brick.png": textures.brick,
    "corrugated.png": textures.corrugated,
    "smoke.png": textures.smoke,
    "sky.png": sky.build,
    "icon.png": icon.build,
    **{f"sounds/{name}.wav": partial(sounds.build, name) for name in sounds.SOUNDS},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the game's assets folder")
    parser.add_argument("--only", default="", metavar="TEXT", help="write only the files whose paths contain this")
    arguments = parser.parse_args()

    names = [name for name in ASSETS if arguments.only in name]
    if not names:
        parser.error(f"no asset's path contains {arguments.only!r}; the assets are {', '.join(ASSETS)}")

    for name in names:
        path = arguments.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        print(f"{path.write_bytes(ASSETS[name]()):>7} {name}")


if __name__ == "__main__":
    main()
