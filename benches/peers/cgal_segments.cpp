// All intersections among segments, exactly. A segment is four numbers.

#include "driver.h"

#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Surface_sweep_2_algorithms.h>
#include <CGAL/box_intersection_d.h>

#include <algorithm>

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Point = Kernel::Point_2;
using Segment = Kernel::Segment_2;

// `boost::variant` before CGAL 6, and `std::variant` since.
template <class Wanted, class Variant>
static const Wanted* holds(const Variant& variant) {
#if CGAL_VERSION_MAJOR >= 6
    return std::get_if<Wanted>(&variant);
#else
    return boost::get<Wanted>(&variant);
#endif
}

template <class Curve>
static std::vector<Curve> segments_of(const Numbers& n) {
    std::vector<Curve> segments;
    segments.reserve(n.size() / 4);
    for (std::size_t i = 0; i < n.size(); i += 4) {
        segments.emplace_back(Point(n[i], n[i + 1]), Point(n[i + 2], n[i + 3]));
    }
    return segments;
}

// Counts distinct points, with shared ends and the ends of overlaps.
static void by_boxes(const Numbers& numbers) {
    using Box = CGAL::Box_intersection_d::Box_with_handle_d<double, 2, const Segment*>;
    const Stopwatch watch;
    const auto segments = segments_of<Segment>(numbers);
    std::vector<Box> boxes;
    boxes.reserve(segments.size());
    for (const Segment& segment : segments) boxes.emplace_back(segment.bbox(), &segment);

    std::vector<Point> points;
    CGAL::box_self_intersection_d(boxes.begin(), boxes.end(), [&](const Box& a, const Box& b) {
        // The predicate is far cheaper than a construction that comes to nothing.
        if (!CGAL::do_intersect(*a.handle(), *b.handle())) return;
        const auto common = CGAL::intersection(*a.handle(), *b.handle());
        if (const Point* point = holds<Point>(*common)) {
            points.push_back(*point);
        } else {
            const Segment* overlap = holds<Segment>(*common);
            points.insert(points.end(), {overlap->source(), overlap->target()});
        }
    });
    std::sort(points.begin(), points.end());
    watch.finish(std::unique(points.begin(), points.end()) - points.begin());
}

// Counts distinct points, without those where only ends meet.
static void by_sweep(const Numbers& numbers) {
    using Traits = CGAL::Arr_segment_traits_2<Kernel>;
    const Stopwatch watch;
    const auto segments = segments_of<Traits::Curve_2>(numbers);
    std::vector<Point> points;
    Traits traits;
    CGAL::compute_intersection_points(
        segments.begin(), segments.end(), std::back_inserter(points), false, traits);
    watch.finish(points.size());
}

void run(const std::string& job, const Numbers& numbers) {
    if (job == "boxes") by_boxes(numbers);
    if (job == "sweep") by_sweep(numbers);
}
