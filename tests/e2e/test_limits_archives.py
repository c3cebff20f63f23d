"""The limits on archives: what is below them is read, and what is past them is refused."""

import gzip
import io
import json
import lzma
import os
import subprocess
import tarfile
import zipfile
import zlib

import pytest

from support.limits import CAPPED, HOLDER_YAML, MIB, assert_read, assert_refused, dump
from support.objects import config_map
from support.rollwatch import check, environment
from support.tools import binary


def tar_header(name, size, kind=tarfile.REGTYPE):
    header = tarfile.TarInfo(name)
    header.size, header.type = size, kind
    return header.tobuf(tarfile.GNU_FORMAT)


def tar_of_holder():
    content = HOLDER_YAML.encode()
    return tar_header("trust.yaml", len(content)) + content + bytes(-len(content) % 512 + 1024)


def tar_gz(name, mebibyte, count, kind=tarfile.REGTYPE):
    """One member that repeats a mebibyte, then HOLDER. Joined gzip streams are one, so this is quick to make."""
    header = tar_header(name, count * MIB, kind)
    return gzip.compress(header) + gzip.compress(mebibyte) * count + gzip.compress(tar_of_holder())


FILLER = json.dumps(config_map("shop", "filler", {})).ljust(MIB - 1).encode() + b"\n"


def test_logs_may_be_larger_than_memory():
    assert_read(dump(tar_gz("current.log", bytes(MIB), 1024)))


def test_objects_may_expand_to_128_mib_and_500_times_the_archive():
    assert_read(dump(tar_gz("filler.json", FILLER, 120)))
    status, report = dump(tar_gz("filler.json", FILLER, 10_000))
    assert status == 3 and any("500 times" in it["message"] for it in report["findings"])


def test_the_same_holds_for_a_zip():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(480):
            archive.writestr(f"{number}.json", FILLER)
    status, report = dump(packed.getvalue())
    assert status == 3 and any("500 times" in it["message"] for it in report["findings"])


def test_a_tar_may_hold_256_gib(tmp_path):
    def judge(gibibytes):
        path = tmp_path / "sparse.tar"
        with path.open("wb") as archive:
            archive.write(tar_header("current.log", gibibytes << 30))
            archive.seek(gibibytes << 30, os.SEEK_CUR)
            archive.write(tar_of_holder())
        try:
            return check("--from", path, launcher=CAPPED)
        finally:
            path.unlink()

    assert_read(judge(255))
    assert_refused(judge(257), "256 GiB")


@pytest.mark.parametrize("kind", [tarfile.GNUTYPE_LONGNAME, tarfile.XHDTYPE], ids=["GNU", "pax"])
def test_a_members_name_cannot_exhaust_memory(tmp_path, kind):
    """A failed allocation would also read as a corrupt archive, so this looks at how much was consumed."""
    archive = tmp_path / "names.tar.gz"
    archive.write_bytes(tar_gz("name", b"a" * MIB, 4096, kind))
    with archive.open("rb") as stdin:
        command = [*CAPPED, binary(), "check", "--from", "-"]
        done = subprocess.run(command, stdin=stdin, env=environment(), capture_output=True, timeout=120, check=False)
        consumed = os.lseek(stdin.fileno(), 0, os.SEEK_CUR)
    assert done.returncode == 3 and b"archive" in done.stdout
    assert consumed < archive.stat().st_size / 32


def xz_with_dictionary(mebibytes):
    """The header states the size, so the encoder need not really allocate it."""
    packed = bytearray(lzma.compress(tar_of_holder(), preset=0))
    assert packed[12:16] == b"\x02\x00\x21\x01", "one block header of 12 bytes, with the LZMA2 filter"
    packed[16] = 2 * (mebibytes * MIB).bit_length() - 26
    packed[20:24] = zlib.crc32(packed[12:20]).to_bytes(4, "little")
    return bytes(packed)


def test_xz_may_need_128_mib():
    # `xz -9` uses 64.
    assert_read(dump(xz_with_dictionary(64)))
    assert_refused(dump(xz_with_dictionary(256)), "128 MiB")
