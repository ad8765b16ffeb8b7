def spread(room):
    after = [row[:] for row in room]
    for r in range(rows):
        for c, amount in enumerate(room[r]):
            if amount >= 5:
                share = amount // 5
                for nr, nc in neighbours[r][c]:
                    after[nr][nc] += share
                    after[r][c] -= share
    return after


def blow(room, start, turns):
    r, c, carried = start, 0, 0
    for dr, dc in turns:
        while is_open(r + dr, c + dc):
            r, c = r + dr, c + dc
            room[r][c], carried = carried, room[r][c]


def is_open(r, c):
    return 0 <= r < rows and 0 <= c < columns and room[r][c] != -1


rows, columns, seconds = map(int, input().split())
room = [list(map(int, input().split())) for _ in range(rows)]
top = [row[0] for row in room].index(-1)
neighbours = [
    [[cell for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if is_open(*cell)] for c in range(columns)]
    for r in range(rows)
]
for _ in range(seconds):
    room = spread(room)
    blow(room, top, [(0, 1), (-1, 0), (0, -1), (1, 0)])
    blow(room, top + 1, [(0, 1), (1, 0), (0, -1), (-1, 0)])
print(sum(map(sum, room)) + 2)
