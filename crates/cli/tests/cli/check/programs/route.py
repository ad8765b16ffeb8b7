import heapq

n, start = map(int, input().split())
times = [list(map(int, input().split())) for _ in range(n)]
heap = [(0, start, 1 << start)]
done = set()
while heap:
    total, at, mask = heapq.heappop(heap)
    if mask == (1 << n) - 1:
        print(total)
        break
    if (at, mask) not in done:
        done.add((at, mask))
        for to in range(n):
            heapq.heappush(heap, (total + times[at][to], to, mask | 1 << to))
