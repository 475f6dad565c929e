import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest

from bibsight.errors import InputError
from bibsight.formats import files, limits, write_xlsx


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(name, content):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=tarfile.GNU_FORMAT, encoding="gbk") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return out.getvalue()


@pytest.fixture
def opened(tmp_path):
    def opened(data):
        (tmp_path / "file").write_bytes(data)
        found = [(name.removeprefix(str(tmp_path))[1:], data) for name, data in files([tmp_path])]
        assert [path.name for path in tmp_path.iterdir()] == ["file"]
        return found

    return opened


def test_folders_are_sorted_and_lose_their_litter(tmp_path):
    for name in ["b 文献/2.txt", "b 文献/1.txt", "a.txt", ".git/x", "Thumbs.db", "~$open.xlsx"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name, encoding="utf-8")
    assert [data.decode() for _, data in files([tmp_path])] == [
        "a.txt",
        "b 文献/1.txt",
        "b 文献/2.txt",
    ]


@pytest.mark.parametrize("compress", [bytes, gzip.compress, lzma.compress, bz2.compress])
def test_nested_archives_with_gbk_names(opened, compress):
    inner = zipped({"../abcd.txt": gzip.compress(b"x"), "__MACOSX/._a": b"", "d/": b""})
    data = compress(tarred("文献.zip", inner.replace(b"abcd", "灯笼".encode("gbk"))))
    assert opened(data) == [("file/文献.zip/../灯笼.txt", b"x")]


def test_a_workbook_is_not_an_archive(opened):
    out = io.BytesIO()
    write_xlsx({"papers": (["title"], [])}, out)
    assert opened(out.getvalue()) == [("file", out.getvalue())]


def test_a_missing_path_is_reported_before_any_is_read(tmp_path):
    with pytest.raises(InputError, match=r"no file or folder .*gone"):
        files([tmp_path, tmp_path / "gone"])


@pytest.mark.parametrize("data", [gzip.compress(b"text" * 99), zipped({"a": "text"})], ids="gz")
def test_a_broken_archive_is_named(opened, data):
    with pytest.raises(InputError, match="file cannot be opened"):
        opened(data[:-12])


def test_limits_on_size_and_depth(opened, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 1000)
    with pytest.raises(InputError, match="50 times its size"):
        opened(zipped({"a": bytes(10**6)}))
    data = b"x"
    for _ in range(limits.MAX_ARCHIVE_DEPTH):
        data = gzip.compress(data)
    assert opened(data) == [("file", b"x")]
    with pytest.raises(InputError, match="layers deep"):
        opened(gzip.compress(data))
