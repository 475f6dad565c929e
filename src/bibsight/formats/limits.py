"""What is refused, so that a damaged or hostile file cannot exhaust the machine."""

MAX_FILE_BYTES = 2 * 2**30
"""One file, after decompression."""
MAX_EXPANSION = 50
"""Times its own size that an archive or workbook may grow to. Exports grow some 4 to 7 times."""
FREE_EXPANSION_BYTES = 128 * 2**20
"""What any archive may grow to, however small it is."""
MAX_ARCHIVE_DEPTH = 5
"""Layers of packing: a `.tar.gz` has two."""
MAX_RECORD_CHARACTERS = 16 * 2**20
MAX_SHEET_CELLS = 100_000_000
"""Rows times columns, with the empty cells, since a sheet is loaded as a rectangle."""


def allowance(packed_bytes: int) -> int:
    """How many bytes may be unpacked from an archive of this size."""
    return max(FREE_EXPANSION_BYTES, MAX_EXPANSION * packed_bytes)
