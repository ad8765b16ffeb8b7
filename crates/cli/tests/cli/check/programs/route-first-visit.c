#include <stdio.h>

struct { int at, mask, sum; } queue[10240];
int t[10][10], seen[10][1024], head, tail;

void push(int at, int mask, int sum) {
    if (seen[at][mask]) return;
    seen[at][mask] = 1;
    queue[tail].at = at, queue[tail].mask = mask, queue[tail++].sum = sum;
}

int main(void) {
    int n, start, best = 1 << 30;
    scanf("%d %d", &n, &start);
    for (int i = 0; i < n * n; i++) scanf("%d", &t[i / n][i % n]);
    for (push(start, 1 << start, 0); head < tail; head++) {
        int at = queue[head].at, mask = queue[head].mask, sum = queue[head].sum;
        if (mask == (1 << n) - 1 && sum < best) best = sum;
        for (int to = 0; to < n; to++) push(to, mask | 1 << to, sum + t[at][to]);
    }
    printf("%d\n", best);
}
