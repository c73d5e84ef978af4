// Finds where a few curves meet, and then nodes them on a grid.
#include <toleft.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

namespace {

void check(toleft_status status) {
    if (status != TOLEFT_OK) throw std::runtime_error(toleft_last_error());
}

template <typename T> using Owned = std::unique_ptr<T, void (*)(T*)>;

Owned<toleft_curves> drawing() {
    toleft_curves* made;
    check(toleft_curves_new(&made));
    Owned<toleft_curves> curves(made, toleft_curves_free);
    auto add = [&](toleft_shape shape, const std::vector<double>& numbers) {
        check(toleft_curves_add(curves.get(), shape, numbers.data(), numbers.size()));
    };
    add(TOLEFT_SEGMENT, {0, 0, 1, 1});
    add(TOLEFT_POLYLINE, {0, 1, 0.5, 0, 4, 0});
    add(TOLEFT_CIRCLE, {3, 1, 1});
    return curves;
}

void print_intersections(const toleft_curves* curves) {
    toleft_found* made;
    check(toleft_intersections(curves, nullptr, nullptr, &made));
    Owned<toleft_found> found(made, toleft_found_free);
    for (size_t i = 0; i < toleft_found_count(found.get()); ++i) {
        const toleft_row& row = *toleft_found_row(found.get(), i);
        std::cout << (row.kind == TOLEFT_CROSS ? "crossing" : "meeting") << " of";
        for (size_t j = 0; j < row.curve_count; ++j) std::cout << ' ' << row.curves[j].index;
        std::cout << " at " << row.point[0] << ' ' << row.point[1];
        char* text;
        if (toleft_found_exact(found.get(), i, &text) == TOLEFT_OK) {
            std::cout << ", exactly " << Owned<char>(text, toleft_text_free).get();
        }
        std::cout << '\n';
    }
}

void print_network(const toleft_curves* curves) {
    toleft_node_options options{};
    options.size = sizeof options;
    options.grid[0] = 1;
    options.grid[1] = 1000;
    options.flatten = 0.01;
    toleft_network* made;
    check(toleft_node(curves, &options, &made));
    Owned<toleft_network> network(made, toleft_network_free);
    const toleft_edge& edge = *toleft_network_edge(network.get(), 0);
    std::cout << "the first edge ends at " << edge.points[2] << ' ' << edge.points[3] << '\n';
}

}  // namespace

int main() try {
    const auto curves = drawing();
    print_intersections(curves.get());
    print_network(curves.get());
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
