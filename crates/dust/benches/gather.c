/* The rival in the benchmarks: a plain 16-bit gather loop, which the compiler vectorises.
 *
 * Usage: gather ROWS COLUMNS PURIFIER_ROW SECONDS < cells
 * The cells are native 16-bit numbers, with 0 under the purifier. Prints the dust left, and the
 * seconds that the simulation took once both buffers were in memory.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef uint16_t cell;

static inline cell share(cell amount) { return amount / 5; }

static inline cell gathered(cell own, cell above, cell below, cell left, cell right) {
    return own - 4 * share(own) + share(above) + share(below) + share(left) + share(right);
}

/* At a wall a cell is its own neighbour. */
static void spread_row(cell *restrict to, const cell *above, const cell *row, const cell *below,
                       long columns) {
    long last = columns - 1;
    to[0] = gathered(row[0], above[0], below[0], row[0], row[1]);
    for (long c = 1; c < last; c++)
        to[c] = gathered(row[c], above[c], below[c], row[c - 1], row[c + 1]);
    to[last] = gathered(row[last], above[last], below[last], row[last - 1], row[last]);
}

/* One loop: `near` is the purifier's row, `far` the wall's, and `out` one row towards the wall. */
static void blow(cell *near, cell *far, long out, long columns) {
    long last = columns - 1;
    for (cell *row = near + out; row != far; row += out) row[0] = row[out];
    memmove(far, far + 1, last * sizeof(cell));
    for (cell *row = far; row != near; row -= out) row[last] = row[last - out];
    near[0] = 0;
    memmove(near + 1, near, last * sizeof(cell));
}

static void step(cell *to, const cell *from, long rows, long columns, long purifier) {
    for (long r = 0; r < rows; r++) {
        const cell *row = from + r * columns;
        spread_row(to + r * columns, r > 0 ? row - columns : row, row,
                   r < rows - 1 ? row + columns : row, columns);
    }
    long upper = purifier * columns, lower = upper + columns;
    long beside[] = {upper - columns, upper + 1, lower + 1, lower + columns};
    for (int i = 0; i < 4; i++) to[beside[i]] += share(from[beside[i]]);
    blow(to + upper, to, -columns, columns);
    blow(to + lower, to + (rows - 1) * columns, columns, columns);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    long rows = atol(argv[1]), columns = atol(argv[2]), purifier = atol(argv[3]);
    size_t cells = rows * columns, bytes = (cells * sizeof(cell) + 63) / 64 * 64;
    cell *room = aligned_alloc(64, bytes), *spare = aligned_alloc(64, bytes);
    if (!room || !spare || fread(room, sizeof(cell), cells, stdin) != cells) return 2;
    memcpy(spare, room, bytes);

    double start = now();
    for (long left = atol(argv[4]); left > 0; left--) {
        step(spare, room, rows, columns, purifier);
        cell *old = room;
        room = spare;
        spare = old;
    }
    double elapsed = now() - start;

    unsigned long long total = 0;
    for (size_t i = 0; i < cells; i++) total += room[i];
    printf("%llu %.9f\n", total, elapsed);
    return 0;
}
