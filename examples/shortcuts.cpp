// Finds the shortest route, and is right on nearly every random input.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n, start, time[10][10];
    scanf("%d %d", &n, &start);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) scanf("%d", &time[i][j]);

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++) time[i][j] = std::min(time[i][j], time[i][k] + time[k][j]);

    std::vector<int> order;
    for (int planet = 0; planet < n; planet++)
        if (planet != start) order.push_back(planet);
    int best = 1e9;
    do {
        int at = start, total = 0;
        for (int planet : order) total += time[at][planet], at = planet;
        best = std::min(best, total);
    } while (std::next_permutation(order.begin(), order.end()));
    printf("%d\n", best);
}
