/* A team card game for the terminal. README.md has the rules, and a guide to the files. */
#include "cli.h"

int main(int argc, char **argv) {
    return cli_run(argc, argv, stdout, stderr);
}
