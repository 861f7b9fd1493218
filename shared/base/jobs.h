/// A pool of threads that runs loops in parallel.
#pragma once

#include <welkin/core.h>

#define WK_MAX_THREADS 64

typedef struct wk_jobs wk_jobs;
/// `thread` is from 0 to wk_jobs_threads() - 1, for indexing scratch memory.
typedef void (*wk_job)(void *context, int index, int thread);

/// The count includes the calling thread; 0 means one for each core that the process may use.
wk_jobs *wk_jobs_create(int threads);
void wk_jobs_destroy(wk_jobs *jobs);
int wk_jobs_threads(const wk_jobs *jobs);
/// Calls `job` for each index below `count`, started in rising order, and returns when all are done.
/// It allocates nothing. A pool runs one loop at a time.
void wk_jobs_run(wk_jobs *jobs, int count, wk_job job, void *context);
