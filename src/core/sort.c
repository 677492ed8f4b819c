#include "sort.h"

#include "simd/lanes.h"

enum { FIRST_BITS = 14, LATER_BITS = 11, FEW = 24 };

/* Whole numbers in the order of the doubles. */
static uint64_t key_of(double x) {
  const uint64_t bits = cc_to_bits(x);
  return bits ^ ((0 - (bits >> 63)) | UINT64_C(1) << 63);
}

static void insertion_sort(double *x, size_t n) {
  for (size_t i = 1; i < n; i++) {
    const double value = x[i];
    size_t j = i;
    for (; j > 0 && x[j - 1] > value; j--) {
      x[j] = x[j - 1];
    }
    x[j] = value;
  }
}

/* Deals the values into at most 2^bits buckets that span their keys, and sets
 * where each ends. Returns their number, which is 1 only if all are equal. */
static size_t deal(const double *x, size_t n, int bits, double *dealt,
                   uint32_t *end) {
  uint64_t least = UINT64_MAX;
  uint64_t most = 0;
  for (size_t i = 0; i < n; i++) {
    const uint64_t key = key_of(x[i]);
    least = key < least && !isnan(x[i]) ? key : least;
    most = key > most && !isnan(x[i]) ? key : most;
  }
  int shift = 0;
  while ((most - least) >> shift >> bits) {
    shift++;
  }
  const size_t n_buckets = (size_t)((most - least) >> shift) + 1;
  memset(end, 0, (n_buckets + 1) * sizeof *end);
  for (size_t i = 0; i < n; i++) {
    if (!isnan(x[i])) {
      end[((key_of(x[i]) - least) >> shift) + 1]++;
    }
  }
  for (size_t bucket = 1; bucket < n_buckets; bucket++) {
    end[bucket] += end[bucket - 1];
  }
  for (size_t i = 0; i < n; i++) {
    if (!isnan(x[i])) {
      dealt[end[(key_of(x[i]) - least) >> shift]++] = x[i];
    }
  }
  return n_buckets;
}

/* Each level settles at least 5 of the 64 bits, which bounds the recursion. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void sort_bucket(double *x, size_t n, double *spare) {
  if (n > FEW) {
    int bits = 5;
    while (bits < LATER_BITS && n >> bits) {
      bits++;
    }
    uint32_t end[(1 << LATER_BITS) + 1];
    const size_t n_buckets = deal(x, n, bits, spare, end);
    memcpy(x, spare, n * sizeof *x);
    for (size_t bucket = 0, first = 0; n_buckets > 1 && bucket < n_buckets;
         first = end[bucket++]) {
      if (end[bucket] - first > FEW) {
        sort_bucket(x + first, end[bucket] - first, spare + first);
      }
    }
  }
  insertion_sort(x, n);
}

typedef struct {
  const uint32_t *end;
  double *sorted, *spare;
} sort_job;

/* A task takes the buckets that start among its values. */
static void sort_buckets(const void *data, cc_range values) {
  const sort_job *const job = data;
  for (size_t bucket = 0, first = 0; first < values.end;
       first = job->end[bucket++]) {
    if (first >= values.first) {
      sort_bucket(job->sorted + first, job->end[bucket] - first,
                  job->spare + first);
    }
  }
}

void cc_sort(cc_runner *runner, const double *x, size_t n, size_t n_known,
             double *sorted, double *workspace) {
  if (n_known > 0) {
    uint32_t end[(1 << FIRST_BITS) + 1];
    deal(x, n, FIRST_BITS, sorted, end);
    cc_for_each(runner, n_known, 12, sort_buckets,
                &(sort_job){end, sorted, workspace});
  }
}
