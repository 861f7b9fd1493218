#include "scene/worker.h"

#include "base/clock.h"
#include "base/memory.h"

#include <pthread.h>
#include <time.h>
#include <welkin/math.h>

typedef struct {
    wk_task *first, *last;
} task_queue;

struct wk_worker {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t submitted, idle;
    task_queue waiting, done;
    wk_task *running;
    bool stopping;
    int pending; // Only the owner touches it.
};

static void enqueue(task_queue *queue, wk_task *task) {
    task->next = nullptr;
    *(queue->last ? &queue->last->next : &queue->first) = task;
    queue->last = task;
}

static wk_task *take_all(wk_worker *worker, task_queue *queue) {
    pthread_mutex_lock(&worker->lock);
    wk_task *first = queue->first;
    *queue = (task_queue){};
    pthread_mutex_unlock(&worker->lock);
    return first;
}

static void run_first(wk_worker *worker) {
    wk_task *task = worker->running = worker->waiting.first;
    worker->waiting.first = task->next;
    if (!task->next)
        worker->waiting.last = nullptr;
    pthread_mutex_unlock(&worker->lock);
    task->run(task);
    pthread_mutex_lock(&worker->lock);
    worker->running = nullptr;
    enqueue(&worker->done, task);
}

static void *work(void *context) {
    wk_worker *worker = context;
    pthread_mutex_lock(&worker->lock);
    while (!worker->stopping) {
        if (worker->waiting.first) {
            run_first(worker);
        } else {
            pthread_cond_signal(&worker->idle);
            pthread_cond_wait(&worker->submitted, &worker->lock);
        }
    }
    pthread_mutex_unlock(&worker->lock);
    return nullptr;
}

wk_worker *wk_worker_create(void) {
    wk_worker *worker = WK_NEW(wk_worker, 1);
    pthread_mutex_init(&worker->lock, nullptr);
    pthread_cond_init(&worker->submitted, nullptr);
    pthread_cond_init(&worker->idle, nullptr);
    if (pthread_create(&worker->thread, nullptr, work, worker) != 0) {
        wk_log(WK_ERROR, "cannot start a thread");
        abort();
    }
    return worker;
}

void wk_worker_destroy(wk_worker *worker) {
    wk_worker_cancel(worker);
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_cond_signal(&worker->submitted);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, nullptr);
    pthread_cond_destroy(&worker->idle);
    pthread_cond_destroy(&worker->submitted);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

void wk_worker_submit(wk_worker *worker, wk_task *task) {
    worker->pending += !task->unawaited;
    pthread_mutex_lock(&worker->lock);
    enqueue(&worker->waiting, task);
    pthread_cond_signal(&worker->submitted);
    pthread_mutex_unlock(&worker->lock);
}

static void finish_all(wk_worker *worker, wk_task *task, bool ran) {
    while (task) {
        wk_task *next = task->next;
        worker->pending -= !task->unawaited;
        task->finish(task, ran);
        task = next;
    }
}

void wk_worker_collect(wk_worker *worker) {
    finish_all(worker, take_all(worker, &worker->done), true);
}

void wk_worker_await(wk_worker *worker, int64_t timeout) {
    const int64_t end = wk_now() + WK_MIN(timeout, 3600 * WK_SECOND);
    const struct timespec deadline = {.tv_sec = end / WK_SECOND, .tv_nsec = end % WK_SECOND};
    pthread_mutex_lock(&worker->lock);
    while ((worker->running || worker->waiting.first) &&
           pthread_cond_clockwait(&worker->idle, &worker->lock, CLOCK_MONOTONIC, &deadline) == 0) {
    }
    pthread_mutex_unlock(&worker->lock);
}

void wk_worker_cancel(wk_worker *worker) {
    wk_task *dropped = take_all(worker, &worker->waiting);
    pthread_mutex_lock(&worker->lock);
    while (worker->running)
        pthread_cond_wait(&worker->idle, &worker->lock);
    pthread_mutex_unlock(&worker->lock);
    wk_worker_collect(worker);
    finish_all(worker, dropped, false);
}

int wk_worker_pending(const wk_worker *worker) {
    return worker->pending;
}

const char *wk_worker_label(wk_worker *worker) {
    pthread_mutex_lock(&worker->lock);
    const char *label = worker->running ? worker->running->label : "";
    pthread_mutex_unlock(&worker->lock);
    return label;
}
