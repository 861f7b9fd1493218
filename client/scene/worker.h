/// One background thread that runs tasks in order and hands them back to the thread that owns it.
#pragma once

#include <welkin/core.h>

typedef struct wk_worker wk_worker;

/// Embed it as the first member of the task's own struct.
typedef struct wk_task {
    const char *label;                 ///< For progress. Must last as long as the task.
    void (*run)(struct wk_task *task); ///< On the worker's thread.
    /// On the owner's thread, exactly once. It frees the task. `ran` is false if the task was cancelled.
    void (*finish)(struct wk_task *task, bool ran);
    bool unawaited; ///< No frame lacks anything for want of it, so it does not count as pending.
    struct wk_task *next;
} wk_task;

wk_worker *wk_worker_create(void);
/// Cancels first.
void wk_worker_destroy(wk_worker *worker);

void wk_worker_submit(wk_worker *worker, wk_task *task);
/// Finishes the tasks that have run.
void wk_worker_collect(wk_worker *worker);
/// Waits until every task has run, or for `timeout` nanoseconds.
void wk_worker_await(wk_worker *worker, int64_t timeout);
/// Waits for the running task, and finishes every task without starting another.
void wk_worker_cancel(wk_worker *worker);

/// Tasks that are not finished yet.
int wk_worker_pending(const wk_worker *worker);
/// The running task's label, or "". Good until tasks are next finished.
const char *wk_worker_label(wk_worker *worker);
