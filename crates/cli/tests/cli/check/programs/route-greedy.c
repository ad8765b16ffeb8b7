#include <stdio.h>

int t[10][10], seen[10];

int main(void) {
    int n, at, sum = 0;
    scanf("%d %d", &n, &at);
    for (int i = 0; i < n * n; i++) scanf("%d", &t[i / n][i % n]);
    for (int step = 1; step < n; step++) {
        int nearest = -1;
        seen[at] = 1;
        for (int to = 0; to < n; to++)
            if (!seen[to] && (nearest < 0 || t[at][to] < t[at][nearest])) nearest = to;
        sum += t[at][nearest];
        at = nearest;
    }
    printf("%d\n", sum);
}
