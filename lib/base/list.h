/* Doubly linked lists whose nodes lie within their items. All zeros is an empty list. */
#ifndef ONR_BASE_LIST_H
#define ONR_BASE_LIST_H

#include "base/compiler.h"

typedef struct onr_node {
    struct onr_node *previous, *next;
} onr_node;

typedef struct onr_list {
    onr_node *first, *last;
} onr_list;

/* A NULL `previous` puts the node first. */
static inline void onr_list_insert(onr_list *list, onr_node *previous, onr_node *node) {
    onr_node **link = previous ? &previous->next : &list->first;
    *node = (onr_node){previous, *link};
    *(node->next ? &node->next->previous : &list->last) = node;
    *link = node;
}

static inline void onr_list_append(onr_list *list, onr_node *node) {
    onr_list_insert(list, list->last, node);
}

static inline void onr_list_remove(onr_list *list, onr_node *node) {
    *(node->previous ? &node->previous->next : &list->first) = node->next;
    *(node->next ? &node->next->previous : &list->last) = node->previous;
    *node = (onr_node){0};
}

/* For a node that is in this list or in none. */
static inline bool onr_list_has(const onr_list *list, const onr_node *node) {
    return node->previous || list->first == node;
}

#endif
