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
// - Ask for each item of a result by its number. Do not step a pointer from one to the next.
// - Take any status but TOLEFT_OK as a failure.

#ifndef TOLEFT_H
#define TOLEFT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Stands for no triangle.
#define TOLEFT_NO_TRIANGLE 4294967295

// The source of a vertex that is the crossing of two constraints.
#define TOLEFT_FROM_CROSSING -1

// The source of a vertex that refinement added.
#define TOLEFT_FROM_REFINEMENT -2

// A switch that stops long calls: those that take options, and `toleft_intersection`.
typedef struct toleft_cancel toleft_cancel;

// A list of chains: the contours of a region, or curves that were healed or taken apart.
typedef struct toleft_chains toleft_chains;

// A list of curves. Results name them by their places in it, from 0.
typedef struct toleft_curves toleft_curves;

// A list of findings.
typedef struct toleft_findings toleft_findings;

// The rows of a search: the points by x and then y, and then the overlaps.
typedef struct toleft_found toleft_found;

// Edges that, taken exactly, meet only at their ends.
typedef struct toleft_network toleft_network;

// An exact area, bounded by segments and arcs. Operations on regions round nothing.
typedef struct toleft_region toleft_region;

// The points, lines and polygons to triangulate. All their points are numbered from 0 as they are
// added. A point has `dimensions` numbers: x and y, or x, y and a height, which may be NaN for none.
typedef struct toleft_sites toleft_sites;

// A constrained Delaunay triangulation.
typedef struct toleft_triangulation toleft_triangulation;

// `TOLEFT_OK`, or why a call failed. Later releases may add codes.
typedef int32_t toleft_status;

// Legs that are joined end to end.
typedef struct toleft_chain {
  // One or more. Ask for each with `toleft_chains_leg`.
  size_t leg_count;
  // The places of the curves that it comes from, ascending. A region's contours have none.
  const size_t *sources;
  // How many those are.
  size_t source_count;
  // Whether it ends exactly where it starts.
  bool is_closed;
  // Whether it is a hole of the last chain before it that is not one.
  bool is_hole;
} toleft_chain;

// A kind of curve. Each says which numbers it takes. Later releases may add kinds.
typedef int32_t toleft_shape;

// A segment or an arc of a chain; or a whole ray, line, circle or ellipse. What it lacks is NaN.
typedef struct toleft_leg {
  // Any shape but `TOLEFT_POLYLINE` and `TOLEFT_PATH`.
  toleft_shape shape;
  // Correctly rounded, and so the very end of the leg before. A whole conic has none.
  double start[2];
  // Correctly rounded.
  double end[2];
  // As in DXF: tan(sweep / 4) for a circular arc, and 0 for a segment.
  double bulge;
  // That of a curved leg, correctly rounded.
  double centre[2];
  // The major and the minor radius. For a circle they are equal, and correctly rounded.
  double radii[2];
  // The major semi-axis, as a vector from the centre.
  double axis[2];
  // The angle that a curved leg sweeps, in radians: positive if it runs counter-clockwise.
  double sweep;
  // Within 2^-44 times the largest coordinate. That of a ray or a line is infinite.
  double length;
} toleft_leg;

// What a check looks for. Combine rules with `|`.
typedef uint32_t toleft_rules;

// How to check. Zeros are the defaults.
typedef struct toleft_check_options {
  // The size of this struct.
  size_t size;
  // The most to use, or 0 for one a core. It never changes the answer.
  size_t threads;
  // Points this close count as meeting. With 0 the check is exact.
  double tolerance;
} toleft_check_options;

// How to heal. Zeros are the defaults.
typedef struct toleft_heal_options {
  // The size of this struct.
  size_t size;
  // The most to use, or 0 for one a core. It never changes the answer.
  size_t threads;
  // If it is not 0, no curve is joined to another into one chain, as suits the lines of a map.
  uint64_t keep_apart;
} toleft_heal_options;

// A fault that a check found, or a change that healing made.
typedef struct toleft_finding {
  // The problem as the program names it, such as "dangle". For a change it is "joined",
  // "attached", "duplicate" or "removed"; or "unjoined" for a gap that had to be left open.
  const char *name;
  // Where it is.
  double point[2];
  // The width of the gap, or the size of the change; NaN if there is none.
  double size;
  // The places of the curves concerned, ascending.
  const size_t *curves;
  // How many those are.
  size_t curve_count;
} toleft_finding;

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

// Where a point is.
typedef int32_t toleft_location;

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

// What fills the gap at a convex corner.
typedef int32_t toleft_join_style;

// What closes the offset of an open curve at each end.
typedef int32_t toleft_cap_style;

// How to offset. Zeros are the defaults.
typedef struct toleft_offset_options {
  // The size of this struct.
  size_t size;
  // The most to use, or 0 for one a core. It never changes the answer.
  size_t threads;
  // At every convex corner.
  toleft_join_style join;
  // At both ends of every open curve.
  toleft_cap_style cap;
  // A miter is cut off at this many times the distance from its corner; with 0, at 5 times.
  double miter_limit;
  // How far the arcs that stand for an ellipse's offset may stray; with 0, 2^-20 of its radius.
  double fit;
} toleft_offset_options;

// A side of a curve, as it runs.
typedef int32_t toleft_side;

// A place along a curve. It is passed by value, so this struct never grows.
typedef struct toleft_parameter {
  // The number of a leg, as in `toleft_curves_chains`.
  size_t leg;
  // From 0 to 1, in proportion to length on a segment and to the angle on an arc. On a ray it
  // is the distance from the origin, and on a line from the point nearest to (0, 0).
  double t;
} toleft_parameter;

// Which points closed curves enclose, by how often they wind around them. Counter-clockwise is +1.
typedef int32_t toleft_fill;

// How to make or combine regions. Zeros are the defaults.
typedef struct toleft_region_options {
  // The size of this struct.
  size_t size;
  // The most to use, or 0 for one a core. It never changes the answer.
  size_t threads;
} toleft_region_options;

// A Boolean operation on any number of regions.
typedef int32_t toleft_operation;

// How to round a region. Zeros are the defaults.
typedef struct toleft_round_options {
  // The size of this struct.
  size_t size;
  // The most to use, or 0 for one a core. It never changes the answer.
  size_t threads;
  // As in `toleft_node_options`. Arcs must then be flattened.
  double grid[2];
  // How far the chords that replace an arc may stray. With 0, arcs stay arcs.
  double flatten;
} toleft_round_options;

// How to triangulate. Zeros are the defaults.
typedef struct toleft_triangulate_options {
  // The size of this struct.
  size_t size;
  // The most to use, or 0 for one a core. It never changes the answer.
  size_t threads;
  // If not 0, the triangles fill the convex hull even if there are polygons.
  uint64_t hull;
  // Vertices are added until no angle is below this many degrees, up to 30, but at sharp corners.
  double min_angle;
  // If not 0, vertices are added until no triangle is larger.
  double max_area;
} toleft_triangulate_options;

// The arrays of a triangulation. Side i of a triangle is opposite to its corner i.
typedef struct toleft_triangles {
  // Each distinct point counts once.
  size_t vertex_count;
  // x1 y1 x2 y2 ...
  const double *vertices;
  // One for each vertex, which may be NaN; or NULL if no point has a height.
  const double *heights;
  // For each vertex, the number of the first point there, or a `TOLEFT_FROM_` constant.
  const int64_t *sources;
  // It is 0 if the points are on one line.
  size_t triangle_count;
  // Three vertices for each triangle, counter-clockwise.
  const uint32_t *corners;
  // Three for each triangle: the one beyond each side, or `TOLEFT_NO_TRIANGLE`.
  const uint32_t *neighbours;
  // Three for each triangle: whether each side lies on a line or a ring.
  const bool *constrained;
  // How many triangles miss the angle or the area that was asked for.
  size_t unrefined_count;
  // Those triangles, ascending.
  const uint32_t *unrefined;
  // How far constraints that cross were moved by rounding their crossings.
  double drift;
} toleft_triangles;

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

// Curves that meet away from a vertex of each.
#define TOLEFT_RULE_NODED 1

// Ends that meet nothing.
#define TOLEFT_RULE_DANGLES 2

// Stretches that are drawn twice.
#define TOLEFT_RULE_DUPLICATES 4

// Curves that meet themselves.
#define TOLEFT_RULE_SIMPLE 8

// What stops a drawing from being cut: places where other than two branches meet.
#define TOLEFT_RULE_CONTOURS 16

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

// Neither in the area nor on its boundary. It is 0, so a location is true if the area holds the point.
#define TOLEFT_OUTSIDE 0

// Exactly on the boundary.
#define TOLEFT_BOUNDARY 1

// In the interior.
#define TOLEFT_INSIDE 2

// An arc about the corner.
#define TOLEFT_JOIN_ROUND 0

// The two tangents, as far as they meet or the limit lets them go.
#define TOLEFT_JOIN_MITER 1

// One segment.
#define TOLEFT_JOIN_BEVEL 2

// A half circle.
#define TOLEFT_CAP_ROUND 0

// A segment through the end.
#define TOLEFT_CAP_FLAT 1

// Half a square.
#define TOLEFT_CAP_SQUARE 2

// The side that is inside a counter-clockwise ring.
#define TOLEFT_SIDE_LEFT 0

// The other side.
#define TOLEFT_SIDE_RIGHT 1

// The winding number is odd.
#define TOLEFT_FILL_EVEN_ODD 0

// It is not zero.
#define TOLEFT_FILL_NONZERO 1

// It is above zero.
#define TOLEFT_FILL_POSITIVE 2

// It is below zero.
#define TOLEFT_FILL_NEGATIVE 3

// What any of them covers.
#define TOLEFT_UNION 0

// What all of them cover.
#define TOLEFT_INTERSECTION 1

// What the first covers, and no other does.
#define TOLEFT_DIFFERENCE 2

// What an odd number of them cover.
#define TOLEFT_XOR 3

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

// The result cannot be put into floats as asked: it has arcs and a grid, the grid or a tolerance is
// too fine, or it is too large.
#define TOLEFT_CANNOT_ROUND 7

// The call was stopped by `toleft_cancel_request`.
#define TOLEFT_CANCELLED 8

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a switch that is not yet thrown.
toleft_status toleft_cancel_new(struct toleft_cancel **cancel);

// Lets `cancel` stop the calls that this thread makes from now on. With NULL, nothing stops them.
toleft_status toleft_cancel_with(const struct toleft_cancel *cancel);

// Throws the switch for good, or does nothing for NULL. Each call that heeds it soon fails with
// `TOLEFT_CANCELLED`. Any thread may call this, and so may a signal handler.
void toleft_cancel_request(const struct toleft_cancel *cancel);

// Frees a switch, or does nothing for NULL. To a thread that still heeds it, it stays as it was.
void toleft_cancel_free(struct toleft_cancel *cancel);

// Takes each curve of a list apart into one chain.
toleft_status toleft_curves_chains(const struct toleft_curves *curves,
                                   struct toleft_chains **chains);

// Adds a curve for each chain, exactly as the library holds it.
toleft_status toleft_curves_add_chains(struct toleft_curves *curves,
                                       const struct toleft_chains *chains);

// The number of chains; 0 for NULL.
size_t toleft_chains_count(const struct toleft_chains *chains);

// One chain, which lasts as long as the list; NULL if there is no such chain.
const struct toleft_chain *toleft_chains_chain(const struct toleft_chains *chains, size_t chain);

// One leg of a chain, which lasts as long as the list; NULL if there is no such leg.
const struct toleft_leg *toleft_chains_leg(const struct toleft_chains *chains,
                                           size_t chain,
                                           size_t leg);

// Frees a list of chains, or does nothing for NULL.
void toleft_chains_free(struct toleft_chains *chains);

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

// Every place where the curves break one of `rules`. `options` may be NULL.
toleft_status toleft_check(const struct toleft_curves *curves,
                           toleft_rules rules,
                           const struct toleft_check_options *options,
                           struct toleft_findings **findings);

// Closes the gaps of at most `tolerance`, drops what is drawn twice, and joins legs into the
// longest chains. No point moves by more than `tolerance`, and arcs stay arcs. `changes` gets
// each change, and then each gap that is left open. `options` may be NULL.
toleft_status toleft_heal(const struct toleft_curves *curves,
                          double tolerance,
                          const struct toleft_heal_options *options,
                          struct toleft_chains **chains,
                          struct toleft_findings **changes);

// The number of findings; 0 for NULL.
size_t toleft_findings_count(const struct toleft_findings *findings);

// One finding, which lasts as long as the list; NULL if there is no such finding.
const struct toleft_finding *toleft_findings_finding(const struct toleft_findings *findings,
                                                     size_t finding);

// Frees a list of findings, or does nothing for NULL.
void toleft_findings_free(struct toleft_findings *findings);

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

// Whether it holds no point; true for NULL. Two regions are equal just if their xor is empty.
bool toleft_region_is_empty(const struct toleft_region *region);

// The area. It is within an ulp for a straight region. With arcs it is within a few ulps of the
// largest coordinate, times the perimeter.
toleft_status toleft_region_area(const struct toleft_region *region, double *area);

// The length of all contours. That of each leg is within 2^-44 times its largest coordinate.
toleft_status toleft_region_perimeter(const struct toleft_region *region, double *perimeter);

// Writes xmin ymin xmax ymax of the smallest box of floats around it; or, if it is empty, four NaNs.
toleft_status toleft_region_bounding_box(const struct toleft_region *region,
                                         double *bounds);

// Where the point x y is, exactly. The first call builds an index.
toleft_status toleft_region_locate(const struct toleft_region *region,
                                   const double *point,
                                   toleft_location *location);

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

// The region grown by `distance`, or shrunk if that is below zero. Lines and arcs give lines and
// arcs, within 2^-40 times the sum of the largest coordinate and the distance. `options` may be NULL.
toleft_status toleft_region_offset(const struct toleft_region *region,
                                   double distance,
                                   const struct toleft_offset_options *options,
                                   struct toleft_region **result);

// The points within `distance` of any curve of a list, with the bound of `toleft_region_offset`.
// A curve encloses nothing here, even if it is closed. `options` may be NULL.
toleft_status toleft_curves_offset(const struct toleft_curves *curves,
                                   double distance,
                                   const struct toleft_offset_options *options,
                                   struct toleft_region **result);

// The parallel of each curve at `distance` on one side, or on the other if that is below zero.
// It breaks into several chains where the curve comes too near to itself. `options` may be NULL.
toleft_status toleft_curves_parallel(const struct toleft_curves *curves,
                                     double distance,
                                     toleft_side side,
                                     const struct toleft_offset_options *options,
                                     struct toleft_chains **chains);

// Writes x y of the point at a parameter of one curve, within 2^-44 times the leg's largest
// coordinate; and x y of the unit tangent there, which is NaN on a leg of no length.
// `tangent` may be NULL.
toleft_status toleft_curves_point_at(const struct toleft_curves *curves,
                                     size_t curve,
                                     struct toleft_parameter at,
                                     double *point,
                                     double *tangent);

// The parameter at which one curve is nearest to `point`, which is 2 numbers.
toleft_status toleft_curves_closest_parameter(const struct toleft_curves *curves,
                                              size_t curve,
                                              const double *point,
                                              struct toleft_parameter *parameter);

// The first parameter at which one curve passes exactly through the point of a row.
toleft_status toleft_found_parameter(const struct toleft_found *found,
                                     size_t row,
                                     const struct toleft_curves *curves,
                                     size_t curve,
                                     struct toleft_parameter *parameter);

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

// What some rings enclose. They may cross, and a ring's last point need not repeat its first.
//
// `point_counts` has a number for each ring, and `points` has x y for each point of each ring.
// `options` may be NULL.
toleft_status toleft_region_from_rings(const double *points,
                                       const size_t *point_counts,
                                       size_t ring_count,
                                       toleft_fill fill,
                                       const struct toleft_region_options *options,
                                       struct toleft_region **region);

// What the curves of a list enclose together. Each that is open is closed by a segment, so join
// loose ones with `toleft_heal` first. A ray or a line is refused. `options` may be NULL.
toleft_status toleft_region_from_curves(const struct toleft_curves *curves,
                                        toleft_fill fill,
                                        const struct toleft_region_options *options,
                                        struct toleft_region **region);

// The exact result of an operation on `count` regions. Many at once are far quicker than two at
// a time. `options` may be NULL.
toleft_status toleft_region_combine(toleft_operation operation,
                                    const struct toleft_region *const *operands,
                                    size_t count,
                                    const struct toleft_region_options *options,
                                    struct toleft_region **result);

// The exact image under the map that takes (x, y) to (a x + c y + e, b x + d y + f). `map` is
// a b c d e f, as in SVG. One that flattens the plane is a `TOLEFT_BAD_SHAPE`.
toleft_status toleft_region_transform(const struct toleft_region *region,
                                      const double *map,
                                      struct toleft_region **result);

// The contours in floats: each shell, counter-clockwise, and then its holes, clockwise. A straight
// result is valid by OGC's rules. An arc is within 2^-40 times the largest coordinate of the
// exact one. `options` may be NULL.
toleft_status toleft_region_round(const struct toleft_region *region,
                                  const struct toleft_round_options *options,
                                  struct toleft_chains **contours);

// Frees a region, or does nothing for NULL. What was made from it outlives it.
void toleft_region_free(struct toleft_region *region);

// Why this thread's last failed call failed, in UTF-8. It lasts until the next one fails.
const char *toleft_last_error(void);

// The library's version, such as "0.1.0".
const char *toleft_version(void);

// Makes an empty input for `toleft_triangulate`.
toleft_status toleft_sites_new(struct toleft_sites **sites);

// Adds `count` points that no constraint joins.
toleft_status toleft_sites_add_points(struct toleft_sites *sites,
                                      const double *points,
                                      size_t count,
                                      size_t dimensions);

// Adds a line of `count` points, each segment of which is a constraint.
toleft_status toleft_sites_add_line(struct toleft_sites *sites,
                                    const double *points,
                                    size_t count,
                                    size_t dimensions);

// Adds a polygon to the feature that you number `feature`. `points` holds its shell and then its
// holes, and `point_counts` how many points each has. A ring need not repeat its first point.
toleft_status toleft_sites_add_polygon(struct toleft_sites *sites,
                                       size_t feature,
                                       const double *points,
                                       const size_t *point_counts,
                                       size_t ring_count,
                                       size_t dimensions);

// Frees an input, or does nothing for NULL.
void toleft_sites_free(struct toleft_sites *sites);

// Fills the polygons, or else the convex hull, with Delaunay triangles. `options` may be NULL.
// Options that are out of range, or that need too many triangles, are a `TOLEFT_BAD_ARGUMENT`.
toleft_status toleft_triangulate(const struct toleft_sites *sites,
                                 const struct toleft_triangulate_options *options,
                                 struct toleft_triangulation **triangulation);

// Its arrays, which last as long as it does; NULL for NULL.
const struct toleft_triangles *toleft_triangulation_arrays(const struct toleft_triangulation *triangulation);

// The features that cover a triangle, ascending. They last as long as the triangulation.
toleft_status toleft_triangulation_features(const struct toleft_triangulation *triangulation,
                                            size_t triangle,
                                            const size_t **features,
                                            size_t *count);

// The first triangle that holds the point x y, or `TOLEFT_NO_TRIANGLE`; and the correctly rounded
// height there, or NaN. `height` may be NULL. The first call builds an index.
toleft_status toleft_triangulation_locate(const struct toleft_triangulation *triangulation,
                                          const double *point,
                                          uint32_t *triangle,
                                          double *height);

// Frees a triangulation, or does nothing for NULL.
void toleft_triangulation_free(struct toleft_triangulation *triangulation);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TOLEFT_H */
