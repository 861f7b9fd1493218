#include "base/jobs.h"

#include "base/clock.h"
#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <welkin/math.h>

// A frame runs several loops back to back, and waking a sleeping thread costs more than the gaps between them.
#define SPIN_TIME (WK_MILLISECOND / 4)

typedef struct {
    wk_jobs *jobs;
    pthread_t thread;
    int number;
} worker;

struct wk_jobs {
    /// Indices not yet started; a thread that lowers it from above zero owns one, and may read the loop's members.
    atomic_int waiting;
    atomic_int unfinished;
    atomic_bool stopping;
    wk_job job;
    void *context;
    int count, threads;
    pthread_mutex_t lock;
    pthread_cond_t started, finished;
    worker workers[WK_MAX_THREADS];
};

static bool has_work(wk_jobs *jobs) {
    return jobs->waiting > 0 || jobs->stopping;
}

static bool is_finished(wk_jobs *jobs) {
    return jobs->unfinished == 0;
}

static void await(wk_jobs *jobs, bool (*ready)(wk_jobs *), pthread_cond_t *signal) {
    for (const int64_t deadline = wk_now() + SPIN_TIME; wk_now() < deadline; sched_yield())
        if (ready(jobs))
            return;
    pthread_mutex_lock(&jobs->lock);
    while (!ready(jobs))
        pthread_cond_wait(signal, &jobs->lock);
    pthread_mutex_unlock(&jobs->lock);
}

static void announce(wk_jobs *jobs, pthread_cond_t *signal) {
    pthread_mutex_lock(&jobs->lock);
    pthread_cond_broadcast(signal);
    pthread_mutex_unlock(&jobs->lock);
}

static void take_jobs(wk_jobs *jobs, int thread) {
    for (int waiting; (waiting = atomic_fetch_sub(&jobs->waiting, 1)) > 0;) {
        jobs->job(jobs->context, jobs->count - waiting, thread);
        if (atomic_fetch_sub(&jobs->unfinished, 1) == 1 && thread != 0)
            announce(jobs, &jobs->finished);
    }
}

static void *work(void *argument) {
    const worker *self = argument;
    while (!self->jobs->stopping) {
        take_jobs(self->jobs, self->number);
        await(self->jobs, has_work, &self->jobs->started);
    }
    return nullptr;
}

static int usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : WK_MAX_THREADS;
}

wk_jobs *wk_jobs_create(int threads) {
    const int wanted = threads > 0 ? threads : usable_cores();
    wk_jobs *jobs = wk_alloc_aligned(1, sizeof *jobs);
    pthread_mutex_init(&jobs->lock, nullptr);
    pthread_cond_init(&jobs->started, nullptr);
    pthread_cond_init(&jobs->finished, nullptr);
    for (jobs->threads = 1; jobs->threads < WK_MIN(wanted, WK_MAX_THREADS); jobs->threads++) {
        worker *next = &jobs->workers[jobs->threads];
        *next = (worker){.jobs = jobs, .number = jobs->threads};
        if (pthread_create(&next->thread, nullptr, work, next) != 0)
            break;
    }
    return jobs;
}

void wk_jobs_destroy(wk_jobs *jobs) {
    if (!jobs)
        return;
    jobs->stopping = true;
    announce(jobs, &jobs->started);
    for (int i = 1; i < jobs->threads; i++)
        pthread_join(jobs->workers[i].thread, nullptr);
    pthread_cond_destroy(&jobs->finished);
    pthread_cond_destroy(&jobs->started);
    pthread_mutex_destroy(&jobs->lock);
    free(jobs);
}

int wk_jobs_threads(const wk_jobs *jobs) {
    return jobs->threads;
}

void wk_jobs_run(wk_jobs *jobs, int count, wk_job job, void *context) {
    if (count <= 1 || jobs->threads == 1) {
        for (int i = 0; i < count; i++)
            job(context, i, 0);
        return;
    }
    jobs->job = job;
    jobs->context = context;
    jobs->count = count;
    jobs->unfinished = count;
    jobs->waiting = count;
    announce(jobs, &jobs->started);
    take_jobs(jobs, 0);
    await(jobs, is_finished, &jobs->finished);
}
