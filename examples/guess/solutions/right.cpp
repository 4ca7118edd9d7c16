#include <cstdio>

int main() {
    int low = 1, high;
    scanf("%d", &high);
    while (low < high) {
        int middle = (low + high) / 2;
        char reply[8];
        printf("? %d\n", middle);
        fflush(stdout);
        scanf("%7s", reply);
        if (reply[0] == 'm') low = middle + 1;
        else high = middle;
    }
    printf("! %d\n", low);
}
