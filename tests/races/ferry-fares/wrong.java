import java.util.*;
import java.io.*;

public class wrong {
    static StreamTokenizer st;
    static int ni() throws IOException { st.nextToken(); return (int) st.nval; }
    public static void main(String[] args) throws IOException {
        st = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        int n = ni(), m = ni(), q = ni(), INF = 1000000000;
        int[][] d = new int[n][n];
        for (int i = 0; i < n; i++) { Arrays.fill(d[i], INF); d[i][i] = 0; }
        while (m-- > 0) {
            int u = ni() - 1, v = ni() - 1;
            d[u][v] = Math.min(d[u][v], ni());
        }
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                for (int k = 0; k < n; k++)
                    d[i][j] = Math.min(d[i][j], d[i][k] + d[k][j]);
        StringBuilder sb = new StringBuilder();
        while (q-- > 0) {
            int a = ni() - 1, b = ni() - 1;
            sb.append(d[a][b] >= INF ? -1 : d[a][b]).append("\n");
        }
        System.out.print(sb);
    }
}
