#include <cstdio>

int n, start, t[10][10], best = 1e9;
bool seen[10];

void go(int at, int count, int sum) {
    if (count == n) {
        if (sum < best) best = sum;
        return;
    }
    seen[at] = true;
    for (int next = 0; next < n; next++)
        if (!seen[next]) go(next, count + 1, sum + t[at][next]);
    seen[at] = false;
}

void floyd() {
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                if (t[i][k] + t[k][j] < t[i][j]) t[i][j] = t[i][k] + t[k][j];
}

int main() {
    scanf("%d %d", &n, &start);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            scanf("%d", &t[i][j]);
        }
    floyd();
    go(start, 1, 0);
    printf("%d", best);
}
