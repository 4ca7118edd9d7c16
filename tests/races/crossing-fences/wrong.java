import java.util.*;
import java.io.*;

public class wrong {
    static int side(long[] p, int a, int b, int c) {
        return Long.signum((p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[b + 1] - p[a + 1]) * (p[c] - p[a]));
    }
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int t = Integer.parseInt(in.readLine().trim());
        StringBuilder sb = new StringBuilder();
        while (t-- > 0) {
            StringTokenizer st = new StringTokenizer(in.readLine());
            long[] p = new long[8];
            for (int i = 0; i < 8; i++) p[i] = Long.parseLong(st.nextToken());
            boolean hit = side(p, 0, 2, 4) * side(p, 0, 2, 6) <= 0 && side(p, 4, 6, 0) * side(p, 4, 6, 2) <= 0;
            sb.append(hit ? "YES\n" : "NO\n");
        }
        System.out.print(sb);
    }
}
