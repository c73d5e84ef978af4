// The pairs of segments that meet, by the index and the intersector of GEOS's noder. A segment is
// four numbers. The C API has no call for this step alone.

#include "driver.h"

#include <geos/algorithm/LineIntersector.h>
#include <geos/geom/CoordinateSequence.h>
#include <geos/noding/BasicSegmentString.h>
#include <geos/noding/MCIndexNoder.h>
#include <geos/noding/SegmentIntersector.h>
#include <geos/version.h>

#include <deque>

#if GEOS_VERSION_MAJOR == 3 && GEOS_VERSION_MINOR < 12
#include <geos/geom/FixedSizeCoordinateSequence.h>
struct Ends : geos::geom::FixedSizeCoordinateSequence<2> {};
#else
struct Ends : geos::geom::CoordinateSequence {
    Ends() : CoordinateSequence(2) {}
};
#endif

using geos::geom::Coordinate;
using namespace geos::noding;

struct PairCounter : SegmentIntersector {
    geos::algorithm::LineIntersector intersector;
    std::size_t pairs = 0;

    void processIntersections(SegmentString* a, std::size_t, SegmentString* b, std::size_t) override {
        intersector.computeIntersection(
            a->getCoordinate(0), a->getCoordinate(1), b->getCoordinate(0), b->getCoordinate(1));
        pairs += intersector.hasIntersection();
    }
};

void run(const std::string& job, const Numbers& n) {
    if (job != "pairs") return;
    const Stopwatch watch;
    std::vector<Ends> ends(n.size() / 4);
    std::deque<BasicSegmentString> storage;
    std::vector<SegmentString*> strings;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        ends[i].setAt(Coordinate(n[4 * i], n[4 * i + 1]), 0);
        ends[i].setAt(Coordinate(n[4 * i + 2], n[4 * i + 3]), 1);
        strings.push_back(&storage.emplace_back(&ends[i], nullptr));
    }
    PairCounter counter;
    MCIndexNoder noder(&counter);
    noder.computeNodes(&strings);
    watch.finish(counter.pairs);
}
