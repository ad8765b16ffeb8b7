// The largest input, whose answer needs more than 32 bits.
#include <stdio.h>

int main(void) {
    int n = 100000;
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) printf("1000000%c", i < n ? ' ' : '\n');
}
