import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer sizes = new StringTokenizer(in.readLine());
        int n = Integer.parseInt(sizes.nextToken()), m = Integer.parseInt(sizes.nextToken());
        StringBuilder all = new StringBuilder("#".repeat(m + 1));
        for (int r = 0; r < n; r++) all.append(in.readLine()).append('#');
        all.append("#".repeat(m + 1));
        int start = all.indexOf("A"), goal = all.indexOf("B"), head = 0, tail = 0;
        char[] g = all.toString().toCharArray();
        int[] step = {-1, 1, -m - 1, m + 1}, queue = new int[g.length];
        queue[tail++] = start;
        while (head < tail) {
            int at = queue[head++];
            for (int k = 0; k < 4; k++) {
                int next = at + step[k];
                if (g[next] != '.' && g[next] != 'B') continue;
                g[next] = "LRUD".charAt(k);
                queue[tail++] = next;
            }
        }
        if (g[goal] == 'B') {
            System.out.println("NO");
            return;
        }
        StringBuilder way = new StringBuilder();
        for (int at = goal; at != start; at -= step["LRUD".indexOf(g[at])]) way.append(g[at]);
        System.out.println("YES\n" + way.length() + "\n" + way.reverse());
    }
}
