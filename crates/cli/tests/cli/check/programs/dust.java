import java.util.*;

public class Main implements Runnable {
    public static void main(String[] args) {
        new Thread(null, new Main(), "big stack", 1 << 28).start();
    }

    public void run() {
        Scanner in = new Scanner(System.in);
        int rows = in.nextInt(), columns = in.nextInt(), seconds = in.nextInt(), lower = 0;
        int[][] room = new int[rows][columns];
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < columns; c++)
                if ((room[r][c] = in.nextInt()) == -1) lower = r;
        for (int t = 0; t < seconds; t++) {
            int[][] next = new int[rows][columns];
            for (int r = 0; r < rows; r++)
                for (int c = 0; c < columns; c++) {
                    next[r][c] = room[r][c];
                    for (int[] n : new int[][] {{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}})
                        if (room[r][c] >= 0 && n[0] >= 0 && n[1] >= 0 && n[0] < rows && n[1] < columns && room[n[0]][n[1]] >= 0)
                            next[r][c] += room[n[0]][n[1]] / 5 - room[r][c] / 5;
                }
            room = next;
            blow(room, lower - 1, 0, -1);
            blow(room, lower, rows - 1, 1);
        }
        int sum = 0;
        for (int[] row : room) for (int amount : row) sum += Math.max(amount, 0);
        System.out.println(sum);
    }

    void blow(int[][] room, int start, int wall, int step) {
        int right = room[0].length - 1;
        for (int r = start + step; r != wall; r += step) room[r][0] = room[r + step][0];
        System.arraycopy(room[wall], 1, room[wall], 0, right);
        for (int r = wall; r != start; r -= step) room[r][right] = room[r - step][right];
        System.arraycopy(room[start], 1, room[start], 2, right - 1);
        room[start][1] = 0;
    }
}
