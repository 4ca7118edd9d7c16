#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<pair<int, int>> films(n);
    for (auto &[end, start] : films) scanf("%d %d", &start, &end);
    sort(films.begin(), films.end());
    int watched = 0, free_from = 0;
    for (auto [end, start] : films)
        if (start >= free_from) watched++, free_from = end;
    printf("%d\n", watched);
}
