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
AT(toleft_edge, point_count, 8);
AT(toleft_edge, sources, 16);
AT(toleft_edge, source_count, 24);
AT(toleft_collapse, point, 8);
AT(toleft_search_options, threads, 8);
AT(toleft_search_options, window, 16);
AT(toleft_node_options, threads, 8);
AT(toleft_node_options, grid, 16);
AT(toleft_node_options, flatten, 32);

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
