// toleft: exact geometry. Generated from capi/src; do not edit.
//
// Every function keeps to these rules.
// - A pointer is to as many values as its function says, or to a live object of its type.
//   NULL is refused, unless the function allows it or the count is 0.
// - Outputs must not overlap inputs. After a failure they are unchanged.
// - Any number of threads may use an object through const pointers, while none changes or frees it.
// - The floating-point mode is the default one: round to nearest, with subnormals.
//
// Later releases may add functions, constants, and fields at the ends of structs. So:
// - Zero a struct of options, and set its `size` to its sizeof, before setting what you need.
// - Ask for each row, edge or collapse by its number. Do not step a pointer from one to the next.
// - Take any status but TOLEFT_OK as a failure.

#ifndef TOLEFT_H
#define TOLEFT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A list of curves. Results name them by their places in it, from 0.
typedef struct toleft_curves toleft_curves;

// The rows of a search: the points by x and then y, and then the overlaps.
typedef struct toleft_found toleft_found;

// Edges that, taken exactly, meet only at their ends.
typedef struct toleft_network toleft_network;

// `TOLEFT_OK`, or why a call failed. Later releases may add codes.
typedef int32_t toleft_status;

// A kind of curve. Each says which numbers it takes. Later releases may add kinds.
typedef int32_t toleft_shape;

// How to search. Zeros are the defaults.
typedef struct toleft_search_options {
  // The size of this struct.
  size_t size;
  // The most to use, or 0 for one a core. It never changes the answer.
  size_t threads;
  // NULL, or xmin ymin xmax ymax: only rows that reach into that closed box are given.
  const double *window;
} toleft_search_options;

// How curves meet in a row. A point has the first kind that fits.
typedef int32_t toleft_kind;

// A curve of a search. These come in arrays, so this struct never grows.
typedef struct toleft_curve_id {
  // 0 for the first list, and 1 for the second.
  size_t layer;
  // Its place in that list.
  size_t index;
} toleft_curve_id;

// A point where curves meet, or a stretch that they share. Coordinates are correctly rounded.
typedef struct toleft_row {
  // What the row is.
  toleft_kind kind;
  // The point, or the overlap's start: NaN if that is at infinity, or a whole conic is shared.
  double point[2];
  // The overlap's end, or NaN.
  double end[2];
  // Every curve that holds it, ascending.
  const struct toleft_curve_id *curves;
  // How many those are.
  size_t curve_count;
} toleft_row;

// How to node. Zeros are the defaults.
typedef struct toleft_node_options {
  // The size of this struct.
  size_t size;
  // The most to use, or 0 for one a core. It never changes the answer.
  size_t threads;
  // A numerator and a denominator, such as 1 and 1000: every vertex is snapped to that exact
  // spacing. With two zeros, vertices are the nearest floats.
  double grid[2];
  // How far the chords that replace an arc may stray. With 0, arcs are refused.
  double flatten;
} toleft_node_options;

// A line from one node to the next.
typedef struct toleft_edge {
  // x1 y1 x2 y2 ...
  const double *points;
  // Two or more.
  size_t point_count;
  // The places of the curves that run along it, ascending.
  const size_t *sources;
  // One or more.
  size_t source_count;
} toleft_edge;

// A segment that became a point, or a curve that was one.
typedef struct toleft_collapse {
  // The place of its curve.
  size_t curve;
  // Where it is.
  double point[2];
} toleft_collapse;

// x1 y1 x2 y2. The ends may be equal.
#define TOLEFT_SEGMENT 0

// x1 y1 x2 y2: from the first point through the second.
#define TOLEFT_RAY 1

// x1 y1 x2 y2: through both points.
#define TOLEFT_LINE 2

// x1 y1 x2 y2 ...: two or more points. It is closed if the last is the first.
#define TOLEFT_POLYLINE 3

// cx cy r.
#define TOLEFT_CIRCLE 4

// x1 y1 x2 y2 x3 y3: from the first point through the second to the third.
#define TOLEFT_ARC 5

// cx cy ax ay ratio: one semi-axis is (ax, ay), and the other ratio * (-ay, ax).
#define TOLEFT_ELLIPSE 6

// cx cy ax ay ratio start end: the ellipse from one parameter up to another, in radians.
#define TOLEFT_ELLIPTICAL_ARC 7

// x1 y1 bulge x2 y2 bulge ... xn yn: legs with bulges as in DXF, of which 0 is straight.
#define TOLEFT_PATH 8

// Two curves pass through each other.
#define TOLEFT_CROSS 0

// Two curves touch, and each stays on its side.
#define TOLEFT_TANGENT 1

// A curve passes through the point, where another ends or joins it.
#define TOLEFT_TOUCH 2

// Only ends meet.
#define TOLEFT_END 3

// A stretch that two or more pieces cover.
#define TOLEFT_OVERLAP 4

// Done.
#define TOLEFT_OK 0

// A pointer is NULL or misaligned, or a count, a kind or an index is out of range.
#define TOLEFT_BAD_ARGUMENT 1

// A number is NaN or infinite.
#define TOLEFT_NOT_FINITE 2

// The numbers make no such shape, as for a negative radius or an inverted box.
#define TOLEFT_BAD_SHAPE 3

// The curves cannot be noded as asked: one is unbounded or curved, or the grid is too fine.
#define TOLEFT_CANNOT_NODE 4

// The point has a coordinate that is not rational.
#define TOLEFT_IRRATIONAL 5

// A fault in toleft, or input beyond its limits.
#define TOLEFT_INTERNAL_ERROR 6

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes an empty list.
toleft_status toleft_curves_new(struct toleft_curves **curves);

// Frees a list, or does nothing for NULL. Results outlive it.
void toleft_curves_free(struct toleft_curves *curves);

// The number of curves; 0 for NULL.
size_t toleft_curves_count(const struct toleft_curves *curves);

// Adds one curve, from `count` numbers.
toleft_status toleft_curves_add(struct toleft_curves *curves,
                                toleft_shape shape,
                                const double *numbers,
                                size_t count);

// Adds `count` segments, each x1 y1 x2 y2; or, if one is refused, none.
toleft_status toleft_curves_add_segments(struct toleft_curves *curves,
                                         const double *ends,
                                         size_t count);

// Every point where curves of `first` meet, and every stretch that they share.
//
// If `second` is not NULL: only where a curve of `first` meets one of `second`.
// `options` may be NULL.
toleft_status toleft_intersections(const struct toleft_curves *first,
                                   const struct toleft_curves *second,
                                   const struct toleft_search_options *options,
                                   struct toleft_found **found);

// What two curves have in common, as if each were a list. They are given as to `toleft_curves_add`.
toleft_status toleft_intersection(toleft_shape a_shape,
                                  const double *a,
                                  size_t a_count,
                                  toleft_shape b_shape,
                                  const double *b,
                                  size_t b_count,
                                  struct toleft_found **found);

// The number of rows; 0 for NULL.
size_t toleft_found_count(const struct toleft_found *found);

// One row, which lasts as long as `found`; NULL if there is no such row.
const struct toleft_row *toleft_found_row(const struct toleft_found *found, size_t row);

// The exact coordinates of a row that is a point, such as "1/3 -2". Where straight curves meet
// they are always rational. Free the text with `toleft_text_free`.
toleft_status toleft_found_exact(const struct toleft_found *found, size_t row, char **text);

// Frees text from `toleft_found_exact`, whose length must be unchanged. NULL is allowed.
void toleft_text_free(char *text);

// Frees the rows, or does nothing for NULL.
void toleft_found_free(struct toleft_found *found);

// Splits curves wherever they meet. It always ends, and checks its own result exactly.
// `options` may be NULL.
toleft_status toleft_node(const struct toleft_curves *curves,
                          const struct toleft_node_options *options,
                          struct toleft_network **network);

// The number of edges; 0 for NULL.
size_t toleft_network_edge_count(const struct toleft_network *network);

// One edge, which lasts as long as the network; NULL if there is no such edge. They are in the
// order in which the curves first run along them.
const struct toleft_edge *toleft_network_edge(const struct toleft_network *network, size_t edge);

// The number of collapses; 0 for NULL.
size_t toleft_network_collapse_count(const struct toleft_network *network);

// One collapse, which lasts as long as the network; NULL if there is no such collapse. They are
// sorted by curve.
const struct toleft_collapse *toleft_network_collapse(const struct toleft_network *network,
                                                      size_t collapse);

// The farthest that a vertex moved; 0 for NULL.
double toleft_network_drift(const struct toleft_network *network);

// The spacing that was asked for, or that floats alone needed; else 0, as for NULL.
double toleft_network_grid(const struct toleft_network *network);

// Frees a network, or does nothing for NULL.
void toleft_network_free(struct toleft_network *network);

// Whether p lies strictly to the left of the line from a to b. A point is 2 numbers.
toleft_status toleft_to_left(const double *a, const double *b, const double *p, bool *is_left);

// Which way the path through a, b and c turns: 1 left, 0 straight, -1 right. A point is 2 numbers.
toleft_status toleft_orient2d(const double *a, const double *b, const double *c, int32_t *sign);

// 1 if d is inside the circle through a, b and c, 0 if on it, -1 outside; the reverse if those
// three run clockwise. A point is 2 numbers.
toleft_status toleft_incircle(const double *a,
                              const double *b,
                              const double *c,
                              const double *d,
                              int32_t *sign);

// 1 if d is below the plane of a, b and c, 0 if in it, -1 above. From above, those three run
// counter-clockwise. A point is 3 numbers.
toleft_status toleft_orient3d(const double *a,
                              const double *b,
                              const double *c,
                              const double *d,
                              int32_t *sign);

// 1 if e is inside the sphere through a, b, c and d, 0 if on it, -1 outside; the reverse if the
// orient3d of those four is -1. A point is 3 numbers.
toleft_status toleft_insphere(const double *a,
                              const double *b,
                              const double *c,
                              const double *d,
                              const double *e,
                              int32_t *sign);

// What two segments, each x1 y1 x2 y2, have in common. `count` becomes 0, 1 for a point, or 2 for
// the ends of an overlap. `points` has room for 4 numbers, of which the unused become NaN.
toleft_status toleft_segment_intersection(const double *a,
                                          const double *b,
                                          double *points,
                                          size_t *count);

// Why this thread's last failed call failed, in UTF-8. It lasts until the next one fails.
const char *toleft_last_error(void);

// The library's version, such as "0.1.0".
const char *toleft_version(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TOLEFT_H */
