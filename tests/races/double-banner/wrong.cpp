#include <bits/stdc++.h>
using namespace std;

int main() {
    int t; cin >> t;
    while (t--) {
        string s; cin >> s;
        int n = s.size();
        vector<int> p(n);
        for (int i = 1; i < n; i++) {
            int k = p[i - 1];
            if (k > 0 && s[i] != s[k]) k = p[k - 1];
            if (s[i] == s[k]) p[i] = k + 1;
            else p[i] = s[i] == s[0];
        }
        cout << 2 * n - p[n - 1] << "\n";
    }
}
