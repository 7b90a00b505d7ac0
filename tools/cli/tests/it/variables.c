/* Local variables of many shapes. Only `table`, with its computed index, has to stay in memory. */
#include <stdio.h>
#include <string.h>

typedef struct { char tag; double weight; } item;
typedef struct { float x, y, z; } point;
union number { double real; unsigned long long bits; unsigned char low; };
union padded { item item; unsigned char bytes[16]; };
struct flags { unsigned small : 3, middle : 9, large : 20; };

static item heavier(item a, item b) { return a.weight > b.weight ? a : b; }

static point scaled(point p, float by) {
  point q = {p.x * by, p.y * by, p.z * by};
  return q;
}

static int sum_below(int end) {
  int sum = 0;
  for (int i = 0; i < end; i++) {
    if (i % 3 == 0) continue;
    sum += i;
  }
  return sum;
}

static union padded source = {.bytes = {1, 2, 3, 4, 5, 6, 7, 8, 9}}, target;

int main(int count, char **words) {
  item light = {'l', 1.5}, heavy = {'h', 2.5 * count};
  item chosen = heavier(light, heavy);
  printf("%c %.1f\n", chosen.tag, chosen.weight);

  point p = {1, 2, count};
  for (int round = 0; round < 3; round++) p = scaled(p, 2);
  printf("%.0f %.0f %.0f\n", p.x, p.y, p.z);

  union number number;
  number.real = count;
  number.low = 7;
  printf("%llx\n", number.bits);

  union padded between = source;
  target = between;
  printf("%d\n", target.bytes[3]);

  struct flags flags;
  memset(&flags, 0x50 + count, sizeof flags);
  flags.middle += 300;
  printf("%u %u %u\n", flags.small, flags.middle, flags.large);

  int table[3] = {sum_below(10), sum_below(20), 0};
  printf("%d\n", table[count]);
  return words == NULL;
}
