"""Installs micromamba from conda-forge into the folder given, for machines that have no conda client."""

import asyncio
import sys

import rattler


async def fetch(prefix: str) -> None:
    records = await rattler.solve(
        ["conda-forge"], ["micromamba=2.9.0"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(fetch(sys.argv[1]))
