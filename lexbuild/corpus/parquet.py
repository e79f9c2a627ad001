"""The rows of a Parquet file."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from lexbuild.corpus.decoding import BLOCK, Text, reading
from lexbuild.errors import InputError

_ROWS_IN_BATCH = 256


def parquet_columns(text: Text) -> list[str]:
    with reading(text.name, "Parquet file"), _open(text) as file:
        return list(file.schema_arrow.names)


def parquet_rows(text: Text, field: str) -> Iterator[object]:
    """As JSON would hold them. Bytes are read only in `field`: others may be pictures or sound."""
    with reading(text.name, "Parquet file"), _open(text) as file:
        names = [
            column.name
            for column in file.schema_arrow
            if "binary" not in str(column.type) or column.name.casefold() == field.casefold()
        ]
        for batch in file.iter_batches(_ROWS_IN_BATCH, columns=names, use_threads=False):
            # Python has no type for nanoseconds.
            columns = [c.cast("string") if _has_nanoseconds(c) else c for c in batch.columns]
            for cells in zip(*(column.to_pylist() for column in columns), strict=True):
                yield to_builtins(
                    dict(zip(names, cells, strict=True)), builtin_types=[bytes], enc_hook=str
                )


def _has_nanoseconds(column: Any) -> bool:
    return getattr(column.type, "unit", None) == "ns"


def _open(text: Text) -> Any:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise InputError(f"{text.name}: Parquet needs pyarrow. Run: pip install pyarrow") from None
    return ParquetFile(text.whole, buffer_size=BLOCK, pre_buffer=False)
