/* mana server --web: a second port, from which browsers fetch the game and on which they play. */
#ifndef MANA_WEB_PORT_H
#define MANA_WEB_PORT_H

#include "node.h"

/* Adds the port to an open server, if the flags ask for it, and prints the page's address. */
status web_port_open(node *server, program *p);
void web_port_close(node *server);

#endif
