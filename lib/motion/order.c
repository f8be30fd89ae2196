/* The list is kept from tick to tick, and sorted only after its class has gained or lost actors. */
#include "motion/order.h"

#include <stdlib.h>

static const onr_actor *actor_of_class_node(const onr_node *node) {
    return ONR_CONTAINER(node, onr_actor, class_node);
}

static void add_newcomers(onr_registry *registry, onr_step_order *order, uint32_t class_id) {
    const onr_node *first = NULL;
    for (const onr_node *node = registry->by_class[class_id].last;
         node && actor_of_class_node(node)->serial >= order->next_serial; node = node->previous) {
        first = node;
    }
    for (const onr_node *node = first; node; node = node->next) {
        const onr_actor *actor = actor_of_class_node(node);
        if (!ONR_PUSH(registry->heap, &order->actors,
                      ((onr_ordered){actor->handle, actor->serial})))
            return;
        order->next_serial = actor->serial + 1;
        order->is_untidy = true;
    }
}

static int compare_handles(const void *a, const void *b) {
    onrep_actor first = ((const onr_ordered *)a)->handle;
    onrep_actor second = ((const onr_ordered *)b)->handle;
    return (first > second) - (first < second);
}

void onr_begin_order(onr_registry *registry, onr_step_order *order, uint32_t class_id) {
    order->next = 0;
    add_newcomers(registry, order, class_id);
    if (!order->is_untidy) return;
    onr_ordered *actors = order->actors.items;
    uint32_t count = 0;
    bool is_sorted = true;
    for (uint32_t i = 0; i < order->actors.count; i++) {
        if (!actors[i].handle) continue;
        is_sorted &= count == 0 || actors[count - 1].handle < actors[i].handle;
        actors[count++] = actors[i];
    }
    if (!is_sorted) qsort(actors, count, sizeof *actors, compare_handles);
    order->actors.count = count;
    order->is_untidy = false;
}

onr_actor *onr_next_in_order(onr_registry *registry, onr_step_order *order, uint32_t class_id) {
    for (;;) {
        if (order->next == order->actors.count) add_newcomers(registry, order, class_id);
        if (order->next == order->actors.count) return NULL;
        onr_ordered *entry = &order->actors.items[order->next++];
        onr_actor *actor = onr_find(registry, entry->handle);
        if (actor && actor->serial == entry->serial) return actor;
        entry->handle = 0;
        order->is_untidy = true;
    }
}
