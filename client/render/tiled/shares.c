#include "render/tiled/shares.h"

#include <stdatomic.h>

typedef struct {
    int32_t first, end;
} range;

typedef struct {
    struct {
        alignas(64) _Atomic range left;
    } shares[WK_MAX_THREADS];
    int threads;
    wk_job job;
    void *context;
} loop;

/// Returns -1 if the share is empty.
static int take(_Atomic range *share, bool from_front) {
    for (range left = *share; left.first < left.end;) {
        const range rest = {left.first + from_front, left.end - !from_front};
        if (atomic_compare_exchange_weak(share, &left, rest))
            return from_front ? left.first : rest.end;
    }
    return -1;
}

static _Atomic range *fullest_share(loop *self) {
    _Atomic range *fullest = nullptr;
    for (int thread = 0, most = 0; thread < self->threads; thread++) {
        const range left = self->shares[thread].left;
        if (left.end - left.first > most) {
            most = left.end - left.first;
            fullest = &self->shares[thread].left;
        }
    }
    return fullest;
}

static void work(void *context, int, int thread) {
    loop *self = context;
    _Atomic range *own = &self->shares[thread].left;
    for (_Atomic range *share = own; share; share = fullest_share(self))
        for (int index; (index = take(share, share == own)) >= 0;)
            self->job(self->context, index, thread);
}

void wk_run_in_shares(wk_jobs *pool, int count, wk_job job, void *context) {
    loop self = {.threads = wk_jobs_threads(pool), .job = job, .context = context};
    for (int thread = 0; thread < self.threads; thread++)
        atomic_init(&self.shares[thread].left,
                    ((range){count * thread / self.threads, count * (thread + 1) / self.threads}));
    wk_jobs_run(pool, count < self.threads ? count : self.threads, work, &self);
}
