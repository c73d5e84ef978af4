"""Writes the samples of main.rs with pyarrow and GeoPandas, which share no code with our reader."""

import json
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path

import geopandas
import pyarrow as pa
import pyarrow.parquet as pq
import shapely

HERE = Path(__file__).parent
SMALL = {"store_schema": False, "write_statistics": False}


def write(table, name, metadata, **options):
    with pq.ParquetWriter(HERE / name, table.schema, **SMALL, **options) as writer:
        writer.write_table(table, row_group_size=200)
        writer.add_key_value_metadata({key: json.dumps(value) for key, value in metadata.items()})


def tables():
    """Every third row is null, and the others count up."""
    columns = {
        "geometry": (pa.binary(), lambda i: shapely.Point(i % 4, 1).wkb),
        "flag": (pa.bool_(), lambda i: i % 2 == 0),
        "small": (pa.int32(), lambda i: 7 - i),
        "large": (pa.uint64(), lambda i: 2**40 + i % 9),
        "real": (pa.float32(), lambda i: i % 8 / 10),
        "text": (pa.string(), lambda i: f"Rüdi {i // 50}"),
        "bytes": (pa.binary(), lambda i: bytes([255] * (i % 4))),
        "price": (pa.decimal128(9, 2), lambda i: Decimal(-(i % 5)) / 4),
        "day": (pa.date32(), lambda i: date(1969, 12, 1 + i % 2)),
        "clock": (pa.time32("ms"), lambda i: time(1, 2, 3, 4000)),
        "seen": (pa.timestamp("us", "UTC"), lambda i: datetime(2024, 2, 29, 23, 59, i % 2)),
        "box": (pa.struct({"xmin": pa.float64()}), lambda i: {"xmin": 0}),
        "owner": (pa.struct({"age": pa.int8()}), lambda i: {"age": -3}),
        "tags": (pa.list_(pa.int8()), lambda i: [1]),
    }
    table = pa.table(
        {
            name: pa.array([None if i % 3 == 2 else value(i) for i in range(210)], kind)
            for name, (kind, value) in columns.items()
        }
    )
    details = {"encoding": "WKB", "covering": {"bbox": {"xmin": ["box", "xmin"]}}}
    metadata = {
        "geo": {"primary_column": "geometry", "columns": {"geometry": details}},
        "pandas": {"index_columns": [{"name": None, "start": 500, "stop": 80, "step": -2}]},
    }
    names = ["zstd", "none", "snappy", "gzip", "brotli", "lz4"] * 3
    codecs = dict(zip(columns, names, strict=False))
    write(table, "dictionaries.parquet", metadata, compression=codecs, write_page_checksum=True)
    encodings = {
        "geometry": "DELTA_BYTE_ARRAY",
        "flag": "RLE",
        "small": "DELTA_BINARY_PACKED",
        "large": "DELTA_BINARY_PACKED",
        "real": "BYTE_STREAM_SPLIT",
        "text": "DELTA_BYTE_ARRAY",
        "bytes": "DELTA_LENGTH_BYTE_ARRAY",
        "price": "DELTA_BYTE_ARRAY",
    }
    options = {"use_dictionary": False, "column_encoding": encodings, "data_page_version": "2.0"}
    write(table, "deltas.parquet", metadata, compression=codecs, **options)


def native():
    """Column n has the geometries of line n of native.txt, in GeoArrow's encoding for them."""
    columns, details = {}, {}
    for number, line in enumerate((HERE / "native.txt").read_text().splitlines()):
        shapes = geopandas.GeoSeries.from_wkt([text or None for text in line.split(";")])
        columns[f"g{number}"] = pa.array(shapes.to_arrow("geoarrow", interleaved=False))
        details[f"g{number}"] = {"encoding": line.split()[0].lower(), "crs": None}
    write(
        pa.table(columns), "native.parquet", {"geo": {"primary_column": "g0", "columns": details}}
    )


tables()
native()
