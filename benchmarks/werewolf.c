/* A plain contest solution to the werewolf format: scanf, linear time. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int games;
    if (scanf("%d", &games) != 1) return 2;
    while (games--) {
        int n, wolves = 0;
        char role[16];
        if (scanf("%d", &n) != 1) return 2;
        int *target = malloc((n + 1) * sizeof(int)), *order = malloc((n + 1) * sizeof(int));
        int *end = malloc((n + 1) * sizeof(int)), *backers = calloc(n + 1, sizeof(int));
        char *accuses = malloc(n + 1), *wolf = calloc(n + 1, 1);
        for (int i = 1; i <= n; i++) {
            if (scanf("%d %15s", &target[i], role) != 2) return 2;
            accuses[i] = role[0] == 'w';
            if (!accuses[i]) backers[target[i]]++;
            end[i] = 0;
        }
        /* Order the players so that each comes before the one they vouch for. Circles of vouching drop out. */
        int count = 0;
        for (int i = 1; i <= n; i++)
            if (!backers[i]) order[count++] = i;
        for (int k = 0; k < count; k++)
            if (!accuses[order[k]] && !--backers[target[order[k]]]) order[count++] = target[order[k]];
        /* end[i] is the accuser that i's chain of vouching leads to. */
        for (int k = count - 1; k >= 0; k--) end[order[k]] = accuses[order[k]] ? order[k] : end[target[order[k]]];
        for (int i = 1; i <= n; i++)
            if (accuses[i] && end[target[i]] == i) wolf[target[i]] = 1;
        for (int k = count - 1; k >= 0; k--) {
            int i = order[k];
            if (!accuses[i] && wolf[target[i]]) wolf[i] = 1;
            wolves += wolf[i];
        }
        printf("0 %d\n", wolves);
        free(target), free(order), free(end), free(backers), free(accuses), free(wolf);
    }
    return 0;
}
