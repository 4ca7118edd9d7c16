#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, x;
    cin >> n >> x;
    vector<long long> price(n), pages(n);
    for (auto &h : price) cin >> h;
    for (auto &s : pages) cin >> s;
    vector<vector<long long>> best(n + 1, vector<long long>(x + 1));
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= x; j++)
            best[i + 1][j] = max(best[i][j], j < price[i] ? 0 : best[i][j - price[i]] + pages[i]);
    cout << best[n][x] << "\n";
}
