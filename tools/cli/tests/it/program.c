// Touches much of what C needs from LLVM IR, and prints what it computes.
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

struct shape {
    const char *name;
    double (*area)(double);
    unsigned corners : 4;
};

static double square(double side) { return side * side; }
static double triangle(double side) { return 0.4330127 * side * side; }
static const struct shape shapes[] = {{"square \"\\", square, 4}, {"triangle", triangle, 3}};

static long sum(int count, ...) {
    va_list numbers;
    va_start(numbers, count);
    long total = 0;
    while (count--) total += va_arg(numbers, int);
    va_end(numbers);
    return total;
}

static int interpret(const char *code) {
    static const void *const steps[] = {&&stop, &&increment, &&twice};
    int value = 0;
    goto *steps[*code++ - '0'];
increment:
    value += 1;
    goto *steps[*code++ - '0'];
twice:
    value *= 2;
    goto *steps[*code++ - '0'];
stop:
    return value;
}

static int vowels(const char *text) {
    atomic_int count = 0;
    for (; *text; text++) {
        switch (*text) {
        case 'a': case 'e': case 'i': case 'o': case 'u': atomic_fetch_add(&count, 1);
        }
    }
    return count;
}

int main(int count, char **arguments) {
    (void)arguments;
    for (int index = 0; index < 1 + count; index++) {
        struct shape copy;
        memcpy(&copy, &shapes[index], sizeof copy);
        printf("%s %u %.2f %d\n", copy.name, copy.corners, copy.area(3), vowels(copy.name));
    }
    printf("%ld %d %d\n", sum(3, 1, 20, 300), interpret("112120"), __builtin_popcount(count + 254));
    return 0;
}
