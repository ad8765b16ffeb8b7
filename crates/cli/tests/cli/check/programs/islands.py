import sys

sys.setrecursionlimit(10000)


def sink(y, x):
    grid[y][x] = 0
    for ny in (y - 1, y, y + 1):
        for nx in (x - 1, x, x + 1):
            if 0 <= ny < h and 0 <= nx < w and grid[ny][nx]:
                sink(ny, nx)


while True:
    w, h = map(int, input().split())
    if w == 0:
        break
    grid = [list(map(int, input().split())) for _ in range(h)]
    count = 0
    for y in range(h):
        for x in range(w):
            if grid[y][x]:
                sink(y, x)
                count += 1
    print(count)
