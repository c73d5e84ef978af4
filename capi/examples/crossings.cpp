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
    check(toleft_intersections(curves, nullptr, nullptr, 0, &made));
    Owned<toleft_found> found(made, toleft_found_free);
    const toleft_row* rows = toleft_found_rows(found.get());
    for (size_t i = 0; i < toleft_found_count(found.get()); ++i) {
        std::cout << (rows[i].kind == TOLEFT_CROSS ? "crossing" : "meeting") << " of";
        for (size_t j = 0; j < rows[i].curve_count; ++j) std::cout << ' ' << rows[i].curves[j].index;
        std::cout << " at " << rows[i].point[0] << ' ' << rows[i].point[1];
        char* text;
        if (toleft_found_exact(found.get(), i, &text) == TOLEFT_OK) {
            std::cout << ", exactly " << Owned<char>(text, toleft_text_free).get();
        }
        std::cout << '\n';
    }
}

void print_network(const toleft_curves* curves) {
    const double thousandths[] = {1, 1000};
    toleft_network* made;
    check(toleft_node(curves, thousandths, 0.01, 0, &made));
    Owned<toleft_network> network(made, toleft_network_free);
    const toleft_edge& edge = toleft_network_get(network.get())->edges[0];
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
