#include <stdio.h>

int n, t[10][10], used[10][10], best = 1 << 30;

/* Every walk that takes no road twice. */
void walk(int at, int mask, int sum) {
    if (mask == (1 << n) - 1) {
        if (sum < best) best = sum;
        return;
    }
    for (int to = 0; to < n; to++) {
        if (to == at || used[at][to]) continue;
        used[at][to] = 1;
        walk(to, mask | 1 << to, sum + t[at][to]);
        used[at][to] = 0;
    }
}

int main(void) {
    int start;
    scanf("%d %d", &n, &start);
    for (int i = 0; i < n * n; i++) scanf("%d", &t[i / n][i % n]);
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                if (t[i][k] + t[k][j] < t[i][j]) t[i][j] = t[i][k] + t[k][j];
    walk(start, 1 << start, 0);
    printf("%d\n", best);
}
