#include <cstdio>
#include <cstring>
#include <queue>

int w, h, land[52][52];
bool seen[52][52];
const int dy[8] = {-1, -1, -1, 0, 0, 1, 1, 1};
const int dx[8] = {-1, 0, 1, -1, 1, -1, 0, 1};

void bfs(int sy, int sx) {
    std::queue<std::pair<int, int>> q;
    q.push({sy, sx});
    seen[sy][sx] = true;
    while (!q.empty()) {
        auto [y, x] = q.front();
        q.pop();
        for (int d = 0; d < 8; d++) {
            int ny = y + dy[d], nx = x + dx[d];
            if (ny < 0 || nx < 0 || ny >= h || nx >= w) continue;
            if (!land[ny][nx] || seen[ny][nx]) continue;
            seen[ny][nx] = true;
            q.push({ny, nx});
        }
    }
}

int main() {
    while (scanf("%d %d", &w, &h) == 2 && w != 0) {
        memset(seen, 0, sizeof seen);
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++) scanf("%d", &land[y][x]);
        int count = 0;
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++)
                if (land[y][x] && !seen[y][x]) bfs(y, x), count++;
        printf("%d\n", count);
    }
}
