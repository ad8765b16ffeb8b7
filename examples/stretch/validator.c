// Ends with code 0 if standard input is an input of this problem, to the last space.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static void require(int holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "expected %s\n", what);
    exit(1);
}

static long long number(long long least, long long most, char after) {
    long long value;
    require(!isspace(ungetc(getchar(), stdin)) && scanf("%18lld", &value) == 1, "a number");
    require(least <= value && value <= most, "a number within the limits");
    require(getchar() == after, after == ' ' ? "a space" : "the end of a line");
    return value;
}

int main(void) {
    int n = number(1, 100000, '\n');
    for (int i = 1; i <= n; i++) number(-1000000, 1000000, i < n ? ' ' : '\n');
    require(getchar() == EOF, "the end of the input");
}
