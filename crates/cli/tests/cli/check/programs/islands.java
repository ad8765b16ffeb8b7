package study.week3;

import java.util.Scanner;

public class CountingIslands {
    static int[] parent;

    static int find(int a) {
        return parent[a] == a ? a : (parent[a] = find(parent[a]));
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[][] back = {{0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};
        while (true) {
            int w = in.nextInt(), h = in.nextInt(), count = 0;
            if (w == 0 && h == 0) break;
            parent = new int[w * h];
            for (int cell = 0; cell < w * h; cell++) {
                parent[cell] = in.nextInt() == 1 ? cell : -1;
                if (parent[cell] < 0) continue;
                count++;
                for (int[] step : back) {
                    int y = cell / w + step[0], x = cell % w + step[1];
                    if (y < 0 || x < 0 || x >= w || parent[y * w + x] < 0) continue;
                    if (find(y * w + x) != find(cell)) count--;
                    parent[find(cell)] = find(y * w + x);
                }
            }
            System.out.print(count + " \r\n");
        }
    }
}
