import java.io.*;

class Stretch {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        in.readLine();
        long here = Integer.MIN_VALUE, best = here;
        for (String word : in.readLine().split(" ")) {
            long number = Long.parseLong(word);
            here = Math.max(number, here + number);
            best = Math.max(best, here);
        }
        System.out.println(best);
    }
}
