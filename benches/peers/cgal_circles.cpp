// All intersections among segments, lines, circles and arcs, exactly. A curve is its kind and six
// numbers, of which the last may be padding.

#include "driver.h"

#include <CGAL/Arr_circle_segment_traits_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Surface_sweep_2_algorithms.h>

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Traits = CGAL::Arr_circle_segment_traits_2<Kernel>;
using Curve = Traits::Curve_2;
using Point = Kernel::Point_2;

enum Kind { SEGMENT, LINE, CIRCLE, ARC };

// These traits have no lines, so a line is a segment this many times as long as its two points'.
constexpr double REACH = 1e9;

static Curve curve_of(int kind, const double* n) {
    const Point first(n[0], n[1]);
    if (kind == CIRCLE) return Curve(first, Kernel::FT(n[2]));
    const Point second(n[2], n[3]);
    if (kind == SEGMENT) return Curve(first, second);
    if (kind == ARC) return Curve(first, second, Point(n[4], n[5]));
    const auto far = (second - first) * Kernel::FT(REACH);
    return Curve(first - far, first + far);
}

// Counts distinct points, without those where only ends meet.
void run(const std::string& job, const Numbers& numbers) {
    if (job != "sweep") return;
    const Stopwatch watch;
    std::vector<Curve> curves;
    curves.reserve(numbers.size() / 7);
    for (std::size_t i = 0; i < numbers.size(); i += 7) {
        curves.push_back(curve_of(int(numbers[i]), &numbers[i + 1]));
    }
    std::vector<Traits::Point_2> points;
    Traits traits;
    CGAL::compute_intersection_points(
        curves.begin(), curves.end(), std::back_inserter(points), false, traits);
    watch.finish(points.size());
}
