// The index of the values that each file gives to names, made when it is first needed.
#include "source/codebase.h"

#include "source/definition.h"

static void index_values(Codebase *codebase, int file) {
    Node *root = codebase_tree(codebase, file);
    Map last = {0};
    if (codebase->values.count == 0)
        LIST_ADD(codebase->values, (GivenValue){0});
    for (Node *node = root; node; node = node_walk(node, root)) {
        const Node *defined = definition_name_of(node);
        if (!defined || !defined->name)
            continue;
        const int at = LIST_ADD(codebase->values, (GivenValue){node, 0});
        const int before = map_get(&last, defined->name, 0);
        if (before)
            codebase->values.items[before].next = at;
        else
            map_set(&codebase->first_value, defined->name, (size_t)file, at);
        map_set(&last, defined->name, 0, at);
    }
    map_free(&last);
    codebase->files.items[file].has_value_index = true;
}

int codebase_first_value(Codebase *codebase, Symbol name, int file) {
    if (!codebase->files.items[file].has_value_index)
        index_values(codebase, file);
    return map_get(&codebase->first_value, name, (size_t)file);
}
