#include <bits/stdc++.h>
using namespace std;

int a[205][205], d[205][205];
int main() {
    int n, m; scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) for (int j = 1; j <= m; j++) scanf("%d", &a[i][j]);
    long long res = 0;
    for (int rep = 0; rep < 2; rep++) {
        for (int i = 1; i <= n; i++) for (int j = 1; j <= m; j++)
            d[i][j] = a[i][j] + max(d[i - 1][j], d[i][j - 1]);
        res += d[n][m];
        for (int i = n, j = m; i >= 1;) {
            a[i][j] = 0;
            if (j == 1 || (i > 1 && d[i - 1][j] >= d[i][j - 1])) i--;
            else j--;
        }
    }
    printf("%lld\n", res);
}
