/* How the program fails: one line on standard error, and an exit status. */
#ifndef MANA_COMPLAIN_H
#define MANA_COMPLAIN_H

typedef enum status {
    STATUS_OK = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
    STATUS_NO_WINDOW = 3
} status;

/* Like printf. It stays one harmless line whatever a user or a server put in the arguments. */
#ifdef __GNUC__
__attribute__((format(printf, 1, 2)))
#endif
void complain(const char *format, ...);

#endif
