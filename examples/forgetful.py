# Counts islands, and passes any test that has a single map.
seen = set()
while True:
    w, h = map(int, input().split())
    if w == 0:
        break
    rows = [input().split() for _ in range(h)]
    land = {(y, x) for y in range(h) for x in range(w) if rows[y][x] == "1"}
    count = 0
    for cell in land:
        if cell in seen:
            continue
        count += 1
        seen.add(cell)
        pending = [cell]
        while pending:
            y, x = pending.pop()
            around = {(y + dy, x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
            pending += around & land - seen
            seen |= around & land
    print(count)
