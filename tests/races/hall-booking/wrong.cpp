#include <bits/stdc++.h>
using namespace std;

int main() {
    int n; scanf("%d", &n);
    vector<array<int, 4>> a(n);
    for (int i = 0; i < n; i++) {
        int l, r; scanf("%d %d", &l, &r);
        a[i] = {r - l, l, r, i + 1};
    }
    sort(a.begin(), a.end());
    map<int, int> taken;
    vector<int> res;
    for (auto &x : a) {
        auto it = taken.lower_bound(x[1]);
        if (it != taken.end() && it->second <= x[2]) continue;
        taken[x[2]] = x[1];
        res.push_back(x[3]);
    }
    printf("%d\n", (int)res.size());
    for (int i : res) printf("%d ", i);
    puts("");
}
