import java.util.*;
import java.io.*;

public class wrong {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int t = Integer.parseInt(in.readLine().trim());
        StringBuilder sb = new StringBuilder();
        while (t-- > 0) {
            char[] s = in.readLine().trim().toCharArray();
            int n = s.length, mx = 0;
            int[] cnt = new int[26];
            for (char c : s) mx = Math.max(mx, ++cnt[c - 'a']);
            if (mx > (n + 1) / 2) { sb.append("-1\n"); continue; }
            Arrays.sort(s);
            char[] r = new char[n];
            int p = 0;
            for (char c : s) {
                r[p] = c;
                p += 2;
                if (p >= n) p = 1;
            }
            sb.append(r).append("\n");
        }
        System.out.print(sb);
    }
}
