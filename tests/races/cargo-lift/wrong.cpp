#include <bits/stdc++.h>
using namespace std;

int main() {
    int n; long long W; cin >> n >> W;
    vector<long long> w(n), load;
    for (auto &x : w) cin >> x;
    sort(w.rbegin(), w.rend());
    for (auto x : w) {
        size_t i = 0;
        while (i < load.size() && load[i] + x > W) i++;
        if (i == load.size()) load.push_back(0);
        load[i] += x;
    }
    cout << load.size() << "\n";
}
