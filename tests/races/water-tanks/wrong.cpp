#include <bits/stdc++.h>
using namespace std;

typedef long long ll;
ll s[800005], ad[800005], st[800005];
void put(int v, int len, int type, ll x) {
    if (type == 1) { s[v] += x * len; ad[v] += x; }
    else { s[v] = x * len; st[v] = x; ad[v] = 0; }
}
void push(int v, int l, int m, int r) {
    if (st[v]) { put(2 * v, m - l + 1, 2, st[v]); put(2 * v + 1, r - m, 2, st[v]); }
    if (ad[v]) { put(2 * v, m - l + 1, 1, ad[v]); put(2 * v + 1, r - m, 1, ad[v]); }
    st[v] = ad[v] = 0;
}
ll go(int v, int l, int r, int a, int b, int type, ll x) {
    if (b < l || r < a) return 0;
    if (a <= l && r <= b) {
        if (type != 3) put(v, r - l + 1, type, x);
        return s[v];
    }
    int m = (l + r) / 2;
    push(v, l, m, r);
    ll res = go(2 * v, l, m, a, b, type, x) + go(2 * v + 1, m + 1, r, a, b, type, x);
    s[v] = s[2 * v] + s[2 * v + 1];
    return res;
}
int main() {
    int n, q; scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) { ll x; scanf("%lld", &x); go(1, 1, n, i, i, 2, x); }
    while (q--) {
        int type, l, r; ll x = 0;
        scanf("%d %d %d", &type, &l, &r);
        if (type != 3) scanf("%lld", &x);
        ll res = go(1, 1, n, l, r, type, x);
        if (type == 3) printf("%lld\n", res);
    }
}
