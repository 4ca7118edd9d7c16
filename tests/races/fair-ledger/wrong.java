import java.util.*;
import java.io.*;

public class wrong {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(in.readLine());
        int n = Integer.parseInt(st.nextToken());
        long k = Long.parseLong(st.nextToken()), sum = 0;
        st = new StringTokenizer(in.readLine());
        HashMap<Long, Integer> first = new HashMap<>();
        first.put(0L, 0);
        int best = 0;
        for (int i = 1; i <= n; i++) {
            sum = (sum + Long.parseLong(st.nextToken()) + k) % k;
            first.putIfAbsent(sum, i);
            best = Math.max(best, i - first.get(sum));
        }
        System.out.println(best);
    }
}
