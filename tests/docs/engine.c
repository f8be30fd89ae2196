/* The tutorial's engine, on a POSIX terminal. */
#include "engine.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t is_interrupted;
static char screen[TRACK + 1];

static void interrupt(int number) {
    (void)number;
    is_interrupted = 1;
}

void end_frame(void) {
    bool is_shown = isatty(STDOUT_FILENO);
    for (int x = 0; x <= TRACK; x++) {
        if (is_shown) putchar(screen[x] ? screen[x] : '.');
        screen[x] = 0;
    }
    if (is_shown) putchar('\r');
    fflush(stdout);
    if (is_shown) fputs("\033[K", stdout); /* leaves with the next output, to clear its line */
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
}

bool wants_to_quit(void) {
    signal(SIGINT, interrupt);
    return is_interrupted;
}

double now(void) {
    static double start = -1;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    double seconds = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    if (start < 0) start = seconds;
    return seconds - start;
}

float read_stick(void) {
    return fmod(now(), 4) < 2 ? 1 : -1;
}

void draw(float x, char shape) {
    if (x >= 0 && x <= TRACK) screen[lroundf(x)] = shape;
}
