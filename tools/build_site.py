"""Build the app as a folder for any static host. `make site` runs this with its tools."""

import argparse
import shutil
from pathlib import Path

from site_build.packs import FIRST, packs
from site_build.pages import site_files
from site_build.toolchain import Toolchain


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--programs", type=Path, required=True, help="The conda environment.")
    parser.add_argument("--cache", type=Path, required=True, help="For wheels and kernels.")
    given = parser.parse_args()
    folder: Path = given.folder
    if folder.exists() and any(folder.iterdir()) and not any(folder.glob("release-*/python")):
        parser.error(f"{folder} holds other files. Give a new or empty folder.")
    given.cache.mkdir(parents=True, exist_ok=True)
    tools = Toolchain(given.programs, given.cache)
    files = site_files(tools, made := packs(tools))
    for older in list(folder.glob("release-*/python")):
        shutil.rmtree(older.parent)
    for name, data in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    whole = sum(map(len, files.values()))
    later = sum(len(data) for name, data in made.items() if name not in FIRST)
    print(f"Built {folder}: {whole / 1e6:.1f} MB, of which {(whole - later) / 1e6:.1f} come first.")


if __name__ == "__main__":
    main()
