// A solution of the problem in stretch/, with one slip in it.
#include <algorithm>
#include <cstdio>

long long a[100001];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%lld", &a[i]);
    long long here = a[1], best = a[1];
    for (int i = 2; i < n; i++) {
        here = std::max(a[i], here + a[i]);
        best = std::max(best, here);
    }
    printf("%lld\n", best);
}
