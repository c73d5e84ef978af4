// Validity and noding, through the C API. The input is the spacing of a grid, then a list of
// features. A list is its length and then its items. A feature is 0 and a list of lines, or 1 and a
// list of polygons; a polygon is a list of rings; a line or a ring is a list of points.

#include "driver.h"

#include <geos_c.h>

#include <algorithm>
#include <cstdarg>

using Geometries = std::vector<GEOSGeometry*>;

static char last_error[512];

static void keep_error(const char* format, ...) {
    va_list values;
    va_start(values, format);
    std::vsnprintf(last_error, sizeof last_error, format, values);
    va_end(values);
}

static GEOSGeometry* checked(GEOSGeometry* geometry) {
    if (!geometry) throw std::runtime_error(last_error);
    return geometry;
}

static GEOSGeometry* collection(int type, Geometries parts) {
    return checked(GEOSGeom_createCollection(type, parts.data(), parts.size()));
}

struct Reader {
    const double* next;

    template <class Item>
    Geometries list(Item item) {
        Geometries items(std::size_t(*next++));
        std::generate(items.begin(), items.end(), item);
        return items;
    }

    GEOSCoordSequence* points() {
        const unsigned length = *next++;
        next += 2 * length;
        return GEOSCoordSeq_copyFromBuffer(next - 2 * length, length, false, false);
    }

    GEOSGeometry* polygon() {
        Geometries rings = list([&] { return checked(GEOSGeom_createLinearRing(points())); });
        return checked(GEOSGeom_createPolygon(rings.at(0), rings.data() + 1, rings.size() - 1));
    }

    GEOSGeometry* feature() {
        const bool is_area = *next++ != 0;
        const Geometries parts =
            list([&] { return is_area ? polygon() : checked(GEOSGeom_createLineString(points())); });
        if (parts.size() == 1) return parts[0];
        return collection(is_area ? GEOS_MULTIPOLYGON : GEOS_MULTILINESTRING, parts);
    }
};

void run(const std::string& job, const Numbers& numbers) {
    initGEOS(nullptr, keep_error);
    const double spacing = numbers.at(0);
    Reader reader{numbers.data() + 1};
    const Geometries features = reader.list([&] { return reader.feature(); });
    if (job == "valid") {
        const Stopwatch watch;
        watch.finish(std::count_if(features.begin(), features.end(), [](GEOSGeometry* feature) {
            return GEOSisValid(feature) != 1;
        }));
    }

    // For these jobs, every feature is one line.
    const GEOSGeometry* lines = collection(GEOS_MULTILINESTRING, features);
    const Stopwatch watch;
    const auto finish = [&](GEOSGeometry* edges) { watch.finish(GEOSGetNumGeometries(checked(edges))); };
    if (job == "node") finish(GEOSNode(lines));
    if (job == "union") finish(GEOSUnaryUnion(lines));
    if (job == "union-on-grid") finish(GEOSUnaryUnionPrec(lines, spacing));
}
