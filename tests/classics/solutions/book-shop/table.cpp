#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, x;
    cin >> n >> x;
    vector<int> price(n), pages(n);
    for (int &h : price) cin >> h;
    for (int &s : pages) cin >> s;
    vector<int> best(x + 1);
    for (int i = 0; i < n; i++)
        for (int j = x; j >= price[i]; j--) best[j] = max(best[j], best[j - price[i]] + pages[i]);
    cout << best[x] << "\n";
}
