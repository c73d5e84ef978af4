// The pairs of triangles that cut each other. A triangle is nine numbers.

#include "driver.h"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Polygon_mesh_processing/orient_polygon_soup.h>
#include <CGAL/Polygon_mesh_processing/polygon_soup_to_polygon_mesh.h>
#include <CGAL/Polygon_mesh_processing/self_intersections.h>
#include <CGAL/Surface_mesh.h>

#include <algorithm>
#include <array>
#include <boost/functional/hash.hpp>
#include <unordered_map>

namespace Processing = CGAL::Polygon_mesh_processing;
using Point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_3;
using Mesh = CGAL::Surface_mesh<Point>;

// Equal corners become one vertex. CGAL splits it again where the surface is no manifold.
static Mesh welded(const Numbers& n) {
    using Corner = std::array<double, 3>;
    std::unordered_map<Corner, std::size_t, boost::hash<Corner>> places(n.size() / 9);
    std::vector<Point> points;
    std::vector<std::array<std::size_t, 3>> faces;
    for (std::size_t i = 0; i < n.size();) {
        std::array<std::size_t, 3> face;
        for (std::size_t& vertex : face) {
            const auto [place, is_new] = places.try_emplace({n[i], n[i + 1], n[i + 2]}, points.size());
            if (is_new) points.emplace_back(n[i], n[i + 1], n[i + 2]);
            vertex = place->second;
            i += 3;
        }
        // A mesh cannot hold a face with a repeated vertex.
        if (face[0] != face[1] && face[1] != face[2] && face[2] != face[0]) faces.push_back(face);
    }
    Processing::orient_polygon_soup(points, faces);
    Mesh mesh;
    Processing::polygon_soup_to_polygon_mesh(points, faces, mesh);
    return mesh;
}

void run(const std::string& job, const Numbers& numbers) {
    if (job != "from-triangles" && job != "from-mesh") return;
    Stopwatch watch;
    const Mesh mesh = welded(numbers);
    if (job == "from-mesh") watch = Stopwatch();
    std::vector<std::pair<Mesh::Face_index, Mesh::Face_index>> pairs;
    Processing::self_intersections(mesh, std::back_inserter(pairs));
    // A degenerate face is reported as a pair with itself.
    watch.finish(std::count_if(pairs.begin(), pairs.end(), [](auto pair) {
        return pair.first != pair.second;
    }));
}
