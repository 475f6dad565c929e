import os

from bibsight.atomic import replacing


def test_only_this_files_old_drafts_are_removed(tmp_path):
    abandoned, in_use, foreign = (
        tmp_path / f".{name}.part" for name in ("a[1].0123abcd", "a[1].4567abcd", "a1.0123abcd")
    )
    for draft in (abandoned, in_use, foreign):
        draft.touch()
    for draft in (abandoned, foreign):
        os.utime(draft, (0, 0))
    with replacing(tmp_path / "a[1]") as file:
        file.write(b"whole")
    assert set(tmp_path.iterdir()) == {tmp_path / "a[1]", in_use, foreign}
