/// A parallel loop in which each thread tends to get the same indices as the last time, so that what it wrote then
/// is still in its own caches. Each has a share; one that finishes takes from the far end of the fullest.
#pragma once

#include "base/jobs.h"

void wk_run_in_shares(wk_jobs *pool, int count, wk_job job, void *context);
