"""Results as tables of GeoPandas, which is imported only when one is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._lists import Lists, as_text

if TYPE_CHECKING:
    import geopandas


def geo_table(columns: dict[str, Any], geometry: Any, crs: Any) -> geopandas.GeoDataFrame:
    import geopandas
    import pandas

    # With no dtype, pandas would take an empty list of texts for floats.
    plain = {
        name: pandas.Series(as_text(it), dtype=str) if isinstance(it, Lists) else it
        for name, it in columns.items()
    }
    return geopandas.GeoDataFrame(plain, geometry=geometry, crs=crs)
