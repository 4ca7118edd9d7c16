#include <bits/stdc++.h>
using namespace std;

vector<int> friends[100001];
int team[100001];

bool place(int pupil, int side) {
    if (team[pupil]) return team[pupil] == side;
    team[pupil] = side;
    for (int other : friends[pupil])
        if (!place(other, 3 - side)) return false;
    return true;
}

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int a, b; m--;) {
        scanf("%d %d", &a, &b);
        friends[a].push_back(b);
        friends[b].push_back(a);
    }
    for (int pupil = n; pupil >= 1; pupil--)
        if (!team[pupil] && !place(pupil, 2)) return puts("IMPOSSIBLE"), 0;
    for (int pupil = 1; pupil <= n; pupil++) printf("%d ", team[pupil]);
}
