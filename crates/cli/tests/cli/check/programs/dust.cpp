#include <cstdio>

int R, C, T, a[50][50], top, bottom;
const int dr[4] = {0, 1, 0, -1}, dc[4] = {1, 0, -1, 0};

bool spread() {
    int gain[50][50] = {};
    bool moved = false;
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++) {
            if (a[r][c] < 5) continue;
            int share = a[r][c] / 5, given = 0;
            for (int d = 0; d < 4; d++) {
                int nr = r + dr[d], nc = c + dc[d];
                if (nr < 0 || nc < 0 || nr >= R || nc >= C) continue;
                if (a[nr][nc] == -1) continue;
                gain[nr][nc] += share;
                given++;
            }
            a[r][c] -= share * given;
            moved = true;
        }
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++)
            if (a[r][c] != -1) a[r][c] += gain[r][c];
    return moved;
}

void blow() {
    for (int r = top - 1; r > 0; r--) a[r][0] = a[r - 1][0];
    for (int c = 0; c < C - 1; c++) a[0][c] = a[0][c + 1];
    for (int r = 0; r < top; r++) a[r][C - 1] = a[r + 1][C - 1];
    for (int c = C - 1; c > 1; c--) a[top][c] = a[top][c - 1];
    a[top][1] = 0;

    for (int r = bottom + 1; r < R - 1; r++) a[r][0] = a[r + 1][0];
    for (int c = 0; c < C - 1; c++) a[R - 1][c] = a[R - 1][c + 1];
    for (int r = R - 1; r > bottom; r--) a[r][C - 1] = a[r - 1][C - 1];
    for (int c = C - 1; c > 1; c--) a[bottom][c] = a[bottom][c - 1];
    a[bottom][1] = 0;
}

int main() {
    scanf("%d %d %d", &R, &C, &T);
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++) {
            scanf("%d", &a[r][c]);
            if (a[r][c] == -1) top = r - 1, bottom = r;
        }
    while (T--) {
        spread();
        blow();
    }
    int sum = 2;
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++) sum += a[r][c];
    printf("%d\n", sum);
}
