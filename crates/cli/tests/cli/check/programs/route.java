import java.io.*;
import java.util.*;

class Probe {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] header = in.readLine().split(" ");
        int n = Integer.parseInt(header[0]), start = Integer.parseInt(header[1]);
        int[][] times = new int[n][n], best = new int[1 << n][n];
        for (int[] row : times) {
            StringTokenizer words = new StringTokenizer(in.readLine());
            for (int j = 0; j < n; j++) row[j] = Integer.parseInt(words.nextToken());
        }
        for (int[] row : best) Arrays.fill(row, Integer.MAX_VALUE);
        best[1 << start][start] = 0;
        Deque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {1 << start, start});
        while (!queue.isEmpty()) {
            int[] now = queue.poll();
            for (int to = 0; to < n; to++) {
                int mask = now[0] | 1 << to, total = best[now[0]][now[1]] + times[now[1]][to];
                if (total < best[mask][to]) {
                    best[mask][to] = total;
                    queue.add(new int[] {mask, to});
                }
            }
        }
        int least = Integer.MAX_VALUE;
        for (int total : best[(1 << n) - 1]) least = Math.min(least, total);
        System.out.println(least);
    }
}
