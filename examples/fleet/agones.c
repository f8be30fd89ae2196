/* The game leaves its latest state in atomics, and the thread sends what the SDK has yet to hear.
 */
#include "agones.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <curl/curl.h>
#include <uv.h>

enum { USUAL_PORT = 9358, NAP_MS = 50, TEXT_SIZE = 256 };
enum { NO_ANSWER = 0, HTTP_OK = 200, HTTP_SERVER_ERROR = 500 };

/* Agones wants a sign of health every five seconds, unless the Fleet says otherwise. */
static const double HEALTH_SECONDS = 1, RETRY_SECONDS = 0.5, PATIENCE_SECONDS = 3;

typedef struct call {
    const char *method, *path;
    double last_time; /* when it was last tried */
    long status;      /* and its answer */
    bool is_failing;
} call;

struct agones {
    atomic_uint frames;
    atomic_uint seats; /* players and capacity, each at most 65,535, so that they go together */
    atomic_bool is_stopping;
    uv_thread_t thread;

    /* The thread's, until it is joined. */
    CURL *curl;
    struct curl_slist *headers;
    uint32_t port;
    double recount_seconds;
    char key[ONREP_KEY_TEXT_BYTES], answer[TEXT_SIZE];
    call health, annotate, count, ready;
    unsigned told_frames, told_seats;
    bool may_be_ready; /* a call of `ready` timed out, so it may have been heard */
    CURLcode outcome;  /* of the last call */
};

static double now(void) {
    return (double)uv_hrtime() / 1e9;
}

uint32_t agones_find_port(onrep_error *error) {
    const char *text = getenv("AGONES_SDK_HTTP_PORT");
    if (!text) return USUAL_PORT;
    char *rest;
    long port = strtol(text, &rest, 10);
    bool is_whole = rest[strspn(rest, " \t\r\n")] == '\0';
    if (is_whole && rest == text) return USUAL_PORT;
    if (is_whole && port >= 1 && port <= UINT16_MAX) return (uint32_t)port;
    error->code = ONREP_ERROR_ADDRESS;
    snprintf(error->message, sizeof error->message,
             "AGONES_SDK_HTTP_PORT must be a port from 1 to 65535, not \"%.100s\"", text);
    return 0;
}

static size_t keep_answer(char *bytes, size_t size, size_t count, void *context) {
    agones *a = context;
    size_t kept = strlen(a->answer);
    snprintf(a->answer + kept, sizeof a->answer - kept, "%.*s", (int)(size * count), bytes);
    return size * count;
}

static int gives_up(void *context, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d) {
    (void)a, (void)b, (void)c, (void)d;
    return ((agones *)context)->is_stopping;
}

static void tell_of_change(const agones *a, call *c) {
    bool is_failing = c->status != HTTP_OK;
    if (is_failing == c->is_failing || a->outcome == CURLE_ABORTED_BY_CALLBACK) return;
    c->is_failing = is_failing;
    char why[TEXT_SIZE];
    if (!is_failing) {
        fprintf(stderr, "agones: %s works now\n", c->path);
    } else if (c->status == NO_ANSWER) {
        fprintf(stderr, "agones: %s has no answer from the SDK on port %u: %s\n", c->path,
                (unsigned)a->port, curl_easy_strerror(a->outcome));
    } else {
        fprintf(stderr, "agones: %s was refused with status %ld: %s\n", c->path, c->status,
                onrep_printable(a->answer, why, sizeof why));
    }
}

static bool make_call(agones *a, call *c, const char *body, double seconds) {
    char url[TEXT_SIZE];
    snprintf(url, sizeof url, "http://127.0.0.1:%u%s", (unsigned)a->port, c->path);
    curl_easy_setopt(a->curl, CURLOPT_URL, url);
    curl_easy_setopt(a->curl, CURLOPT_CUSTOMREQUEST, c->method);
    curl_easy_setopt(a->curl, CURLOPT_POSTFIELDS, body);
    curl_easy_setopt(a->curl, CURLOPT_TIMEOUT_MS, (long)fmax(1, seconds * 1000));
    a->answer[0] = '\0';
    a->outcome = curl_easy_perform(a->curl);
    c->status = NO_ANSWER;
    if (a->outcome == CURLE_OK) curl_easy_getinfo(a->curl, CURLINFO_RESPONSE_CODE, &c->status);
    c->last_time = now();
    tell_of_change(a, c);
    return c->status == HTTP_OK;
}

static bool is_due(const agones *a, const call *c, double seconds) {
    return !a->is_stopping && now() - c->last_time >= (c->is_failing ? RETRY_SECONDS : seconds);
}

static void tell_health(agones *a) {
    unsigned frames = a->frames;
    if (frames == a->told_frames || !is_due(a, &a->health, HEALTH_SECONDS)) return;
    a->told_frames = frames;
    make_call(a, &a->health, "{}", PATIENCE_SECONDS);
}

/* To ask again is of use only if the SDK was absent, or in trouble of its own. */
static bool is_settled(const call *c) {
    return c->status != NO_ANSWER && c->status < HTTP_SERVER_ERROR;
}

static void tell_key(agones *a) {
    if (is_settled(&a->annotate) || !is_due(a, &a->annotate, 0)) return;
    char body[TEXT_SIZE];
    snprintf(body, sizeof body, "{\"key\": \"public-key\", \"value\": \"%s\"}", a->key);
    make_call(a, &a->annotate, body, PATIENCE_SECONDS);
}

static void tell_count(agones *a) {
    unsigned seats = a->seats;
    bool is_news = seats != a->told_seats || a->count.status != HTTP_OK;
    if (!is_due(a, &a->count, is_news ? RETRY_SECONDS : a->recount_seconds)) return;
    char body[TEXT_SIZE];
    snprintf(body, sizeof body, "{\"count\": \"%u\", \"capacity\": \"%u\"}", seats >> 16,
             seats & UINT16_MAX);
    if (make_call(a, &a->count, body, PATIENCE_SECONDS)) a->told_seats = seats;
}

/* Said twice, it would turn an allocated server back into one that may be scaled away. */
static void tell_ready(agones *a) {
    bool is_in_use = a->may_be_ready && a->seats >> 16 > 0;
    if (a->ready.status == HTTP_OK || is_in_use || !is_due(a, &a->ready, 0)) return;
    make_call(a, &a->ready, "{}", PATIENCE_SECONDS);
    if (a->outcome == CURLE_OPERATION_TIMEDOUT) a->may_be_ready = true;
}

/* A server can play without the counter, so a refusal of that holds nothing up. */
static void keep_telling(void *context) {
    agones *a = context;
    for (; !a->is_stopping; uv_sleep(NAP_MS)) {
        tell_health(a);
        if (a->health.status != HTTP_OK) continue;
        tell_key(a);
        tell_count(a);
        if (is_settled(&a->annotate)) tell_ready(a);
    }
}

static bool set_up_curl(agones *a) {
    a->curl = curl_easy_init();
    a->headers = curl_slist_append(NULL, "Content-Type: application/json");
    if (!a->curl || !a->headers) return false;
    curl_easy_setopt(a->curl, CURLOPT_HTTPHEADER, a->headers);
    curl_easy_setopt(a->curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(a->curl, CURLOPT_WRITEFUNCTION, keep_answer);
    curl_easy_setopt(a->curl, CURLOPT_WRITEDATA, a);
    curl_easy_setopt(a->curl, CURLOPT_XFERINFOFUNCTION, gives_up);
    curl_easy_setopt(a->curl, CURLOPT_XFERINFODATA, a);
    curl_easy_setopt(a->curl, CURLOPT_NOPROGRESS, 0L);
    /* Many clusters set http_proxy in every container. */
    return curl_easy_setopt(a->curl, CURLOPT_PROXY, "") == CURLE_OK;
}

static void release(agones *a) {
    curl_easy_cleanup(a->curl);
    curl_slist_free_all(a->headers);
    free(a);
}

agones *agones_open(const agones_settings *settings) {
    agones *a = calloc(1, sizeof *a);
    if (!a) return NULL;
    a->port = settings->port;
    a->recount_seconds = settings->recount_seconds;
    onrep_key_to_text(ONREP_KEY_SERVER_PUBLIC, settings->server_key, a->key, sizeof a->key, NULL);
    a->health = (call){.method = "POST", .path = "/health"};
    a->annotate = (call){.method = "PUT", .path = "/metadata/annotation"};
    a->count = (call){.method = "PATCH", .path = "/v1beta1/counters/players"};
    a->ready = (call){.method = "POST", .path = "/ready"};
    if (set_up_curl(a) && uv_thread_create(&a->thread, keep_telling, a) == 0) return a;
    release(a);
    return NULL;
}

void agones_note_frame(agones *a, uint32_t players, uint32_t capacity) {
    a->seats = players << 16 | capacity;
    a->frames++;
}

static void ask_for_shutdown(agones *a, double deadline) {
    call shutdown = {.method = "POST", .path = "/shutdown"};
    curl_easy_setopt(a->curl, CURLOPT_NOPROGRESS, 1L);
    while (!make_call(a, &shutdown, "{}", deadline - now()) && now() < deadline) uv_sleep(NAP_MS);
}

void agones_close(agones *a, bool has_ended_well) {
    if (!a) return;
    double deadline = now() + PATIENCE_SECONDS;
    a->is_stopping = true;
    uv_thread_join(&a->thread);
    if (has_ended_well) ask_for_shutdown(a, deadline);
    release(a);
}
