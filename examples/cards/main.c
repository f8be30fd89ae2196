/* A team card game for the terminal. README.md has the rules, and a guide to the files. */
#include "cli.h"

int main(int argc, char **argv) {
    int status = cli_run(argc, argv, stdout, stderr);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    fputs("cards: cannot write to standard output\n", stderr);
    return 1;
}
