// What all drivers share. A driver is given the name of a job, reads native doubles from standard
// input, and prints a count and the seconds that the job took.
#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

using Numbers = std::vector<double>;

class Stopwatch {
    using Clock = std::chrono::steady_clock;
    Clock::time_point started = Clock::now();

public:
    // Ends the process, so that the peer is not charged for freeing its memory.
    [[noreturn]] void finish(std::size_t count) const {
        const std::chrono::duration<double> taken = Clock::now() - started;
        std::printf("%zu %.9f\n", count, taken.count());
        std::fflush(stdout);
        std::_Exit(0);
    }
};

// Returns only if the job is unknown.
void run(const std::string& job, const Numbers& numbers);

int main(int count, char** arguments) try {
    Numbers numbers;
    double block[4096];
    while (const std::size_t length = std::fread(block, sizeof(double), 4096, stdin)) {
        numbers.insert(numbers.end(), block, block + length);
    }
    run(count == 2 ? arguments[1] : "", numbers);
    throw std::invalid_argument("there is no such job");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
