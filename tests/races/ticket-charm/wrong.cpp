#include <bits/stdc++.h>
using namespace std;

long long prod(const string &s) {
    long long p = 1;
    for (char c : s) p *= c - '0';
    return p;
}
int main() {
    int t; cin >> t;
    while (t--) {
        string s; cin >> s;
        long long best = prod(s);
        for (size_t i = 0; i < s.size(); i++) {
            if (s[i] == '0') continue;
            string r = s;
            r[i]--;
            for (size_t j = i + 1; j < s.size(); j++) r[j] = '9';
            best = max(best, prod(r));
        }
        cout << best << "\n";
    }
}
