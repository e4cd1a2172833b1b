/* Speed anchor: uniformly random Hoppy Trails games on the stock pond, hand-specialised C.
   Rules as in docs/reference/rules.md. Prints turns per second on one core, then the mean game length. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
enum { W = 14, SHUT = 0, OPEN = 3, LOG = 4 }; /* bit p: player p may land here */
static const int D[4] = {W, 1, -W, -1}, TILE[8] = {0, 0, 0, 1, 1, 1, 2, 2}, FLOWER[8] = {0, 1, 0, 0, 1, 0, 0, 1};
static uint64_t x = 88172645463325252ULL;
static inline unsigned rnd(unsigned n) { x ^= x << 13; x ^= x >> 7; x ^= x << 17; return ((x >> 32) * n) >> 32; }
static int at(char c, int r) { return (r + 1) * W + c - 'A' + 2; }
static uint8_t nth[4096][12];
int main(int argc, char **argv) {
  long games = argc > 1 ? atol(argv[1]) : 500000, turns = 0;
  uint8_t pond[W * W] = {0}, g[W * W], arrows[3][4];
  for (int m = 0; m < 4096; m++) for (int b = 0, k = 0; b < 12; b++) if (m >> b & 1) nth[m][k++] = b;
  for (int d = 0; d < 4; d++) { int s = 1 << ((d + 1) & 3) | 1 << ((d + 3) & 3); arrows[0][d] = 1 << d; arrows[1][d] = s; arrows[2][d] = s | 1 << d; }
  for (int r = 1; r <= 10; r++) for (char c = 'A'; c <= 'J'; c++) pond[at(c, r)] = OPEN;
  pond[at('C', 3)] = pond[at('C', 8)] = pond[at('H', 3)] = pond[at('H', 8)] = LOG;
  int start[2] = {at('D', 1), at('G', 10)}, home[2] = {at('D', 10), at('G', 1)};
  for (int p = 0; p < 2; p++) pond[start[p]] = SHUT, pond[home[p]] = 1 << p;
  clock_t t0 = clock();
  for (long i = 0; i < games; i++) {
    memcpy(g, pond, sizeof g);
    int pos[2] = {start[0], start[1]}, way[2] = {15, 15}, fl[2] = {3, 3};
    for (int p = 0, passes = 0; passes < 2; p ^= 1) {
      int c = pos[p], near = 0, far = 0;
      turns++;
      for (int d = 0; d < 4; d++) near |= (g[c + D[d]] >> p & 1) << d, far |= (g[c + 2 * D[d]] >> p & 1) << d;
      int m = (near & way[p]) | (fl[p] >= 1 ? near << 4 : 0) | (fl[p] >= 2 ? far << 8 : 0);
      if (!m) { if (near | far) fl[p] += FLOWER[rnd(8)], passes = 0; else passes++; continue; }
      passes = 0;
      int a = nth[m][rnd(__builtin_popcount(m))], d = a & 3, k = a >> 2;
      if (k) c += k * D[d], fl[p] -= k, way[p] = 15;
      else { int s = rnd(8); c += D[d], fl[p] += FLOWER[s], way[p] = arrows[TILE[s]][d]; }
      g[pos[p] = c] = SHUT;
      for (int e = 0; e < 4; e++) { uint8_t *n = g + c + D[e]; fl[p] += *n >> 2; *n &= 3; }
      if (c == home[p]) break;
    }
  }
  printf("%.0f %.3f\n", turns / ((double)(clock() - t0) / CLOCKS_PER_SEC), (double)turns / games);
}
