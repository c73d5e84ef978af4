// Calls every function, rightly and wrongly. It also pins the codes and layouts of the ABI.
#include <toleft.h>

#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <string.h>

#define NUMBERS(...) ((const double[]){__VA_ARGS__})
#define COUNTED(...) NUMBERS(__VA_ARGS__), sizeof NUMBERS(__VA_ARGS__) / sizeof(double)
#define OPTIONS(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})
#define OK(call) assert((call) == TOLEFT_OK)
#define FAILS(call, status, words) assert((call) == (status) && strstr(toleft_last_error(), words))

static_assert(TOLEFT_OK == 0 && TOLEFT_BAD_ARGUMENT == 1 && TOLEFT_NOT_FINITE == 2 &&
              TOLEFT_BAD_SHAPE == 3 && TOLEFT_CANNOT_NODE == 4 && TOLEFT_IRRATIONAL == 5 &&
              TOLEFT_INTERNAL_ERROR == 6, "statuses");
static_assert(TOLEFT_CANCELLED == 8, "status");
static_assert(TOLEFT_OUTSIDE == 0 && TOLEFT_BOUNDARY == 1 && TOLEFT_INSIDE == 2, "locations");
static_assert(TOLEFT_SIDE_LEFT == 0 && TOLEFT_SIDE_RIGHT == 1, "sides");
static_assert(TOLEFT_CROSS == 0 && TOLEFT_TANGENT == 1 && TOLEFT_TOUCH == 2 && TOLEFT_END == 3 &&
              TOLEFT_OVERLAP == 4, "kinds");
static_assert(TOLEFT_SEGMENT == 0 && TOLEFT_RAY == 1 && TOLEFT_LINE == 2 && TOLEFT_POLYLINE == 3 &&
              TOLEFT_CIRCLE == 4 && TOLEFT_ARC == 5 && TOLEFT_ELLIPSE == 6 &&
              TOLEFT_ELLIPTICAL_ARC == 7 && TOLEFT_PATH == 8, "shapes");
#define AT(type, field, offset) static_assert(sizeof(void*) != 8 || offsetof(type, field) == offset, #field)
static_assert(sizeof(toleft_curve_id) == 2 * sizeof(size_t), "it comes in arrays");
AT(toleft_curve_id, index, 8);
AT(toleft_row, point, 8);
AT(toleft_row, end, 24);
AT(toleft_row, curves, 40);
AT(toleft_row, curve_count, 48);
AT(toleft_triangles, vertices, 8);
AT(toleft_triangles, heights, 16);
AT(toleft_triangles, sources, 24);
AT(toleft_triangles, triangle_count, 32);
AT(toleft_triangles, corners, 40);
AT(toleft_triangles, neighbours, 48);
AT(toleft_triangles, constrained, 56);
AT(toleft_triangles, unrefined_count, 64);
AT(toleft_triangles, unrefined, 72);
AT(toleft_triangles, drift, 80);
AT(toleft_triangulate_options, threads, 8);
AT(toleft_triangulate_options, hull, 16);
AT(toleft_triangulate_options, min_angle, 24);
AT(toleft_triangulate_options, max_area, 32);
AT(toleft_edge, point_count, 8);
AT(toleft_edge, sources, 16);
AT(toleft_edge, source_count, 24);
AT(toleft_collapse, point, 8);
AT(toleft_search_options, threads, 8);
AT(toleft_search_options, window, 16);
AT(toleft_node_options, threads, 8);
AT(toleft_node_options, grid, 16);
AT(toleft_node_options, flatten, 32);
static_assert(TOLEFT_CANNOT_ROUND == 7, "statuses");
static_assert(TOLEFT_FILL_EVEN_ODD == 0 && TOLEFT_FILL_NONZERO == 1 && TOLEFT_FILL_POSITIVE == 2 &&
              TOLEFT_FILL_NEGATIVE == 3, "fills");
static_assert(TOLEFT_UNION == 0 && TOLEFT_INTERSECTION == 1 && TOLEFT_DIFFERENCE == 2 &&
              TOLEFT_XOR == 3, "operations");
static_assert(TOLEFT_JOIN_ROUND == 0 && TOLEFT_JOIN_MITER == 1 && TOLEFT_JOIN_BEVEL == 2 &&
              TOLEFT_CAP_ROUND == 0 && TOLEFT_CAP_FLAT == 1 && TOLEFT_CAP_SQUARE == 2, "styles");
static_assert(TOLEFT_RULE_NODED == 1 && TOLEFT_RULE_DANGLES == 2 && TOLEFT_RULE_DUPLICATES == 4 &&
              TOLEFT_RULE_SIMPLE == 8 && TOLEFT_RULE_CONTOURS == 16, "rules");
static_assert(sizeof(void*) != 8 || sizeof(toleft_parameter) == 16, "it is passed by value");
AT(toleft_parameter, t, 8);
AT(toleft_leg, start, 8);
AT(toleft_leg, end, 24);
AT(toleft_leg, bulge, 40);
AT(toleft_leg, centre, 48);
AT(toleft_leg, radii, 64);
AT(toleft_leg, axis, 80);
AT(toleft_leg, sweep, 96);
AT(toleft_leg, length, 104);
AT(toleft_chain, sources, 8);
AT(toleft_chain, source_count, 16);
AT(toleft_chain, is_closed, 24);
AT(toleft_chain, is_hole, 25);
AT(toleft_finding, point, 8);
AT(toleft_finding, size, 24);
AT(toleft_finding, curves, 32);
AT(toleft_finding, curve_count, 40);
AT(toleft_region_options, threads, 8);
AT(toleft_round_options, grid, 16);
AT(toleft_round_options, flatten, 32);
AT(toleft_offset_options, join, 16);
AT(toleft_offset_options, cap, 20);
AT(toleft_offset_options, miter_limit, 24);
AT(toleft_offset_options, fit, 32);
AT(toleft_check_options, tolerance, 16);
AT(toleft_heal_options, keep_apart, 16);

static void predicates(void) {
    const double o[] = {0, 0, 0}, x[] = {1e-200, 0, 0}, y[] = {0, 1e-200, 0}, z[] = {0, 0, -1e-200};
    int32_t sign;
    bool is_left;
    OK(toleft_to_left(o, x, y, &is_left));
    assert(is_left);
    OK(toleft_orient2d(o, y, x, &sign));
    assert(sign == -1);
    OK(toleft_incircle(o, x, y, NUMBERS(1e-200, 1e-200), &sign));
    assert(sign == 0);
    OK(toleft_orient3d(o, x, y, z, &sign));
    assert(sign == 1);
    OK(toleft_insphere(o, x, y, z, NUMBERS(1, 1, 1), &sign));
    assert(sign == -1);
    FAILS(toleft_orient2d(o, x, NUMBERS(NAN, 0), &sign), TOLEFT_NOT_FINITE, "NaN");
    FAILS(toleft_orient2d(o, NULL, y, &sign), TOLEFT_BAD_ARGUMENT, "NULL");
    FAILS(toleft_orient2d(o, x, y, NULL), TOLEFT_BAD_ARGUMENT, "NULL");
    assert(sign == -1);
}

static void segments(void) {
    double points[4];
    size_t count;
    OK(toleft_segment_intersection(NUMBERS(0, 0, 1, 1), NUMBERS(0, 1, 0.5, 0), points, &count));
    assert(count == 1 && points[0] == 1.0 / 3 && points[1] == 1.0 / 3 && isnan(points[2]));
    OK(toleft_segment_intersection(NUMBERS(0, 0, 2, 2), NUMBERS(3, 3, 1, 1), points, &count));
    assert(count == 2 && points[0] == 1 && points[3] == 2);
    OK(toleft_segment_intersection(NUMBERS(0, 0, 1, 1), NUMBERS(2, 2, 3, 3), points, &count));
    assert(count == 0);
}

// The x of the first point at which the curve meets y = 1.
static double level_with(toleft_shape shape, const double* numbers, size_t count) {
    toleft_found* found;
    OK(toleft_intersection(shape, numbers, count, TOLEFT_LINE, COUNTED(0, 1, 1, 1), &found));
    assert(toleft_found_count(found) > 0);
    const double x = toleft_found_row(found, 0)->point[0];
    toleft_found_free(found);
    return x;
}

static void pairs(void) {
    assert(level_with(TOLEFT_SEGMENT, COUNTED(0, 0, 1, 2)) == 0.5);
    assert(level_with(TOLEFT_RAY, COUNTED(0, -1, 1, 0)) == 2);
    assert(level_with(TOLEFT_LINE, COUNTED(0, 2, 1, 3)) == -1);
    assert(level_with(TOLEFT_POLYLINE, COUNTED(0, 0, 5, 0, 5, 2)) == 5);
    assert(level_with(TOLEFT_CIRCLE, COUNTED(0, 0, 2)) == -sqrt(3));
    assert(level_with(TOLEFT_ARC, COUNTED(0, -2, 2, 0, 0, 2)) == sqrt(3));
    assert(level_with(TOLEFT_ELLIPSE, COUNTED(0, 1, 4, 0, 0.5)) == -4);
    assert(level_with(TOLEFT_ELLIPTICAL_ARC, COUNTED(0, 1, 4, 0, 0.5, -1, 1)) == 4);
    assert(level_with(TOLEFT_PATH, COUNTED(0, 0, 0, 3, 0, 1, 3, 2)) == 4);

    toleft_found* found;
    char* text = NULL;
    OK(toleft_intersection(TOLEFT_CIRCLE, COUNTED(0, 0, 2), TOLEFT_LINE, COUNTED(0, 1, 1, 1), &found));
    FAILS(toleft_found_exact(found, 0, &text), TOLEFT_IRRATIONAL, "row 0");
    FAILS(toleft_found_exact(found, 2, &text), TOLEFT_BAD_ARGUMENT, "row 2");
    toleft_found_free(found);
    FAILS(toleft_intersection(TOLEFT_RAY, COUNTED(0, 0, 1, 1), TOLEFT_CIRCLE, COUNTED(0, 0, -1), &found),
          TOLEFT_BAD_SHAPE, "b: a radius");
}

static void lists(void) {
    toleft_curves *first, *second;
    toleft_found* found;
    OK(toleft_curves_new(&first));
    OK(toleft_curves_new(&second));
    OK(toleft_curves_add_segments(first, NUMBERS(0, 0, 4, 0, 0, -1, 1, 2), 2));
    OK(toleft_curves_add_segments(first, NULL, 0));
    FAILS(toleft_curves_add_segments(first, NUMBERS(0, 0, 1, 1, 0, 0, 1, INFINITY), 2),
          TOLEFT_NOT_FINITE, "row 1");
    FAILS(toleft_curves_add_segments(first, NUMBERS(0), SIZE_MAX), TOLEFT_BAD_ARGUMENT, "too large");
    FAILS(toleft_curves_add(first, TOLEFT_POLYLINE, COUNTED(0, 0, 1, 1, 2)), TOLEFT_BAD_ARGUMENT, "5");
    FAILS(toleft_curves_add(first, 99, COUNTED(0, 0)), TOLEFT_BAD_ARGUMENT, "99");
    assert(toleft_curves_count(first) == 2);
    OK(toleft_curves_add(second, TOLEFT_RAY, COUNTED(3, 0, 5, 0)));

    OK(toleft_intersections(first, second, NULL, &found));
    const toleft_row* last = toleft_found_row(found, 2);
    assert(toleft_found_count(found) == 3 && !toleft_found_row(found, 3) && last->kind == TOLEFT_OVERLAP);
    assert(last->point[0] == 3 && last->end[0] == 4 && last->curve_count == 2);
    assert(last->curves[0].layer == 0 && last->curves[1].layer == 1 && last->curves[1].index == 0);
    toleft_found_free(found);

    toleft_search_options options = {.size = sizeof options, .threads = 1, .window = NUMBERS(1, -1, 2, 1)};
    OK(toleft_intersections(first, NULL, &options, &found));
    assert(toleft_found_count(found) == 0);
    toleft_found_free(found);
    options.window = NUMBERS(1, 0, 0, 0);
    FAILS(toleft_intersections(first, NULL, &options, &found), TOLEFT_BAD_SHAPE, "window");

    char* text;
    OK(toleft_intersections(first, NULL, NULL, &found));
    toleft_curves_free(first);
    toleft_curves_free(second);
    OK(toleft_found_exact(found, 0, &text));
    assert(strcmp(text, "1/3 0") == 0 && toleft_found_row(found, 0)->kind == TOLEFT_CROSS);
    toleft_text_free(text);
    toleft_found_free(found);
}

static void triangles(void) {
    toleft_sites* sites;
    toleft_triangulation* mesh;
    OK(toleft_sites_new(&sites));
    OK(toleft_sites_add_polygon(sites, 7, NUMBERS(0, 0, 0, 4, 0, 4, 0, 4, 0), (size_t[]){3}, 1, 3));
    OK(toleft_sites_add_line(sites, NUMBERS(0, 0, 0, 4, 4, 4), 2, 3));
    OK(toleft_sites_add_points(sites, NUMBERS(4, 0), 1, 2));
    FAILS(toleft_sites_add_points(sites, NUMBERS(9, 9, NAN, 0), 2, 2), TOLEFT_NOT_FINITE, "point 1");
    FAILS(toleft_sites_add_line(sites, NUMBERS(0), 1, 1), TOLEFT_BAD_ARGUMENT, "dimensions");
    FAILS(toleft_triangulate(sites, OPTIONS(toleft_triangulate_options, .min_angle = 31), &mesh),
          TOLEFT_BAD_ARGUMENT, "angle");
    OK(toleft_triangulate(sites, OPTIONS(toleft_triangulate_options, .hull = 1), &mesh));
    toleft_sites_free(sites);
    const toleft_triangles* arrays = toleft_triangulation_arrays(mesh);
    assert(arrays->vertex_count == 5 && arrays->triangle_count == 4 && !arrays->unrefined_count);
    assert(arrays->vertices[4] == 2 && arrays->heights[2] == 2 && arrays->drift == 0);
    assert(arrays->sources[0] == 0 && arrays->sources[2] == TOLEFT_FROM_CROSSING);
    for (size_t i = 0; i < 12; i++) {
        assert((arrays->corners[i] == 2) == (arrays->neighbours[i] == TOLEFT_NO_TRIANGLE));
        assert(arrays->corners[i] == 2 || arrays->constrained[i]);
    }
    uint32_t triangle;
    double height;
    const size_t* features;
    size_t count;
    OK(toleft_triangulation_locate(mesh, NUMBERS(1, 0.5), &triangle, &height));
    OK(toleft_triangulation_features(mesh, triangle, &features, &count));
    assert(height == 1 && count == 1 && features[0] == 7);
    OK(toleft_triangulation_locate(mesh, NUMBERS(9, 0), &triangle, NULL));
    FAILS(toleft_triangulation_features(mesh, triangle, &features, &count), TOLEFT_BAD_ARGUMENT,
          "no triangle");
    toleft_triangulation_free(mesh);
    assert(!toleft_triangulation_arrays(NULL));
}

static void noding(void) {
    toleft_curves* curves;
    toleft_network* network;
    OK(toleft_curves_new(&curves));
    OK(toleft_curves_add_segments(curves, NUMBERS(0, 0, 1, 1, 0, 1, 0.5, 0, 7, 7, 7.01, 7), 3));
    OK(toleft_node(curves, OPTIONS(toleft_node_options, .grid = {1, 10}), &network));
    assert(toleft_network_edge_count(network) == 4 && !toleft_network_edge(network, 4));
    assert(toleft_network_grid(network) == 0.1);
    assert(toleft_network_drift(network) > 0 && toleft_network_drift(network) < 0.1);
    const toleft_edge* edge = toleft_network_edge(network, 3);
    assert(edge->point_count == 2 && edge->points[0] == 0.3 && edge->points[2] == 0.5);
    assert(edge->source_count == 1 && edge->sources[0] == 1);
    const toleft_collapse* collapse = toleft_network_collapse(network, 0);
    assert(toleft_network_collapse_count(network) == 1 && !toleft_network_collapse(network, 1));
    assert(collapse->curve == 2 && collapse->point[0] == 7);
    toleft_network_free(network);
    FAILS(toleft_node(curves, OPTIONS(toleft_node_options, .grid = {1, 0}), &network),
          TOLEFT_BAD_SHAPE, "grid");
    OK(toleft_curves_add(curves, TOLEFT_CIRCLE, COUNTED(0, 0, 1)));
    FAILS(toleft_node(curves, NULL, &network), TOLEFT_CANNOT_NODE, "3");
    toleft_curves_free(curves);
}

#define PI 3.14159265358979323846
#define NEAR(a, b) (fabs((a) - (b)) < 1e-11)

// The area of a region, which is then freed.
static double spent(toleft_region* region) {
    double area;
    OK(toleft_region_area(region, &area));
    toleft_region_free(region);
    return area;
}

static toleft_curves* list_of(toleft_shape shape, const double* numbers, size_t count) {
    toleft_curves* curves;
    OK(toleft_curves_new(&curves));
    OK(toleft_curves_add(curves, shape, numbers, count));
    return curves;
}

static void fills(void) {
    // A square, one inside it that runs the same way, and one beside it that runs clockwise.
    const double rings[] = {0, 0, 4, 0, 4, 4, 0, 4, 1, 1, 3, 1, 3, 3, 1, 3, 5, 0, 5, 1, 6, 1, 6, 0};
    const size_t counts[] = {4, 4, 4};
    toleft_region* region;
    for (toleft_fill fill = 0; fill < 4; ++fill) {
        OK(toleft_region_from_rings(rings, counts, 3, fill, NULL, &region));
        assert(spent(region) == NUMBERS(13, 17, 16, 1)[fill]);
    }
    OK(toleft_region_from_rings(NULL, NULL, 0, TOLEFT_FILL_NONZERO, NULL, &region));
    assert(toleft_region_is_empty(region) && spent(region) == 0);
    FAILS(toleft_region_from_rings(rings, counts, 3, 4, NULL, &region), TOLEFT_BAD_ARGUMENT, "fill 4");
    FAILS(toleft_region_from_rings(rings, (size_t[]){SIZE_MAX, 2}, 2, 0, NULL, &region),
          TOLEFT_BAD_ARGUMENT, "too large");
    FAILS(toleft_region_from_rings(NUMBERS(0, 0, 1, 0, 1, NAN, 0, 1), counts, 1, 0, NULL, &region),
          TOLEFT_NOT_FINITE, "NaN");
    toleft_curves* ray = list_of(TOLEFT_RAY, COUNTED(0, 0, 1, 1));
    assert(toleft_region_from_curves(ray, TOLEFT_FILL_NONZERO, NULL, &region) == TOLEFT_BAD_SHAPE);
    toleft_curves_free(ray);
}

static void regions(void) {
    toleft_region *square, *discs, *result;
    toleft_chains* contours;
    OK(toleft_region_from_rings(NUMBERS(0, 0, 8, 0, 8, 8, 0, 8), (size_t[]){4}, 1, 0, NULL, &square));
    toleft_curves* circles = list_of(TOLEFT_CIRCLE, COUNTED(8, 8, 2));
    OK(toleft_curves_add(circles, TOLEFT_CIRCLE, COUNTED(3, 3, 1)));
    OK(toleft_region_from_curves(circles, TOLEFT_FILL_NONZERO, NULL, &discs));
    toleft_curves_free(circles);
    const toleft_region* both[] = {square, discs, NULL};
    for (toleft_operation operation = 0; operation < 4; ++operation) {
        OK(toleft_region_combine(operation, both, 2, OPTIONS(toleft_region_options, .threads = 1), &result));
        assert(NEAR(spent(result), NUMBERS(64 + 3 * PI, 2 * PI, 64 - 2 * PI, 64 + PI)[operation]));
    }
    FAILS(toleft_region_combine(TOLEFT_UNION, both, 3, NULL, &result), TOLEFT_BAD_ARGUMENT, "operand");
    FAILS(toleft_region_combine(-1, both, 2, NULL, &result), TOLEFT_BAD_ARGUMENT, "operation");

    OK(toleft_region_combine(TOLEFT_DIFFERENCE, both, 2, NULL, &result));
    toleft_region_free(square);
    toleft_region_free(discs);
    OK(toleft_region_round(result, NULL, &contours));
    const toleft_chain* shell = toleft_chains_chain(contours, 0);
    assert(toleft_chains_count(contours) == 2 && !toleft_chains_chain(contours, 2));
    assert(shell->is_closed && !shell->is_hole && shell->leg_count == 5 && shell->source_count == 0);
    size_t arcs = 0;
    for (size_t i = 0; i < 5; ++i) {
        const toleft_leg *leg = toleft_chains_leg(contours, 0, i), *next = toleft_chains_leg(contours, 0, (i + 1) % 5);
        assert(leg->end[0] == next->start[0] && leg->end[1] == next->start[1]);
        arcs += leg->shape == TOLEFT_ARC;
        assert(leg->shape == TOLEFT_ARC ? NEAR(leg->bulge, -tan(PI / 8)) && NEAR(leg->centre[0], 8)
                                        : leg->shape == TOLEFT_SEGMENT && leg->bulge == 0);
    }
    const toleft_leg* hole = toleft_chains_leg(contours, 1, 0);
    assert(arcs == 1 && !toleft_chains_leg(contours, 0, 5) && toleft_chains_chain(contours, 1)->is_hole);
    assert(hole->shape == TOLEFT_CIRCLE && hole->radii[0] == 1 && NEAR(hole->sweep, -2 * PI));
    toleft_chains_free(contours);

    FAILS(toleft_region_round(result, OPTIONS(toleft_round_options, .grid = {1, 4}), &contours),
          TOLEFT_CANNOT_ROUND, "arcs");
    OK(toleft_region_round(result, OPTIONS(toleft_round_options, .grid = {1, 4}, .flatten = 0.1), &contours));
    const toleft_leg* chord = toleft_chains_leg(contours, 1, 1);
    assert(chord->shape == TOLEFT_SEGMENT && fmod(chord->end[0], 0.25) == 0);
    toleft_chains_free(contours);
    toleft_region_free(result);
}

static void measures(void) {
    toleft_curves* circle = list_of(TOLEFT_CIRCLE, COUNTED(0, 0, 5));
    toleft_region *disc, *image, *nothing;
    OK(toleft_region_from_curves(circle, TOLEFT_FILL_NONZERO, NULL, &disc));
    toleft_curves_free(circle);
    double perimeter, bounds[4];
    OK(toleft_region_perimeter(disc, &perimeter));
    assert(NEAR(perimeter, 10 * PI));

    // (x, y) goes to (2x + y + 10, y + 20), so (3, 4) on the circle goes to (20, 24).
    OK(toleft_region_transform(disc, NUMBERS(2, 0, 1, 1, 10, 20), &image));
    toleft_location location;
    const double points[] = {nextafter(20, 21), 24, 20, 24, nextafter(20, 19), 24};
    for (toleft_location expected = 0; expected < 3; ++expected) {
        OK(toleft_region_locate(image, points + 2 * expected, &location));
        assert(location == expected);
    }
    OK(toleft_region_bounding_box(image, bounds));
    assert(NEAR(bounds[0], 10 - sqrt(125)) && bounds[1] == 15 && NEAR(bounds[2], 10 + sqrt(125)) && bounds[3] == 25);
    assert(NEAR(spent(image), 50 * PI));
    FAILS(toleft_region_locate(disc, NUMBERS(NAN, 0), &location), TOLEFT_NOT_FINITE, "NaN");
    FAILS(toleft_region_transform(disc, NUMBERS(1, 2, 2, 4, 0, 0), &image), TOLEFT_BAD_SHAPE, "map");
    toleft_region_free(disc);

    OK(toleft_region_combine(TOLEFT_UNION, NULL, 0, NULL, &nothing));
    OK(toleft_region_bounding_box(nothing, bounds));
    assert(isnan(bounds[0]) && isnan(bounds[3]) && spent(nothing) == 0);
}

// Every long call heeds the switch of its thread.
static void cancelling(void) {
    const double bow_tie[] = {0, 0, 2, 2, 2, 0, 0, 2};
    toleft_curves* curves = list_of(TOLEFT_POLYLINE, bow_tie, 8);
    toleft_sites* sites;
    OK(toleft_sites_new(&sites));
    OK(toleft_sites_add_line(sites, bow_tie, 4, 2));
    toleft_cancel* cancel;
    OK(toleft_cancel_new(&cancel));
    OK(toleft_cancel_with(cancel));
    toleft_region *region, *result;
    OK(toleft_region_from_curves(curves, TOLEFT_FILL_NONZERO, NULL, &region));

    toleft_cancel_request(cancel);
    toleft_cancel_free(cancel);
    toleft_found* found;
    toleft_network* network;
    toleft_findings* findings;
    toleft_chains* chains;
    toleft_triangulation* mesh;
    const toleft_region* twice[] = {region, region};
#define STOPS(call) FAILS(call, TOLEFT_CANCELLED, "cancelled")
    STOPS(toleft_intersections(curves, NULL, NULL, &found));
    STOPS(toleft_intersection(TOLEFT_POLYLINE, bow_tie, 8, TOLEFT_SEGMENT, bow_tie, 4, &found));
    STOPS(toleft_node(curves, NULL, &network));
    STOPS(toleft_check(curves, TOLEFT_RULE_SIMPLE, NULL, &findings));
    STOPS(toleft_heal(curves, 0.1, NULL, &chains, &findings));
    STOPS(toleft_region_from_curves(curves, TOLEFT_FILL_NONZERO, NULL, &result));
    STOPS(toleft_region_from_rings(bow_tie, (size_t[]){4}, 1, TOLEFT_FILL_NONZERO, NULL, &result));
    STOPS(toleft_region_combine(TOLEFT_UNION, twice, 2, NULL, &result));
    STOPS(toleft_region_offset(region, 1, NULL, &result));
    STOPS(toleft_region_round(region, OPTIONS(toleft_round_options, .grid = {1, 4}), &chains));
    STOPS(toleft_curves_offset(curves, 1, NULL, &result));
    STOPS(toleft_curves_parallel(curves, 1, TOLEFT_SIDE_LEFT, NULL, &chains));
    STOPS(toleft_triangulate(sites, NULL, &mesh));

    OK(toleft_cancel_with(NULL));
    OK(toleft_region_combine(TOLEFT_UNION, twice, 2, NULL, &result));
    assert(spent(result) == 2 && spent(region) == 2);
    toleft_cancel_request(NULL);
    toleft_cancel_free(NULL);
    toleft_sites_free(sites);
    toleft_curves_free(curves);
}

static void parameters(void) {
    toleft_curves* curves = list_of(TOLEFT_PATH, COUNTED(0, 0, 0, 4, 0, 1, 4, 2));
    OK(toleft_curves_add(curves, TOLEFT_LINE, COUNTED(1, 0, 1, 1)));
    OK(toleft_curves_add(curves, TOLEFT_ELLIPSE, COUNTED(20, 0, 0, 4, 0.5)));
    toleft_chains* chains;
    OK(toleft_curves_chains(curves, &chains));
    const toleft_leg *bend = toleft_chains_leg(chains, 0, 1), *oval = toleft_chains_leg(chains, 2, 0);
    assert(bend->radii[0] == 1 && bend->sweep == PI && bend->bulge == 1 && NEAR(bend->length, PI));
    assert(oval->shape == TOLEFT_ELLIPSE && oval->radii[1] == 2 && fabs(oval->axis[1]) == 4);
    assert(toleft_chains_leg(chains, 1, 0)->shape == TOLEFT_LINE && toleft_chains_chain(chains, 2)->sources[0] == 2);
    toleft_chains_free(chains);

    double point[2], tangent[2];
    toleft_parameter at;
    OK(toleft_curves_closest_parameter(curves, 0, NUMBERS(9, 1), &at));
    OK(toleft_curves_point_at(curves, 0, at, point, tangent));
    assert(at.leg == 1 && at.t == 0.5 && point[0] == 5 && point[1] == 1 && tangent[1] == 1);
    OK(toleft_curves_point_at(curves, 0, (toleft_parameter){0, 0.5}, point, NULL));
    assert(point[0] == 2);
    FAILS(toleft_curves_point_at(curves, 0, (toleft_parameter){2, 0}, point, tangent), TOLEFT_BAD_ARGUMENT, "leg 2");
    FAILS(toleft_curves_closest_parameter(curves, 3, point, &at), TOLEFT_BAD_ARGUMENT, "curve 3");
    FAILS(toleft_curves_closest_parameter(curves, 0, NUMBERS(NAN, 0), &at), TOLEFT_NOT_FINITE, "NaN");

    toleft_found* found;
    OK(toleft_intersections(curves, NULL, NULL, &found));
    OK(toleft_found_parameter(found, 0, curves, 0, &at));
    assert(at.leg == 0 && at.t == 0.25);
    FAILS(toleft_found_parameter(found, 0, curves, 2, &at), TOLEFT_BAD_ARGUMENT, "not on curve 2");
    toleft_found_free(found);
    toleft_curves_free(curves);
}

// From loose curves to a cut path: check, heal, check again, fill and offset.
static void cutting(void) {
    toleft_curves *loose = list_of(TOLEFT_ARC, COUNTED(1, 0, 0, 1, -1, 0)), *healed;
    OK(toleft_curves_add(loose, TOLEFT_SEGMENT, COUNTED(1, -0x1p-50, -1, 0)));
    toleft_findings* findings;
    OK(toleft_check(loose, TOLEFT_RULE_DANGLES | TOLEFT_RULE_SIMPLE, NULL, &findings));
    const toleft_finding* finding = toleft_findings_finding(findings, 1);
    assert(toleft_findings_count(findings) == 2 && !toleft_findings_finding(findings, 2));
    assert(strcmp(finding->name, "dangle") == 0 && finding->point[0] == 1 && finding->curve_count >= 1);
    toleft_findings_free(findings);
    FAILS(toleft_check(loose, 0, NULL, &findings), TOLEFT_BAD_ARGUMENT, "rules");
    FAILS(toleft_check(loose, 1u << 30 | 1, NULL, &findings), TOLEFT_BAD_ARGUMENT, "rules");
    FAILS(toleft_check(loose, 1, OPTIONS(toleft_check_options, .tolerance = -1), &findings),
          TOLEFT_BAD_SHAPE, "tolerance");

    toleft_chains* chains;
    FAILS(toleft_heal(loose, 0, NULL, &chains, &findings), TOLEFT_BAD_SHAPE, "tolerance");
    OK(toleft_heal(loose, 1e-6, OPTIONS(toleft_heal_options, .keep_apart = 1), &chains, &findings));
    assert(toleft_chains_count(chains) == 2);
    toleft_chains_free(chains);
    toleft_findings_free(findings);
    OK(toleft_heal(loose, 1e-6, NULL, &chains, &findings));
    finding = toleft_findings_finding(findings, 0);
    assert(strcmp(finding->name, "joined") == 0 && finding->size == 0x1p-50 && finding->curves[1] == 1);
    assert(toleft_chains_count(chains) == 1 && toleft_chains_chain(chains, 0)->is_closed);
    OK(toleft_curves_new(&healed));
    OK(toleft_curves_add_chains(healed, chains));
    toleft_chains_free(chains);
    toleft_findings_free(findings);
    OK(toleft_check(healed, TOLEFT_RULE_CONTOURS, NULL, &findings));
    assert(toleft_findings_count(findings) == 0);
    toleft_findings_free(findings);

    toleft_region *part, *grown;
    OK(toleft_region_from_curves(healed, TOLEFT_FILL_EVEN_ODD, NULL, &part));
    OK(toleft_region_offset(part, 1, NULL, &grown));
    assert(NEAR(spent(grown), PI / 2 + (2 + PI) + PI));
    OK(toleft_region_offset(part, 1, OPTIONS(toleft_offset_options, .join = TOLEFT_JOIN_MITER), &grown));
    assert(NEAR(spent(grown), 2 * PI + 4));
    FAILS(toleft_region_offset(part, NAN, NULL, &grown), TOLEFT_NOT_FINITE, "distance");
    FAILS(toleft_region_offset(part, 1, OPTIONS(toleft_offset_options, .miter_limit = -1), &grown),
          TOLEFT_BAD_SHAPE, "miter_limit");
    toleft_region_free(part);
    toleft_curves_free(healed);
    toleft_curves_free(loose);

    toleft_curves* road = list_of(TOLEFT_POLYLINE, COUNTED(0, 0, 4, 0, 4, 3));
    OK(toleft_curves_offset(road, 1, OPTIONS(toleft_offset_options, .cap = TOLEFT_CAP_FLAT), &grown));
    assert(NEAR(spent(grown), 13 + PI / 4));
    OK(toleft_curves_parallel(road, 1, TOLEFT_SIDE_RIGHT, NULL, &chains));
    assert(toleft_chains_chain(chains, 0)->leg_count == 3 && toleft_chains_leg(chains, 0, 0)->start[1] == -1);
    toleft_chains_free(chains);
    FAILS(toleft_curves_parallel(road, 1, 2, NULL, &chains), TOLEFT_BAD_ARGUMENT, "side 2");
    toleft_curves_free(road);
}

// Programs that were compiled with a shorter struct of options, and with a longer one.
static void other_releases(void) {
    toleft_curves* curves;
    toleft_found* found;
    OK(toleft_curves_new(&curves));
    OK(toleft_curves_add_segments(curves, NUMBERS(0, 0, 1, 1, 0, 1, 1, 0), 2));

    const size_t older[2] = {sizeof older, 1};
    OK(toleft_intersections(curves, NULL, (const void*)older, &found));
    assert(toleft_found_count(found) == 1);
    toleft_found_free(found);

    struct {
        toleft_search_options known;
        size_t added;
    } newer = {{.size = sizeof newer, .window = NUMBERS(2, 2, 3, 3)}, 0};
    OK(toleft_intersections(curves, NULL, &newer.known, &found));
    assert(toleft_found_count(found) == 0);
    toleft_found_free(found);
    newer.added = 1;
    FAILS(toleft_intersections(curves, NULL, &newer.known, &found), TOLEFT_BAD_ARGUMENT, "this release");
    newer.known.size = 0;
    FAILS(toleft_intersections(curves, NULL, &newer.known, &found), TOLEFT_BAD_ARGUMENT, "size");
    toleft_curves_free(curves);
}

int main(void) {
    assert(strcmp(toleft_version(), VERSION) == 0 && strcmp(toleft_last_error(), "") == 0);
    predicates();
    segments();
    pairs();
    lists();
    noding();
    fills();
    regions();
    measures();
    cancelling();
    parameters();
    cutting();
    assert(toleft_region_is_empty(NULL) && !toleft_chains_count(NULL) && !toleft_chains_chain(NULL, 0));
    assert(!toleft_chains_leg(NULL, 0, 0) && !toleft_findings_count(NULL) && !toleft_findings_finding(NULL, 0));
    toleft_region_free(NULL);
    toleft_chains_free(NULL);
    toleft_findings_free(NULL);
    triangles();
    other_releases();
    assert(!toleft_found_row(NULL, 0) && !toleft_found_count(NULL) && !toleft_curves_count(NULL));
    assert(!toleft_network_edge(NULL, 0) && !toleft_network_edge_count(NULL));
    assert(!toleft_network_collapse(NULL, 0) && !toleft_network_collapse_count(NULL));
    assert(toleft_network_drift(NULL) == 0 && toleft_network_grid(NULL) == 0);
    toleft_curves_free(NULL);
    toleft_found_free(NULL);
    toleft_network_free(NULL);
    toleft_text_free(NULL);
}
