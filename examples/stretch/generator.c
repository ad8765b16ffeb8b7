// Prints up to 20 small numbers. The seed is the first argument.
#include <stdio.h>
#include <stdlib.h>

static unsigned long long state;

// Not rand(), whose numbers differ from one system to the next.
static int below(int limit) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (int)((state >> 33) % limit);
}

int main(int count, char **arguments) {
    state = strtoull(arguments[1], NULL, 10);
    int n = 1 + below(20);
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) printf("%d%c", below(199) - 99, i < n ? ' ' : '\n');
}
