#include "base/jobs.h"
#include "base/random.h"
#include "support/test.h"

enum { MOST = 300, THREADS = 4 };

static void count_visit(void *context, int index, int thread) {
    int *visits = context;
    visits[index] += thread >= 0 && thread < THREADS;
}

TEST(each_index_runs_once_in_each_loop) {
    wk_jobs *jobs = wk_jobs_create(THREADS);
    wk_rng rng = {1};
    for (int loop = 0; loop < 500; loop++) {
        int visits[MOST] = {};
        const int count = (int)wk_rng_below(&rng, MOST);
        wk_jobs_run(jobs, count, count_visit, visits);
        for (int i = 0; i < MOST; i++)
            assert_int_equal(visits[i], i < count);
    }
    wk_jobs_destroy(jobs);
}

RUN_TESTS(cmocka_unit_test(each_index_runs_once_in_each_loop))
