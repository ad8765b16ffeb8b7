// The best stretch that ends at a place starts where the running sum was lowest.
#include <stdio.h>

int main(void) {
    int n;
    long long number, sum = 0, lowest = 0, best = -1000000;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%lld", &number);
        sum += number;
        if (sum - lowest > best) best = sum - lowest;
        if (sum < lowest) lowest = sum;
    }
    printf("%lld\n", best);
}
